"""The Infinity Gaming System, by Jasyn Jones."""

from rulewright.games.infinity.roll import Result, Roll

__all__ = ["Result", "Roll"]

BUILDERS = {"character": "builder:BUILDER"}
