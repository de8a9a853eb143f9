"""What a house pack may hold."""

from collections.abc import Iterator

from rulewright.engine.packing import NATURAL, POSITIVE, Kind, Names, Packing
from rulewright.games.great_crusade.lists import ATTRIBUTES, DEATH, SCRATCH, Boost, Skill, Weapon


def _has_an_attribute(skill: Skill) -> Iterator[tuple[str, str]]:
    if not skill.attribute and skill.name != "Craft":
        yield "attribute", "Only Craft may leave it open."


PACKING = Packing(
    {
        "skill": Kind(Skill, "empathy", check=_has_an_attribute),
        "boost": Kind(Boost, "longevity"),
        "weapon": Kind(Weapon, "sword"),
    },
    {
        (Skill, "attribute"): Names("attribute", lambda: ["", *ATTRIBUTES]),
        (Weapon, "tn edge"): NATURAL,
        (Weapon, "precision"): range(-99, 100),
        (Weapon, "actions"): POSITIVE,
        (Weapon, "damage"): range(SCRATCH, DEATH + 1),
    },
)
