"""A chain of tests. Each link is one step: a test, and the sequel that reads its result."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rulewright.dice import Outcome, Result
from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Flag, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.steps import Progress, Prompt, Step
from rulewright.games.common.fights.state import AnyArena, FightStep
from rulewright.games.common.quick import Declared, RollT
from rulewright.games.common.state import QuickCharacter
from rulewright.games.common.tests import Test, real_dice_barred


class SheetTest(Test[RollT], Generic[RollT], kw_only=True):
    character: str = ""  # none, where a bare number is rolled
    choices: dict[str, int | bool | str | None] = {}

    def conclude(
        self, result: Result, state: AnyArena, play: Play, outcome: Outcome | None = None
    ) -> None:
        self.tell(result, play, outcome=outcome)
        # What a secret test earned would show on the sheet, and so give its result away.
        if self.character and not self.secret and (rolled := play.lines[-1].rolled):
            rolled.detail = "; ".join([rolled.detail, *state.judged(self, result)])


class Sequel(Struct, tag=True, kw_only=True, forbid_unknown_fields=True):
    """What hangs on a test."""

    holds_fight: ClassVar[bool] = True

    hands: dict[str, SeatId] = {}  # who throws real dice in this chain, and for which character

    def follow(self, result: Any, state: Any, play: Play) -> Step | None:
        raise NotImplementedError


SequelT = TypeVar("SequelT", bound=Sequel)


class Testing(FightStep, Generic[RollT, SequelT]):
    test: SheetTest[RollT]
    sequel: SequelT | None

    @property
    def holds_fight(self) -> bool:
        return self.sequel is not None and self.sequel.holds_fight

    def progress(self, state: AnyArena, viewer: Actor) -> Progress:
        test = self.test
        return Progress("A roll for the GM’s eyes only" if test.secret else test.heading())

    def prompts(self, state: Any) -> Iterator[Prompt]:
        return self.test.prompts("dice")

    def run(self, state: Any, play: Play) -> Step | None:
        play.throw(self.test.throw, by=[self.test.seat])
        result = self.test.roll.judge(self.test.throw)
        self.test.conclude(result, state, play)
        step = self.sequel.follow(result, state, play) if self.sequel else None
        if step is None:
            state.settle(play, ending=self)
        return step


def throws_own(seat: SeatId, state: AnyArena) -> bool:
    return seat in state.own_dice and not real_dice_barred(state)


def link(
    state: AnyArena,
    character: QuickCharacter,
    ability: str,
    declared: Declared[Any],
    sequel: Sequel,
    faces: Sequence[int] | None = None,
) -> Step:
    """The step in which a character makes one test of a chain."""
    seat = sequel.hands.get(character.id, character.seat)
    test = SheetTest(
        seat=seat,
        roller=character.name,
        character=character.id,
        ability=ability,
        roll=declared.roll,
        pool=declared.pool,
        throw=declared.roll.pick_up(),
    )
    real = character.id in sequel.hands or throws_own(seat, state)
    return state.testing(test.using({"real_dice": real, "faces": faces}), sequel)


def hands(character: QuickCharacter, dice: Values, play: Play) -> dict[str, SeatId]:
    """From the answers to `dice_field`. Whoever begins with real dice goes on with them."""
    real = dice["real_dice"] or dice.get("faces") is not None
    return {character.id: play.actor.seat} if real else {}


class OwnDice(Command, frozen=True):
    """For the rolls that come unasked, in the middle of someone else's act."""

    title: ClassVar = "Choose who throws my dice"

    always: bool

    @classmethod
    def barred(cls, state: AnyArena, actor: Actor) -> str:
        return real_dice_barred(state)

    @classmethod
    def fields(cls, state: AnyArena, actor: Actor) -> Sequence[Field]:
        hint = "You are then asked for the faces of every roll that your characters make."
        return [Flag("always", "I always throw real dice", hint=hint)]

    def run(self, state: AnyArena, play: Play) -> None:
        others = [seat for seat in state.own_dice if seat != play.actor.seat]
        state.own_dice = others + [play.actor.seat] * self.always
        choice = "throws real dice for every roll" if self.always else "lets Rulewright throw"
        play.say(f"{play.who} {choice}.")
