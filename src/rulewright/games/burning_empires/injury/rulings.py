"""Our rulings on wounds."""

from rulewright.engine.rulings import Ruling

FAILED_TREATMENT = Ruling(
    "failed-treatment",
    "Does a failed treatment stop a Maiming from bleeding?",
    "p. 535",
    {"bleeds": "No, or nobody would staunch", "stops": "Yes, it only gives no dice"},
)
HEALING = Ruling(
    "healing-starts",
    "Which is the first maneuver of a Maiming’s healing?",
    "p. 536",
    {"next": "The one after its recovery test", "this": "The one in which the test is made"},
)
FOUR_HOURS = Ruling(
    "four-hours",
    "How long are the four hours that Pharmacology gives?",
    "p. 238",
    {"two-scenes": "This scene and the next"},
)

OF_INJURY = (FAILED_TREATMENT, HEALING, FOUR_HOURS)
