"""Our rulings on the Infection."""

from rulewright.engine.rulings import Ruling

SECRECY = Ruling(
    "maneuver-secrecy",
    "Do the players choose their maneuver aloud?",
    "pp. 411, 415",
    {"aloud": "Yes, once the GM’s is sealed", "double-blind": "No, both sides seal theirs"},
)
STARTING_LEVEL = Ruling(
    "starting-level",
    "Does a faction raise the level that caps Conserve and grades a compromise?",
    "pp. 418, 432",
    {"fixed": "No", "raised": "Yes"},
)
SHORT_FLAK = Ruling(
    "short-flak",
    "What of a Flak with fewer than six dice?",
    "p. 419",
    {"no-roll": "It is not rolled", "defense": "It is all defense"},
)
FLAK_AT_GAMBIT = Ruling(
    "flak-at-gambit",
    "Does Flak roll against a Gambit?",
    "pp. 419, 421",
    {"no-roll": "No", "attack": "Its attack does"},
)
LOCK_OUT = Ruling(
    "pin-lock-out",
    "Which skill has to exceed a Pin for the pinned side to roll?",
    "p. 424",
    {"rolled": "The one that is rolled", "any": "Any on that side that the maneuver lists"},
)
UNSKILLED = Ruling(
    "unskilled-maneuver",
    "May a maneuver be rolled with Beginner’s Luck?",
    "p. 415",
    {"allowed": "Yes", "barred": "No"},
)
GM_SCENES = Ruling(
    "gm-scenes",
    "Does each of the GM’s figures of note get a color scene and an interstitial?",
    "p. 428",
    {"either": "One or the other, as in the prose", "both": "Both, as in the diagram"},
)
ATTITUDES = Ruling(
    "attitude-scale",
    "How far may an objective move the planet’s attitude?",
    "p. 408",
    {
        "propaganda": "Two steps, in the order of the Propaganda obstacles",
        "diagram": "As far as the table allows, from the book’s diagram",
    },
)

RULINGS = (
    SECRECY,
    STARTING_LEVEL,
    SHORT_FLAK,
    FLAK_AT_GAMBIT,
    LOCK_OUT,
    UNSKILLED,
    GM_SCENES,
    ATTITUDES,
)
