"""The readings of the Character Burner that a group may switch."""

from rulewright.engine.rulings import Chosen, Ruling
from rulewright.games.burning_empires.world.rulings import WORLD_RULINGS

BORN_COUNTS = Ruling(
    "born-counts",
    "Does a Born lifepath meet a need for one lifepath of its setting?",
    "p. 92",
    {"counts": "It does", "never": "It does not"},
)
ENGINEER_ENTRY = Ruling(
    "engineer-entry",
    "What opens the Engineer lifepath to a Craftsman?",
    "p. 166",
    {"student": "Student as well", "craftsman": "Craftsman alone"},
)
NOBLE_RANKS = Ruling(
    "noble-ranks",
    "Does a higher noble rank open a lifepath that names a lower one?",
    "pp. 278-279",
    {"exact": "Only the rank named", "implied": "Any higher rank too"},
)
TRAIT_LIMITS = Ruling(
    "trait-limits",
    "Do the limits on their required traits close Bastard and Mystes?",
    "pp. 250, 269",
    {"waived": "They are waived", "binding": "Only to nobles, and to women"},
)
CLAN_JUMP = Ruling(
    "clan-jump",
    "Does a Vaylen’s move from clan to first caste take a year?",
    "p. 180",
    {"year": "It takes a year", "free": "It takes none"},
)
HUMAN_HOST = Ruling(
    "human-host",
    "How high may Will and Perception start for a Vaylen in a human body?",
    "p. 190",
    {"body": "At the body’s maximum", "six": "At 6, as for a Human"},
)
EXTRA_BELIEFS = Ruling(
    "extra-beliefs",
    "Do two traits that each give a fourth Belief give a fifth?",
    "p. 264",
    {"four": "Four is the most", "each": "Each gives one"},
)

CHARACTER_RULINGS = (
    BORN_COUNTS,
    ENGINEER_ENTRY,
    NOBLE_RANKS,
    TRAIT_LIMITS,
    CLAN_JUMP,
    HUMAN_HOST,
    EXTRA_BELIEFS,
)
BURNING_RULINGS = (*CHARACTER_RULINGS, *WORLD_RULINGS)


def character_readings(chosen: Chosen) -> dict[str, str]:
    """Those of a table's readings that belong in a character's `rulings`."""
    return {each.name: chosen[each.name] for each in CHARACTER_RULINGS if each.name in chosen}
