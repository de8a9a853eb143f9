"""Commands that keep the table itself, rather than play the game. They cannot be undone."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.dice.throw import Throw, landing
from rulewright.engine.commands import Command
from rulewright.engine.play import Play
from rulewright.engine.seats import SeatId
from rulewright.games.common.state import AnyState
from rulewright.tables.history import Correction, History
from rulewright.tables.keys import Keyring
from rulewright.tables.packs import PackStore
from rulewright.tables.tape import Place, Tape


@dataclass(kw_only=True)
class TablePlay(Play):
    dice: Tape
    table_id: str
    history: History
    keys: Keyring
    packs: PackStore

    permanent: bool = False
    undoes: int | None = None
    linked: SeatId | None = None  # the seat for which the sender gets a new link
    correction: Correction | None = None

    def throw(self, *throws: Throw, by: Sequence[SeatId] = ()) -> None:
        tape, seats = self.dice, by or [self.actor.seat] * len(throws)
        for at, owed in landing(throws):
            place = tape.throws + at + 1, seats[at], owed.source, len(owed.chain), owed.die.sides
            owed.land(tape.face(Place(*place)))
        tape.throws += len(throws)
        self.threw = True


class Keeping(Command, frozen=True):
    def run(self, state: AnyState, play: Play) -> None:
        assert isinstance(play, TablePlay)
        play.permanent = True
        self.keep(state, play)

    def keep(self, state: AnyState, play: TablePlay) -> None:
        raise NotImplementedError
