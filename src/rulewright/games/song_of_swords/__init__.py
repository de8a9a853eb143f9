"""Song of Swords, by James Lacombe, Zachary T. Irwin and Taylor Davis."""

from rulewright.games.song_of_swords.roll import Result, Roll

__all__ = ["Result", "Roll"]

BUILDERS = {"character": "creation.builder:BUILDER"}
