"""A character's downtime: what is booked, and what would fit."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from rulewright.engine.seats import Actor
from rulewright.games.burning_empires.downtime import timetable
from rulewright.games.burning_empires.downtime.jobs import has_worked
from rulewright.games.burning_empires.downtime.practice import KINDS, cycle, is_useful
from rulewright.games.burning_empires.play.abilities import proper_name
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign


class Drill(Struct, frozen=True):
    ability: str
    rating: int | None  # None while it is being learned
    months: int
    kinds: list[tuple[str, int, bool]]  # each with its hours, and whether it is of use and fits


class Timetable(Struct, frozen=True):
    id: str
    name: str
    length: str
    hours: int
    booked: list[str]
    is_healing: bool
    job_ob: int | None
    drills: list[Drill]


def booked(character: Character) -> Iterator[str]:
    days: Counter[tuple[str, int]] = Counter()
    for each in character.leisure.stints:
        days[each.what, each.hours] += each.end - each.start
    for (what, hours), n in days.items():
        yield f"{what}: {hours} h a day for {timetable.in_words(n)}"


def _drill(character: Character, ability: str, state: Campaign) -> Drill:
    its = cycle(proper_name(ability))
    kinds = [
        (
            str(kind),
            its.hours(kind),
            is_useful(character, ability, kind, state)
            and timetable.days_free(character, its.hours(kind), state) > 0,
        )
        for kind in KINDS
    ]
    return Drill(ability, character.rating(ability), its.months, kinds)


def timetables(state: Campaign, actor: Actor) -> list[Timetable]:
    """Of this seat's own characters who have downtime."""
    return [
        Timetable(
            each.id,
            each.name,
            timetable.in_words(days),
            timetable.daily_hours(each),
            list(booked(each)),
            any(timetable.unfit(each)),
            1 + each.purse.tax if each.purse.tax and not has_worked(each, state) else None,
            [_drill(each, n, state) for n in (*(a.name for a in each.abilities), *each.learning)],
        )
        for each in state.characters_of(actor.seat)
        if (days := timetable.length(each, state))
    ]


def is_under_way(state: Campaign, actor: Actor) -> bool:
    return bool(state.calendar.downtime)
