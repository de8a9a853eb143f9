"""Our rulings on artha and Beliefs."""

from rulewright.engine.rulings import Ruling

BELIEF_FATE = Ruling(
    "fate-per-belief",
    "How often may one Belief earn fate in a maneuver?",
    "p. 336",
    {"once": "Once", "often": "Each time that it is played"},
)
FOURTH_BELIEF = Ruling(
    "fourth-belief",
    "What do two traits give that each give a fourth Belief?",
    "pp. 256, 264",
    {"four": "Four Beliefs in all", "each": "One more Belief each"},
)
