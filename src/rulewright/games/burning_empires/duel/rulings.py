"""Our rulings on the Duel of Wits."""

from rulewright.engine.rulings import Ruling

UNOPPOSED = Ruling(
    "duel-unopposed",
    "What does an unopposed Point, Dismiss or riposte take off a body of argument?",
    "p. 452",
    {"every": "Every success", "extra": "Every success after the first"},
)
FEINT = Ruling(
    "duel-feint",
    "What does a Feint do when it beats a Feint or an Obfuscate?",
    "p. 451",
    {"damage": "Its margin comes off the opposing body", "cancels": "It only cancels the other"},
)
SPLIT_PENALTY = Ruling(
    "duel-rebuttal-penalty",
    "Which half of a Rebuttal suffers +1 Ob?",
    "p. 453",
    {"both": "Both", "defense": "Only the defense"},
)
IDLE_FEINT = Ruling(
    "duel-idle-feint",
    "What does a Feint do to someone who is hesitating?",
    "p. 458",
    {"wasted": "Nothing", "lands": "It lands as a Point"},
)
LATE_INCITE = Ruling(
    "duel-late-incite",
    "What does failing Steel in the third volley cost?",
    "p. 458",
    {
        "first-volley": "The first volley of the next exchange",
        "free-action": "A free Point or Dismiss for the opponent",
    },
)
CHARACTER_TRAITS = Ruling(
    "duel-character-traits",
    "Do character traits that fit an argument add to its body?",
    "p. 445",
    {"off": "No", "on": "Yes, 1 each"},
)
TORTURED_WILL = Ruling(
    "torture-will",
    "Is a victim’s Will halved when it stands in for Torture?",
    "p. 244",
    {"halved": "Yes, as Beginner’s Luck is", "whole": "No"},
)
PSYCHIC_AVOID = Ruling(
    "psychic-avoid",
    "What does Avoid roll in a psychic duel?",
    "p. 586",
    {"psychology": "Psychology, as every action does", "will": "Plain Will"},
)

RULINGS = (
    UNOPPOSED,
    FEINT,
    SPLIT_PENALTY,
    IDLE_FEINT,
    LATE_INCITE,
    CHARACTER_TRAITS,
    TORTURED_WILL,
    PSYCHIC_AVOID,
)
