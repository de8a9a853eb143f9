"""Schools, arms and wounds, and the arithmetic of combat.

Our text of the 2019 book stops before these chapters. Unless another edition is named, every page
cited in this package is of the publisher's 2015 beta (1.9.9).
"""

from collections.abc import Callable, Sequence

from rulewright.engine.content import Listed
from rulewright.games.song_of_swords.arms import (
    armor,
    body,
    maneuvers,
    missiles,
    schools,
    weapons,
    wounds,
)

LISTS: dict[str, Callable[[], Sequence[Listed]]] = {
    "school": schools.SCHOOLS,
    "proficiency": schools.PROFICIENCIES,
    "talent": schools.TALENTS,
    "weapon": weapons.WEAPONS,
    "attachment": weapons.ATTACHMENTS,
    "quality": weapons.QUALITIES,
    "missile": missiles.MISSILES,
    "ammunition": missiles.AMMUNITION,
    "spanning-tool": missiles.SPANNING_TOOLS,
    "shield": armor.SHIELDS,
    "armor": armor.ARMOR,
    "suit": armor.SUITS,
    "maneuver": maneuvers.MANEUVERS,
    "zone": body.ZONES,
    "wound": wounds.CHARTS,
    "elemental-wound": wounds.ELEMENTAL_CHARTS,
}
