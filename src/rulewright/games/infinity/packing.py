"""What a house pack may hold."""

from collections.abc import Iterator

from rulewright.engine.packing import NATURAL, Kind, Names, Packing
from rulewright.games.infinity import lists
from rulewright.games.infinity.lists import ATTRIBUTES, Challenge, Skill, Template, Weapon

_ATTRIBUTE = Names("attribute", lambda: ATTRIBUTES)
_SKILL = Names("skill", lambda: lists.SKILLS)


def _has_every_attribute(template: Template) -> Iterator[tuple[str, str]]:
    for name in ATTRIBUTES:
        if name not in template.attributes:
            yield "attributes", f"{name} is missing."


PACKING = Packing(
    {
        "skill": Kind(Skill, "dodge"),
        "weapon": Kind(Weapon, "sword"),
        "template": Kind(Template, "cautious-duelist", check=_has_every_attribute),
        "challenge": Kind(Challenge, "routine"),
    },
    {
        (Skill, "attribute"): _ATTRIBUTE,
        (Weapon, "skill"): _SKILL,
        (Weapon, "damage"): range(-99, 100),
        (Template, "attributes"): (_ATTRIBUTE, range(1, 31)),
        (Template, "skills"): (_SKILL, NATURAL),
        (Template, "weapons"): Names("weapon", lambda: lists.WEAPONS),
        (Template, "armor"): NATURAL,
        (Challenge, "cr"): NATURAL,
    },
)
