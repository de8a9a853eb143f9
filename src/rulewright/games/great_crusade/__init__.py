"""Great Crusade, a fan-made game of unaugmented humans in the 30th millennium."""

from rulewright.games.great_crusade.roll import Result, Roll

__all__ = ["Result", "Roll"]

BUILDERS = {"character": "builder:BUILDER"}
