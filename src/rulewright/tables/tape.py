"""The faces that Rulewright throws in one act, kept by throw and by source so that none is lost."""

from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from rulewright.dice import Source
from rulewright.engine.seats import SeatId


class Place(Struct, frozen=True, array_like=True):
    throw: int  # of the act, from 1. 0 is for a draw that is no throw, such as of a name.
    seat: SeatId
    source: str
    depth: int  # how many faces in a row had earned this die
    sides: int


class Landed(Struct, array_like=True):
    place: Place
    faces: list[int]


class Tape:
    """Plays back what was recorded for each place, and throws and records only what is missing."""

    def __init__(self, dice: Source, recorded: Iterable[Landed] = ()) -> None:
        self.source = dice
        self._recorded: dict[Place, deque[int]] = {}
        for each in recorded:
            self._recorded.setdefault(each.place, deque()).extend(each.faces)
        self._fresh: dict[Place, list[int]] = {}
        self.throws = 0

    def __call__(self, sides: int) -> int:
        return self.face(Place(0, "", "", 0, sides))

    def face(self, place: Place) -> int:
        if waiting := self._recorded.get(place):
            return waiting.popleft()
        self._fresh.setdefault(place, []).append(face := self.source(place.sides))
        return face

    @property
    def has_surplus(self) -> bool:
        return any(self._recorded.values())

    @property
    def fresh(self) -> list[Landed]:
        return [Landed(place, faces) for place, faces in self._fresh.items()]
