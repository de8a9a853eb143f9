"""Rolls that one seat makes: free dice, a test from a sheet, and a test that the GM calls for."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Generic

from rulewright.dice.notation import Notation
from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Flag, Group, Several, Text, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.state import seat_options
from rulewright.engine.steps import Forecast, Progress, Prompt, Step
from rulewright.games.common.declaring import Declaration, roller_field
from rulewright.games.common.quick import RollT
from rulewright.games.common.state import AnyState
from rulewright.games.common.tests import SECRET, AnyTest, Test, dice_field
from rulewright.names import series

DECLINE = Flag("decline", "Decline")


class Rolling(Step, Generic[RollT]):
    test: Test[RollT | Notation]

    def progress(self, state: AnyState, viewer: Actor) -> Progress:
        return Progress(
            "A roll for the GM’s eyes only" if self.test.secret else self.test.heading()
        )

    def prompts(self, state: AnyState) -> Iterator[Prompt]:
        return self.test.prompts("dice")

    def run(self, state: AnyState, play: Play) -> None:
        test: AnyTest = self.test
        play.throw(test.throw, by=[test.seat])
        test.tell(test.roll.judge(test.throw), play)


def _rolling(test: AnyTest, play: Play) -> Step:
    if test.awaits_dice:
        what = f"{play.state.name_of(test.seat)} rolls" if test.secret else f"{test.heading()},"
        play.say(f"{what} with real dice.")
    return Rolling(test)


class RollDice(Command, frozen=True):
    type: ClassVar = "roll"
    title: ClassVar = "Roll any dice"

    notation: str
    reason: str | None
    secret: bool
    dice: Values

    @classmethod
    def fields(cls, state: AnyState, actor: Actor) -> Sequence[Field]:
        hint = "Such as 2d6+1, 4d6kh3, 3d6! or 8d10>=7."
        return [
            # The notation has a shorter limit of its own, with a better message.
            Text("notation", "Dice", hint=hint, longest=10_000, example="2d6"),
            Text("reason", "What for", optional=True, longest=100),
            SECRET,
            dice_field(state),
        ]

    def forecast(self, state: AnyState, actor: Actor) -> Forecast:
        roll = Notation(self.notation)
        return Forecast(str(roll), roll.odds())

    def run(self, state: AnyState, play: Play) -> None:
        roll = Notation(self.notation)
        test = Test(
            seat=play.actor.seat,
            roller=play.who,
            ability=f"for {self.reason}" if self.reason else "",
            roll=roll,
            throw=roll.pick_up(),
            secret=self.secret,
        )
        play.begin(_rolling(test.using(self.dice), play))


class MakeTest(Command, frozen=True):
    type: ClassVar = "test"
    title: ClassVar = "Make a test"

    roller: Values
    terms: Values
    secret: bool

    @classmethod
    def fields(cls, state: AnyState, actor: Actor) -> Sequence[Field]:
        terms = Group("terms", "Terms", fields=state.quick.terms())
        return [roller_field(state, actor.seat), terms, SECRET]

    def forecast(self, state: AnyState, actor: Actor) -> Forecast:
        return Declaration.read(self.roller, self.terms, state, actor.seat).forecast()

    def run(self, state: AnyState, play: Play) -> None:
        declaration = Declaration.read(self.roller, self.terms, state, play.actor.seat)
        play.begin(_rolling(declaration.test(play, secret=self.secret), play))


class Called(Step, Generic[RollT]):
    """The GM has asked a seat for a test."""

    seat: SeatId
    request: str
    ability: str
    terms: dict[str, int | bool]
    secret: bool
    answered: bool = False
    test: Test[RollT] | None = None

    def progress(self, state: AnyState, viewer: Actor) -> Progress:
        return Progress(f"The GM calls for {self.request}")

    def prompts(self, state: AnyState) -> Iterator[Prompt]:
        def declared(values: Values) -> Declaration:
            return Declaration.read(values["roller"], self.terms, state, self.seat)

        def take(values: Values, play: Play) -> None:
            self.answered = True
            if not values["decline"]:
                self.test = declared(values).test(play, secret=self.secret)

        if not self.answered:
            yield Prompt(
                path="call",
                seat=self.seat,
                question=f"The GM calls for {self.request}.",
                fields=[roller_field(state, self.seat, called_for=self.ability), DECLINE],
                take=take,
                default="no roll is made",
                take_default=lambda play: take({"decline": True}, play),
                button="Roll",
                forecast=lambda values: declared(values).forecast(),
            )

    def run(self, state: AnyState, play: Play) -> Step | None:
        if self.test:
            return _rolling(self.test, play)
        play.say(f"{state.name_of(self.seat)} does not roll.")
        return None


class Call(Command, frozen=True):
    title: ClassVar = "Call for a roll"
    gm_only: ClassVar = True

    seats: list[SeatId]
    ability: str | None
    terms: Values
    stakes: str | None
    secret: bool

    @classmethod
    def barred(cls, state: AnyState, actor: Actor) -> str:
        return "" if len(state.people) > 1 else "There are no players yet. Invite one first."

    @classmethod
    def fields(cls, state: AnyState, actor: Actor) -> Sequence[Field]:
        players = [seat for seat in state.people if seat.role == "player"]
        return [
            Several("seats", "Who rolls", options=seat_options(players)),
            Text("ability", "Ability", optional=True, hint="Blank leaves it to them.", longest=60),
            Group("terms", "Terms", fields=state.quick.terms()),
            Text("stakes", "What is at stake", optional=True),
            SECRET,
        ]

    def run(self, state: AnyState, play: Play) -> None:
        request = f"{self.ability or 'a roll'} against {state.quick.describe(self.terms)}"
        request += ", for the GM’s eyes only" * self.secret
        request += f" ({self.stakes})" if self.stakes else ""
        play.say(f"{play.who} calls on {series(map(state.name_of, self.seats))} for {request}.")
        for seat in self.seats:
            play.begin(Called(seat, request, self.ability or "", self.terms, self.secret))
