"""The stats, skills, Levels, sample Abilities and species."""

from rulewright.engine.content import Listed, by_name, load
from rulewright.names import fold

STATS = {"S": "Strength", "E": "Endurance", "L": "Logic", "F": "Faculty"}
# The text's own sheet template calls Faculty "Focus".
STAT_NAMES = {name: stat for stat, full in STATS.items() for name in (stat, full)} | {"Focus": "F"}
HIGHEST_HOME, VAULT = 8, 10


class Skill(Listed, frozen=True, kw_only=True):
    number: int  # on the Wound table
    stats: tuple[str, str]


class Level(Listed, frozen=True, kw_only=True):
    number: int


# The Wound table and the citadel are built on these two, so no pack can change them.
SKILLS = {skill.name: skill for skill in load(__package__, "skill", Skill)}
LEVELS = {level.number: level for level in load(__package__, "level", Level)}
ABILITIES = by_name(__package__, "ability", Listed)
SPECIES = by_name(__package__, "species", Listed)


def skills_with(*stats: str) -> list[str]:
    return [name for name, skill in SKILLS.items() if set(stats) <= set(skill.stats)]


def sample_ability(name: str) -> Listed | None:
    """The Abilities that are automated go by their names."""
    return next((each for each in ABILITIES.values() if fold(each.name) == fold(name)), None)
