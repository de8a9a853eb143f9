"""A versus roll between two seats. No die is thrown until both have said what they roll."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic

from msgspec import structs

from rulewright.dice import Odds
from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Group, Option, Pick, Text, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import GM, Actor, SeatId
from rulewright.engine.state import seat_options
from rulewright.engine.steps import Forecast, Progress, Prompt, Step
from rulewright.games.common.declaring import Declaration, roller_field
from rulewright.games.common.quick import RollT
from rulewright.games.common.rolls import DECLINE
from rulewright.games.common.state import AnyState
from rulewright.games.common.tests import Test


def opponent_field(state: AnyState, actor: Actor) -> Pick:
    """The GM may set two of their own characters against each other."""
    others = [seat for seat in state.people if seat.id != actor.seat or actor.is_gm]
    default = others[0].id if len(others) == 1 else None
    return Pick("opponent", "Against", default, options=seat_options(others))


class Versus(Command, frozen=True):
    title: ClassVar = "Roll versus someone"

    opponent: SeatId
    roller: Values
    terms: Values
    stakes: str | None

    @classmethod
    def fields(cls, state: AnyState, actor: Actor) -> Sequence[Field]:
        return [
            opponent_field(state, actor),
            roller_field(state, actor.seat),
            Group("terms", "Terms", fields=state.quick.terms(opposed=True)),
            Text("stakes", "What is at stake", optional=True),
        ]

    def forecast(self, state: AnyState, actor: Actor) -> Forecast:
        """The opponent's dice are not known yet, so there is nothing to pass."""
        alone = Declaration.read(self.roller, self.terms, state, actor.seat)
        odds, roll = alone.declared.roll.odds(), alone.declared.roll.describe(opposed=True)
        return Forecast(
            roll, Odds(odds.measure, odds.outcomes), alone.declared.pool, alone.declared.breaches
        )

    def run(self, state: AnyState, play: Play) -> None:
        test = Declaration.read(self.roller, self.terms, state, play.actor.seat).test(play)
        stakes = f" ({self.stakes})" if self.stakes else ""
        challenge = f"{test.heading(opposed=True)}, versus {state.name_of(self.opponent)}{stakes}"
        play.say(f"{challenge}.")
        play.begin(Challenged(challenge, test, self.opponent, self.terms))


class Challenged(Step, Generic[RollT]):
    challenge: str
    first: Test[RollT]
    opponent: SeatId
    terms: dict[str, int | bool]
    answered: bool = False
    second: Test[RollT] | None = None

    def progress(self, state: AnyState, viewer: Actor) -> Progress:
        return Progress(self.challenge)

    def prompts(self, state: AnyState) -> Iterator[Prompt]:
        def declared(values: Values) -> Declaration:
            return Declaration.read(values["roller"], self.terms, state, self.opponent)

        def take(values: Values, play: Play) -> None:
            self.answered = True
            if not values["decline"]:
                self.second = declared(values).test(play)

        if not self.answered:
            yield Prompt(
                path="oppose",
                seat=self.opponent,
                question=f"{self.challenge}. What do you roll?",
                fields=[roller_field(state, self.opponent), DECLINE],
                take=take,
                default="no roll is made",
                take_default=lambda play: take({"decline": True}, play),
                button="Roll",
                forecast=lambda values: declared(values).forecast(against=self.first),
            )

    def run(self, state: AnyState, play: Play) -> Step | None:
        if not self.second:
            play.say(f"{state.name_of(self.opponent)} does not oppose {self.first.roller}.")
            return None
        if self.first.awaits_dice or self.second.awaits_dice:
            play.say(f"{self.second.heading(opposed=True)}, versus {self.first.roller}.")
        return Contest(self.first, self.second)


class Contest(Step, Generic[RollT]):
    withdrawable: ClassVar = False

    first: Test[RollT]
    second: Test[RollT]

    def progress(self, state: AnyState, viewer: Actor) -> Progress:
        return Progress(f"{self.first.roller} versus {self.second.roller}")

    def prompts(self, state: AnyState) -> Iterator[Prompt]:
        yield from self.first.prompts("first", opposed=True)
        yield from self.second.prompts("second", opposed=True)

    def run(self, state: AnyState, play: Play) -> Step | None:
        first, second = self.first, self.second
        play.throw(first.throw, second.throw, by=[first.seat, second.seat])
        result = first.roll.versus(second.roll).judge(first.throw, second.throw)
        first.tell(result.first, play, outcome=result.outcome)
        second.tell(result.second, play, outcome=result.swapped.outcome)
        is_open = result.outcome == "tie" and state.quick.tie_rerolled_by
        return Tied(first, second) if is_open else None


class Tied(Step, Generic[RollT]):
    """In some games the GM decides whether a tie stands."""

    withdrawable: ClassVar = False

    first: Test[RollT]
    second: Test[RollT]
    reroll: bool | None = None

    def progress(self, state: AnyState, viewer: Actor) -> Progress:
        return Progress(f"{self.first.roller} and {self.second.roller} are tied")

    def prompts(self, state: AnyState) -> Iterator[Prompt]:
        if self.reroll is None:
            options = [Option("draw", "It is a draw"), Option("reroll", "Roll again")]
            yield Prompt(
                path="tie",
                seat=GM,
                question=f"{self.first.roller} and {self.second.roller} are tied.",
                fields=[
                    Pick("tie", "Your call", hint=state.quick.tie_rerolled_by, options=options)
                ],
                take=self.decide,
                default="the tie stands",
                take_default=lambda play: self.decide({"tie": "draw"}, play),
            )

    def decide(self, values: Values, play: Play) -> None:
        self.reroll = values["tie"] == "reroll"

    def run(self, state: AnyState, play: Play) -> Step | None:
        source = state.quick.tie_rerolled_by
        play.say("They roll again." if self.reroll else "It is a draw.", source=source)
        return Contest(_afresh(self.first), _afresh(self.second)) if self.reroll else None


def _afresh(test: Test[Any]) -> Test[Any]:
    return structs.replace(test, throw=test.roll.pick_up())
