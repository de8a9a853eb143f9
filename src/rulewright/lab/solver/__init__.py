"""Perfect play of a two-sided Duel of Wits."""

from rulewright.lab.solver.sides import Contender, Position, Sides, at_table, contender
from rulewright.lab.solver.solution import Solution, solve

__all__ = ["Contender", "Position", "Sides", "Solution", "at_table", "contender", "solve"]
