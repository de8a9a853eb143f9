"""The printed sheet."""

from collections.abc import Mapping

from rulewright.engine.rulings import Chosen
from rulewright.engine.sheets import Fact, Grid, Sheet
from rulewright.games.common.fights.cast import about
from rulewright.games.great_crusade.character import SLOTS, Character
from rulewright.games.great_crusade.lists import (
    ATTRIBUTES,
    GROUPS,
    KINDS,
    LEVELS,
    Weapon,
    primary_skills,
    spelt,
)


def other_skills(me: Character) -> list[str]:
    """The Secondary Skills, and whatever else a quick character was given."""
    names = [spelt(each.name) for each in me.abilities]
    names += [name for boost in me.boosts for name in boost.changes]
    return [
        name
        for name in dict.fromkeys(names)
        if name not in ATTRIBUTES and name not in primary_skills()
    ]


def level_name(level: int) -> str:
    return LEVELS[level - 1] if level <= len(LEVELS) else "past Deadly"


def _marks(first: int, last: int, slots: int) -> str:
    return " ".join("x" * first + "_" * (slots - first - last) + "o" * last)


def sheet_of(me: Character, weapons: Mapping[str, Weapon], chosen: Chosen) -> Sheet:
    def rated(name: str) -> str:
        return f"{name}{'*' * me.is_special(name)} {me.level(name)}"

    def points(group: str) -> str:
        earned = me.upgrade.get(group, 0), me.advancement.get(group, 0)
        return "{} and {}".format(*earned) if any(earned) else ""

    arms = [
        [
            w.name,
            str(w.tn or "-"),
            f"{w.precision:+}",
            str(w.actions),
            level_name(w.damage),
            str(w.edge),
        ]
        for w in map(weapons.__getitem__, me.weapons)
    ]
    damage = [
        _marks(n, 0, boxes) or "none" for n, boxes in zip(me.damage, me.boxes(chosen), strict=True)
    ]
    tracks = [[f"{a} {m}", _marks(m, n, SLOTS), f"{b} {n}"] for a, m, b, n in me.dichotomies]
    return Sheet(
        game="Great Crusade",
        title=me.name or "Unnamed",
        tagline=list(
            filter(
                None,
                [about(me.concept, checked=me.choices is not None), "Mechanicum" * me.mechanicum],
            )
        ),
        numbers=[Fact(short, str(me.level(name))) for name, short in ATTRIBUTES.items()],
        facts=[
            Fact("Actions", str(me.allowance(chosen))),
            Fact(
                "Primary Skills",
                ", ".join(rated(name) for name in primary_skills() if me.level(name)),
            ),
            Fact("Secondary Skills", ", ".join(map(rated, other_skills(me)))),
            *(Fact(f"{kind}s", "; ".join(map(str, me.of_kind(kind)))) for kind in KINDS),
            Fact("Dichotomies", ", ".join(f"{a} {m}/{n} {b}" for a, m, b, n in me.dichotomies)),
            Fact("Astronomicon", str(me.astronomicon or "")),
        ],
        grids=[
            Grid("Damage", LEVELS, [damage]),
            Grid("Dichotomies", ["x", "Track", "o"], tracks),
            Grid(
                "Weapons",
                ["Weapon", "TN", "Precision", "Actions", "Damage", "Edge"],
                arms or [[""] * 6],
            ),
            Grid(
                "Primary Skills by group",
                ["Group", "First", "Second", "Third", "Fourth", "Upgrade, Advancement"],
                [[group, *map(rated, names), points(group)] for group, names in GROUPS.items()],
            ),
        ],
    )
