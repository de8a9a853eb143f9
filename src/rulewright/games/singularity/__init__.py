"""Singularity: Fate of Throne, a play-by-post game from the Roleplayer Guild forum."""

from rulewright.games.singularity.roll import Result, Roll

__all__ = ["Result", "Roll"]

BUILDERS = {"character": "builder:BUILDER"}
