from rulewright.engine.rulings import Ruling
from rulewright.games.great_crusade.roll import USUAL_TN, Roll

OURS = "our ruling"
UNSAID = "not in the text"


def on(subject: str) -> str:
    """The chapter has no pages, so it is cited by what a passage is about."""
    return f"sheet chapter, on {subject}"


POOL = Ruling(
    "pool",
    "The chapter on core mechanics is not available. What is rolled?",
    Roll.source,
    {"fate-and-skill": f"The Fate Die and a d6 a skill level, against TN {USUAL_TN} unless set"},
)
PASSING = Ruling(
    "passing",
    "Does a sum equal to the TN pass?",
    Roll.source,
    {"reach": "Yes, reaching it is enough", "exceed": "No, it must be exceeded"},
)
OPPOSED = Ruling(
    "opposed",
    "Who wins an opposed test?",
    "not in the text",
    {"level-then-sum": "The higher success level, and then the higher sum"},
)

ASTRONOMICON = Ruling(
    "astronomicon",
    "What earns an Astronomicon Point? What one buys is left to the GM.",
    UNSAID,
    {"twelve": "A 12 on the Fate Die", "awarded": "Only the GM’s award"},
)
EARNING = Ruling(
    "upgrade-points",
    "A failed Primary test earns an Advancement Point. What earns Upgrade Points?",
    on("Primary Skills"),
    {"one": "A pass with any Extras earns one", "each-extra": "Each Extra earns one"},
)
COST = Ruling(
    "level-cost",
    "What does a level cost, before a Special skill doubles it?",
    UNSAID,
    {"double": "Twice the level reached", "level": "The level reached"},
)
CREATION = Ruling(
    "creation",
    "No budget is given. What is a character built from?",
    UNSAID,
    {
        "budget": "40 attribute points, 30 Primary levels, 8 Secondary, a Talent and 10 dichotomy"
        " points. The GM may allow more"
    },
)
AUGMENTATION_CAP = Ruling(
    "augmentation-cap",
    "The text caps Augmentations by two different skills. Which holds?",
    on("Vitality and Augmentations"),
    {"both": "Both", "augmentations": "The Augmentations skill", "vitality": "Vitality"},
)
REMOVAL = Ruling(
    "implant-removal",
    "What does losing an Implant do to the dichotomy?",
    on("Implants"),
    {"takes-back": "Its Transhumanism goes", "restores": "It goes, and 1 Humanity returns"},
)
FRAIL = Ruling(
    "frail",
    "At Endurance 1 to 3 there is no Deadly box. What does Deadly damage do?",
    on("Endurance"),
    {"kills": "It kills", "one-box": "They have one box after all"},
)
OVERKILL = Ruling(
    "overkill",
    "What of one blow whose levels add up to more than Deadly?",
    on("Endurance"),
    {"death": "It kills", "deadly": "It counts as Deadly"},
)
WOUNDED = Ruling(
    "wounded",
    "How does Severe or Deadly damage hinder?",
    on("Speed"),
    {"one-action": "It costs 1 Action a turn, to a floor of 1", "no-cost": "It costs no Actions"},
)
REFRESH = Ruling(
    "refresh",
    "When do Actions come back?",
    on("Speed"),
    {"round": "For everyone, as a round begins", "own-turn": "As one’s own turn begins"},
)
PARRY = Ruling(
    "parry",
    "When does a parry make the attack miss?",
    on("Parrying"),
    {"both": "If the Parrying test passes too", "comparison": "Once the comparison is won"},
)
TIED_PARRY = Ruling(
    "tied-parry",
    "Who wins a tied Weapongence comparison?",
    on("Parrying"),
    {"attacker": "The attacker", "defender": "The defender"},
)
MOMENTUM = Ruling(
    "momentum",
    "How often may Momentum be tested?",
    on("Momentum"),
    {"each-act": "Once for each act with an Extra", "once": "Until it has given one Action a turn"},
)
ARMS = Ruling(
    "weapons",
    "The chapters on weapons and combat are not available. What stands in for them?",
    UNSAID,
    {
        "own-data": "Weapons of ours and the table’s. Brawl serves as Precision against a dodge,"
        " and only close-combat blows can be dodged, blocked or parried"
    },
)
CARDS = Ruling(
    "psychic-cards",
    "The chapter on psychic cards is not available. How are powers played?",
    UNSAID,
    {"counted": "Cards are counted, their dots are typed in, and the GM says what happens"},
)

RULINGS = (POOL, PASSING, OPPOSED)
OF_THE_GAME = (
    ASTRONOMICON,
    EARNING,
    COST,
    CREATION,
    AUGMENTATION_CAP,
    REMOVAL,
    FRAIL,
    OVERKILL,
    WOUNDED,
    REFRESH,
    PARRY,
    TIED_PARRY,
    MOMENTUM,
    ARMS,
    CARDS,
)
