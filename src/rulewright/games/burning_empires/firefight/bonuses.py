"""The bonuses to disposition, as far as the sheets can settle them (pp. 471-474)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulewright.games.burning_empires.firefight.arms import arms_of, unit_arms
from rulewright.games.burning_empires.firefight.ledger import (
    COMMUNICATIONS,
    OUTNUMBER,
    VAST_MARGIN,
    WEAPONRY,
)
from rulewright.games.burning_empires.firefight.record import Bonus, Fight, Member, Unit
from rulewright.games.burning_empires.firefight.rigs import irons, rigs_of
from rulewright.games.burning_empires.firefight.roster import sheet_of
from rulewright.games.burning_empires.firefight.vehicles import INDEXES, model_of, speed_rank
from rulewright.games.burning_empires.injury.damage import step_of
from rulewright.games.burning_empires.injury.tolerances import suit_of
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.psychology.pool import is_connected

Score = tuple[tuple[int, ...], list[str] | None]
"""How a unit measures up, and who or what it has that to thank for."""


class Edge(NamedTuple):
    points: int
    about: str


SUPERIOR_POSITION = "Superior Position"
BONUSES = {
    SUPERIOR_POSITION: Edge(2, "Plainly better ground, or an ambush"),
    OUTNUMBER: Edge(1, "More soldiers or vehicles"),
    VAST_MARGIN: Edge(2, "Far more, in place of Outnumber"),
    "Psychological Advantage": Edge(1, "The only connected psychologist"),
    COMMUNICATIONS: Edge(1, "A higher index, or better rigs"),
    "Superior Training": Edge(1, "Iron over anvil, anvil over none"),
    WEAPONRY: Edge(1, "More advanced or better suited"),
    "Superior Infiltration": Edge(1, "More Infiltration, less iron and vehicles"),
    "Right Tools for the Job": Edge(1, "A device that fits the objective"),
    "Iron Superiority": Edge(1, "The only side in iron"),
    "Heavier Chassis": Edge(1, "The toughest vehicle"),
    "Greater Mobility": Edge(2, "The fastest vehicle"),
}


def _best(scores: Mapping[str, tuple[int, ...]]) -> Score:
    top = max(scores.values(), default=())
    return (top, [key for key, each in scores.items() if each == top]) if any(top) else ((), None)


def scores(unit: Unit, state: Campaign) -> dict[str, Score]:
    sheets = [sheet_of(unit, each, state) for each in unit.on_the_field]
    iron, crafts = [each.id for each in irons(unit, state)], unit.vehicles
    index = INDEXES.index(unit.tech_index) + 1
    rigs = {
        r.source: (index, max(r.automation, r.dice))
        for r in reversed(rigs_of(unit, "Signals", state))
    }
    radios = {c.id: (index, 0) for c in sheets if (suit := suit_of(c)) and suit.has("Comm")}
    stealth = sum(ability.rating for c in sheets if (ability := c.listed("Infiltration")))

    def training(sheet: Character) -> tuple[int]:
        return (2 if sheet.trait("Iron Trained") else int(bool(sheet.trait("Anvil Trained"))),)

    def weaponry(member: Member) -> tuple[int, ...]:
        arms = arms_of(unit, member, state)
        return max(((INDEXES.index(a.weapon.tech_index) + 1,) for a in arms), default=())

    return {
        OUTNUMBER: ((len(crafts) or len(sheets),), None),
        "Psychological Advantage": _best(
            {c.id: (any(is_connected(c, other) for other in sheets),) for c in sheets}
        ),
        COMMUNICATIONS: _best(radios | rigs),
        "Superior Training": _best({each.id: training(each) for each in sheets}),
        WEAPONRY: _best({m.aboard or m.id: weaponry(m) for m in unit.on_the_field}),
        "Superior Infiltration": (
            (stealth - len(iron) - len(crafts),),
            [c.id for c in sheets if c.listed("Infiltration")] or None,
        ),
        "Iron Superiority": _best(dict.fromkeys(iron, (1,))),
        "Heavier Chassis": _best(
            {each.id: (step_of(model_of(each).destroyed),) for each in crafts}
        ),
        "Greater Mobility": _best({each.id: speed_rank(each) for each in crafts}),
    }


def _outclasses(unit: Unit, enemies: Sequence[Unit], state: Campaign) -> bool:
    """By the Superior and Unreliable traits (pp. 521-522)."""
    theirs = [arm for each in enemies for arm in unit_arms(each, state)]
    plain = {arm.skill for arm in theirs if not arm.has("Superior")}
    is_superior = any(arm.has("Superior") and arm.skill in plain for arm in unit_arms(unit, state))
    return is_superior or any(arm.has("Unreliable") for arm in theirs)


def earned(fight: Fight, state: Campaign) -> dict[str, list[str]]:
    """By unit. A tie gives nobody a bonus, and the GM has the last word on all of them."""
    measured = {unit.id: scores(unit, state) for unit in fight.live}
    found = {}
    for unit in fight.live:
        enemies = fight.enemies(unit)
        theirs = {name: max(measured[e.id][name][0] for e in enemies) for name in measured[unit.id]}
        names = [name for name, (score, _) in measured[unit.id].items() if score > theirs[name]]
        if OUTNUMBER in names and measured[unit.id][OUTNUMBER][0][0] >= 3 * theirs[OUTNUMBER][0]:
            names[names.index(OUTNUMBER)] = VAST_MARGIN
        is_level = measured[unit.id][WEAPONRY][0] == theirs[WEAPONRY]
        outclassed = any(_outclasses(each, [unit], state) for each in enemies)
        names += [WEAPONRY] * (is_level and not outclassed and _outclasses(unit, enemies, state))
        found[unit.id] = [SUPERIOR_POSITION] * (unit.ambush == "laid") + names
    return found


def grant(unit: Unit, names: Sequence[str], state: Campaign) -> None:
    measured = scores(unit, state)
    troopers = [each.id for each in unit.members if each.is_trooper]
    for name in names:
        sources = measured[name][1] if name in measured else None
        if sources and not set(sources).isdisjoint(troopers):  # they all have the same kit
            sources = list(dict.fromkeys([*sources, *troopers]))
        unit.bonuses.append(Bonus(name, BONUSES[name].points, sources))
