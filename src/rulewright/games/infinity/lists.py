"""Attributes, skills, weapons, ready-made characters and named Challenge Ratings."""

import re

from rulewright.engine.content import Listed, load
from rulewright.names import fold

ATTRIBUTES = ("Dexterity", "Strength", "Endurance", "Intellect", "Influence", "Spirit")
LOWEST, AVERAGE, HIGHEST = 5, 10, 15  # of a human's attributes
FISTS = "Fists"


class Skill(Listed, frozen=True, kw_only=True):
    attribute: str
    interaction: bool = False  # it serves for a Combat Interaction


class Weapon(Listed, frozen=True, kw_only=True):
    skill: str
    damage: int  # added to Strength, unless the weapon is ranged
    ranged: bool

    @property
    def damage_text(self) -> str:
        return str(self.damage) if self.ranged else f"Strength {self.damage:+}"


class Template(Listed, frozen=True, kw_only=True):
    descriptor: str
    concept: str
    attributes: dict[str, int]
    skills: dict[str, int]
    weapons: list[str]
    armor: int


class Challenge(Listed, frozen=True, kw_only=True):
    summarised = ("cr",)

    cr: int


SKILLS = {skill.name: skill for skill in load(__package__, "skill", Skill)}
WEAPONS = {weapon.name: weapon for weapon in load(__package__, "weapon", Weapon)}
TEMPLATES = {each.name: each for each in load(__package__, "template", Template)}
CHALLENGES = load(__package__, "challenge", Challenge)
INTERACTIONS = [name for name, skill in SKILLS.items() if skill.interaction]

_SPELLINGS = {fold(name): name for name in (*ATTRIBUTES, *SKILLS)}


def spelt(name: str) -> str:
    return _SPELLINGS.get(fold(name), name)


def attribute_of(skill: str) -> str | None:
    """A table's own skill names its attribute, as in `Sorcery (Spirit)`."""
    if listed := SKILLS.get(spelt(skill)):
        return listed.attribute
    own = re.fullmatch(r"[^\d,;()]+\((\w+)\)", skill)
    return spelt(own[1]) if own and spelt(own[1]) in ATTRIBUTES else None


def attribute_bonus(attribute: int) -> int:
    """Our ruling, which fits the one pair that the text gives: 11 is +3."""
    return attribute // 3
