from rulewright.engine.rulings import Ruling
from rulewright.games.burning_empires.roll import Difficulty

LONE_DIE = Ruling[Difficulty](
    "lone-die",
    "The chart lists 1D against Ob 1 twice. Which kind is it, where either would serve?",
    "p. 312",
    {"routine": "Routine", "difficult": "Difficult"},
)
NO_SUCCESSES = Ruling(
    "versus-nothing",
    "Which kind of test is a versus test whose opponent rolled no successes?",
    "p. 316",
    {"routine": "Routine"},
)

RULINGS = (LONE_DIE, NO_SUCCESSES)
