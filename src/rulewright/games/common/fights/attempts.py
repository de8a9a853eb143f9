"""Tests, calls and versus rolls that know whose sheet they come from.

They take the place of the common ones, so that wounds and boosts count, and points are earned.
"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct, structs

from rulewright.engine.fields import Field, Flag, Group, Option, Pick, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import GM, Actor, SeatId
from rulewright.engine.steps import Forecast, Progress, Prompt, Step
from rulewright.errors import Impossible
from rulewright.games.common.declaring import Declaration, ability_id, roller_field
from rulewright.games.common.fights.state import AnyArena
from rulewright.games.common.fights.testing import Sequel, SheetTest, throws_own
from rulewright.games.common.quick import RollT
from rulewright.games.common.rolls import DECLINE, Call, MakeTest
from rulewright.games.common.versus import Contest, Versus
from rulewright.names import fold, series


def sheet_roller(state: AnyArena, seat: SeatId, called_for: str = "") -> Group:
    group = roller_field(state, seat)
    pick, *rest, real_dice, faces = group.fields
    options = [
        Option(ability_id(c.id, each), f"{c.name}: {each.name}", each.name, str(each.rating))
        for c in (state.characters if seat == GM else state.characters_of(seat))
        for each in state.rollable(c)
    ]
    named = (o.value for o in options if called_for and fold(o.alias) == fold(called_for))
    pick = Pick(pick.name, pick.label, next(named, None), optional=True, options=options)
    return structs.replace(group, fields=[pick, *rest, *state.test_choices, real_dice, faces])


class Attempt(Struct, frozen=True):
    """The answers to `sheet_roller`. Numbers that are given outright are rolled as they stand."""

    declaration: Declaration
    character: str = ""

    @classmethod
    def read(cls, answers: Values, terms: Values, state: AnyArena, seat: SeatId) -> "Attempt":
        quick = state.quick
        by_hand = [quick.rating.name, "paired", *([quick.second.name] if quick.second else [])]
        if not answers["ability"] or any(answers.get(name) is not None for name in by_hand):
            return cls(Declaration.read(answers, terms, state, seat))
        owner, _, ability = answers["ability"].partition("/")
        character = state.character(owner)
        declared = state.declare(character, ability, quick.with_defaults(terms, answers))
        return cls(Declaration(seat, character.name, ability, declared, answers), owner)

    def test(self, state: AnyArena, play: Play, *, secret: bool = False) -> SheetTest[Any]:
        plain, answers = self.declaration.test(play, secret=secret), self.declaration.answers
        plain.real_dice |= throws_own(plain.seat, state)
        choices = {field.name: answers[field.name] for field in state.test_choices}
        return SheetTest(**structs.asdict(plain), character=self.character, choices=choices)


def _testing(test: SheetTest[Any], sequel: Sequel | None, state: AnyArena, play: Play) -> Step:
    if test.awaits_dice:
        what = f"{state.name_of(test.seat)} rolls" if test.secret else f"{test.heading()},"
        play.say(f"{what} with real dice.")
    return state.testing(test, sequel)


def _with_sheets(fields: Sequence[Field], state: AnyArena, actor: Actor) -> list[Field]:
    return [sheet_roller(state, actor.seat) if f.name == "roller" else f for f in fields]


class TestFromSheet(MakeTest, frozen=True):
    type: ClassVar = "test"

    action: bool

    @classmethod
    def fields(cls, state: Any, actor: Actor) -> Sequence[Field]:
        action = Flag("action", "It takes an Action in the fight")
        return [*_with_sheets(super().fields(state, actor), state, actor), action]

    def attempt(self, state: AnyArena, actor: Actor) -> Attempt:
        return Attempt.read(self.roller, self.terms, state, actor.seat)

    def forecast(self, state: Any, actor: Actor) -> Forecast:
        return self.attempt(state, actor).declaration.forecast()

    def pay(self, fighter: Any, test: SheetTest[Any], state: Any, play: Play) -> Sequel | None:
        """Take the Action, and say what follows the test."""
        raise NotImplementedError

    def paid(self, state: AnyArena, play: Play) -> tuple[SheetTest[Any], Sequel | None]:
        test = self.attempt(state, play.actor).test(state, play, secret=self.secret)
        if not self.action:
            return test, None
        if not (fighter := state.fighter(test.character)):
            raise Impossible(f"{test.roller} is in no fight, so has no Actions to spend.")
        return test, self.pay(fighter, test, state, play)

    def run(self, state: Any, play: Play) -> None:
        play.begin(_testing(*self.paid(state, play), state, play))


class Asked(Step, Generic[RollT]):
    """A seat is asked what it rolls, by the GM or by an opponent."""

    seat: SeatId
    request: str
    terms: dict[str, int | bool]
    ability: str = ""
    secret: bool = False
    against: SheetTest[RollT] | None = None
    answered: bool = False
    test: SheetTest[RollT] | None = None

    def progress(self, state: AnyArena, viewer: Actor) -> Progress:
        return Progress(self.request)

    def prompts(self, state: AnyArena) -> Iterator[Prompt]:
        def attempt(values: Values) -> Attempt:
            return Attempt.read(values["roller"], self.terms, state, self.seat)

        def take(values: Values, play: Play) -> None:
            self.answered = True
            if not values["decline"]:
                self.test = attempt(values).test(state, play, secret=self.secret)

        if not self.answered:
            yield Prompt(
                path="oppose" if self.against else "call",
                seat=self.seat,
                question=f"{self.request}." + " What do you roll?" * bool(self.against),
                fields=[sheet_roller(state, self.seat, self.ability), DECLINE],
                take=take,
                default="no roll is made",
                take_default=lambda play: take({"decline": True}, play),
                button="Roll",
                forecast=lambda values: attempt(values).declaration.forecast(self.against),
            )

    def run(self, state: AnyArena, play: Play) -> Step | None:
        if not self.test:
            play.say(f"{state.name_of(self.seat)} does not roll.")
            return None
        if not self.against:
            return _testing(self.test, None, state, play)
        if self.against.awaits_dice or self.test.awaits_dice:
            play.say(f"{self.test.heading(opposed=True)}, versus {self.against.roller}.")
        return Opposing(self.against, self.test)


class Opposing(Contest[RollT], Generic[RollT]):
    first: SheetTest[RollT]
    second: SheetTest[RollT]

    def run(self, state: Any, play: Play) -> None:
        first, second = self.first, self.second
        play.throw(first.throw, second.throw, by=[first.seat, second.seat])
        result = first.roll.versus(second.roll).judge(first.throw, second.throw)
        first.conclude(result.first, state, play, result.outcome)
        second.conclude(result.second, state, play, result.swapped.outcome)


class CallFromSheet(Call, frozen=True):
    type: ClassVar = "call"

    def run(self, state: Any, play: Play) -> None:
        asides = [", for the GM’s eyes only" * self.secret, self.stakes and f" ({self.stakes})"]
        wanted = f"{self.ability or 'a roll'} against {state.quick.describe(self.terms)}"
        wanted += "".join(filter(None, asides))
        play.say(f"{play.who} calls on {series(map(state.name_of, self.seats))} for {wanted}.")
        for seat in self.seats:
            request = f"The GM calls for {wanted}"
            play.begin(Asked(seat, request, self.terms, self.ability or "", self.secret))


class VersusFromSheet(Versus, frozen=True):
    type: ClassVar = "versus"

    @classmethod
    def fields(cls, state: Any, actor: Actor) -> Sequence[Field]:
        return _with_sheets(super().fields(state, actor), state, actor)

    def forecast(self, state: Any, actor: Actor) -> Forecast:
        declared = Attempt.read(self.roller, self.terms, state, actor.seat).declaration.declared
        unopposed = structs.replace(declared.roll.odds(), passes_from=None)
        roll = declared.roll.describe(opposed=True)
        return Forecast(roll, unopposed, declared.pool, declared.breaches)

    def run(self, state: Any, play: Play) -> None:
        test = Attempt.read(self.roller, self.terms, state, play.actor.seat).test(state, play)
        request = f"{test.heading(opposed=True)}, versus {state.name_of(self.opponent)}"
        request += f" ({self.stakes})" if self.stakes else ""
        play.say(f"{request}.")
        play.begin(Asked(self.opponent, request, self.terms, against=test))
