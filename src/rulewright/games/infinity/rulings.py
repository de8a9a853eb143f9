from rulewright.engine.rulings import Ruling

OURS = "our ruling"
UNSAID = "not in the text"

VERSUS = Ruling(
    "versus",
    "The design thread has no roll against a roll. How is one settled?",
    UNSAID,
    {"higher-result": "The higher Result wins, with an SR for every 3 points of the gap"},
)
INITIATIVE = Ruling(
    "initiative",
    "The designer wrote both. What does the Initiative bring?",
    "Combat, pts. 4 and 6",
    {
        "extra-action": "The first turns, and a free Extra Action each: his later rule",
        "extra-turn": "A whole Extra Turn each before the usual order: his first draft",
    },
)
DAMAGING = Ruling(
    "damaging",
    "Which attacks score an Initiative point?",
    "Combat, pt. 5",
    {"damage": "Those whose damage roll reaches 0 SR", "hit": "All that hit"},
)
BONUS = Ruling(
    "attribute-bonus",
    "The text says only that 11 is +3. What is an attribute’s bonus?",
    "“Carry”",
    {"third": "A third of it, rounded down", "lower": "One less, so that the average is +2"},
)
UNTRAINED = Ruling(
    "untrained",
    "What does an Untrained character roll?",
    UNSAID,
    {"bonus": "The attribute’s bonus alone", "nothing": "A rating of 0"},
)
DEFENSE = Ruling(
    "close-defense",
    "Which skill defends against a blow?",
    "Combat, pt. 1",
    {"best": "The best of Dodge, Melee and Unarmed", "same": "The skill that attacks"},
)
WOUNDS = Ruling(
    "wounds",
    "How many Wounds make a character Impaired (−2), Incapacitated and dying?",
    UNSAID,
    {"gritty": "2, 4 and 6, in proportion to an early draft", "heroic": "3, 6 and 9"},
)
KNOCKOUT = Ruling(
    "knockout",
    "How much Shock knocks a character out?",
    UNSAID,
    {"past-endurance": "More than their Endurance", "at-endurance": "As much as their Endurance"},
)
RECOVERY = Ruling(
    "recovery",
    "A day of rest heals a Wound. When does Shock clear?",
    UNSAID,
    {"after-fight": "When the fight ends", "on-rest": "Only on resting"},
)
ENCUMBERED = Ruling(
    "encumbered",
    "When is a character Encumbered?",
    "Combat, pt. 6",
    {"over-casual": "When carrying more than Casual Carry", "over-max": "Only past Max Carry"},
)
PUSH = Ruling(
    "push",
    "A Push adds half at 0 SR and doubles at 2 SR. What of 1 SR?",
    "“Carry”",
    {"half": "It still adds half", "three-quarters": "It adds three quarters"},
)
FAILED_PUSH = Ruling(
    "failed-push",
    "A failed Push adds nothing. Does it cost its Shock?",
    UNSAID,
    {"costs": "Yes", "free": "No"},
)
INTERACTION = Ruling(
    "interaction",
    "A Combat Interaction gives −1 for each SR next round. What is its CR?",
    "Combat, pt. 5",
    {"same-skill": "The target’s rating in that skill", "attribute": "The attribute behind it"},
)
CREATION = Ruling(
    "creation",
    "The text has no lists or budgets. What is a character built from?",
    "“Template, Talents, and Trouble”",
    {"early-drafts": "An early draft’s arrays, moved up to this scale. The GM may allow more"},
)

RULINGS = (VERSUS,)
OF_THE_GAME = (
    INITIATIVE,
    DAMAGING,
    BONUS,
    UNTRAINED,
    DEFENSE,
    WOUNDS,
    KNOCKOUT,
    RECOVERY,
    ENCUMBERED,
    PUSH,
    FAILED_PUSH,
    INTERACTION,
    CREATION,
)
