"""A chain of tests. Each link is one step: a test, and the sequel that reads its result."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Flag, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.steps import Progress, Prompt, Step
from rulewright.errors import Impossible
from rulewright.games.common.fights.state import AnyArena, FightStep
from rulewright.games.common.quick import Declared, RollT
from rulewright.games.common.rolls import MakeTest, Rolling, announced
from rulewright.games.common.state import QuickCharacter
from rulewright.games.common.tests import AnyTest, Test, real_dice_barred


class Sequel(Struct, tag=True, kw_only=True, forbid_unknown_fields=True):
    """What hangs on a test."""

    hands: dict[str, SeatId] = {}  # who throws real dice in this chain, and for which character

    def follow(self, result: Any, state: Any, play: Play) -> Step | None:
        raise NotImplementedError


SequelT = TypeVar("SequelT", bound=Sequel)


class Testing(FightStep, Generic[RollT, SequelT]):
    test: Test[RollT]
    sequel: SequelT

    def progress(self, state: AnyArena, viewer: Actor) -> Progress:
        return Progress(self.test.title)

    def prompts(self, state: AnyArena) -> Iterator[Prompt]:
        return self.test.prompts("dice")

    def run(self, state: AnyArena, play: Play) -> Step | None:
        if self.test.shows_first_throw(play):
            return self
        step = self.sequel.follow(self.test.make(state, play), state, play)
        if step is None:
            state.settle(play, ending=self)
        return step


def link(
    state: AnyArena,
    character: QuickCharacter,
    ability: str,
    declared: Declared[Any],
    sequel: Sequel,
    faces: Sequence[int] | None = None,
) -> Testing[Any, Any]:
    """The step in which a character makes one test of a chain."""
    seat = sequel.hands.get(character.id, character.seat)
    test = Test.of(declared, seat, character.name, ability, character.id)
    real = character.id in sequel.hands or state.throws_own(seat)
    return Testing(test.using({"real_dice": real, "faces": faces}), sequel)


def hands(character: QuickCharacter, dice: Values, play: Play) -> dict[str, SeatId]:
    """From the answers to `dice_field`. Whoever begins with real dice goes on with them."""
    real = dice["real_dice"] or dice.get("faces") is not None
    return {character.id: play.actor.seat} if real else {}


class TestInFight(MakeTest, frozen=True):
    """A test that may be someone's Action."""

    action: bool

    @classmethod
    def fields(cls, state: Any, actor: Actor) -> Sequence[Field]:
        return [*super().fields(state, actor), Flag("action", "It takes an Action in the fight")]

    @property
    def is_action(self) -> bool:
        return self.action

    def pay(self, fighter: Any, test: AnyTest, state: Any, play: Play) -> Sequel:
        """Take the Action, and say what follows the test."""
        raise NotImplementedError

    def paid(self, state: AnyArena, play: Play) -> tuple[AnyTest, Sequel | None]:
        test = self.declaration(state, play.actor).test(state, play, secret=self.secret)
        if not self.is_action:
            return test, None
        if not (fighter := state.fighter(test.character)):
            raise Impossible(f"{test.roller} is in no fight, so has no Actions to spend.")
        return test, self.pay(fighter, test, state, play)

    def run(self, state: Any, play: Play) -> None:
        test, sequel = self.paid(state, play)
        announced(test, play)
        play.begin(Testing(test, sequel) if sequel else Rolling(test))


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
