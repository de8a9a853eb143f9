"""Open prompts, and the commands that settle them. Nobody can stall a table."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Flag, Option, Pick, Text, Values, read_all
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.state import State
from rulewright.engine.steps import Forecast, Procedure, Prompt
from rulewright.errors import Forbidden, Refusal, Stale
from rulewright.names import series


class Asking(Struct, frozen=True):
    """A prompt as it stands now."""

    procedure: Procedure[Any]
    prompt: Prompt

    @property
    def place(self) -> str:
        return f"{self.procedure.id}/{self.prompt.path}"

    @property
    def id(self) -> str:
        """Changes with the question, as after an undo, but not with other people's answers."""
        asked = msgspec.json.encode([self.procedure.since, self.prompt.question])
        return f"{self.place}@{zlib.crc32(asked):08x}"


def askings(state: State[Any]) -> Iterator[Asking]:
    for procedure in state.procedures:
        for prompt in procedure.step.prompts(state):
            yield Asking(procedure, prompt)


def advance(state: State[Any], play: Play) -> None:
    """Run every step that waits for nobody, oldest first."""
    settled = None  # which is known to be waiting, and whose prompts are dear to work out again
    while settled := next(
        (p for p in state.procedures if p is not settled and not _blocker(p, state)), None
    ):
        _settle(settled, state, play)


def apply_defaults(state: State[Any], play: Play, is_due: Callable[[Procedure[Any]], bool]) -> None:
    """One default at a time, oldest first, because each can change what is asked next."""
    while due := next(filter(is_due, state.procedures), None):
        if (prompt := _blocker(due, state)) and prompt.take_default:
            waited_for = prompt.whom or state.name_of(prompt.seat)
            play.say(f"{play.who} stops waiting for {waited_for}: {prompt.default}.")
            prompt.take_default(play)
        _settle(due, state, play)


def move_on(state: State[Any], play: Play, seat: SeatId | None) -> None:
    """Settle one seat's tacit prompts, or everyone's."""

    def is_due(prompt: Prompt) -> bool:
        return prompt.tacit and seat in (None, prompt.seat)

    while due := next((a.prompt for a in askings(state) if is_due(a.prompt)), None):
        assert due.take_default
        due.take_default(play)
        advance(state, play)


def _settle(procedure: Procedure[Any], state: State[Any], play: Play) -> None:
    while not _blocker(procedure, state):
        step = procedure.step.run(state, play)
        if step is None:
            state.procedures.remove(procedure)
            return
        procedure.step, procedure.since = step, play.number


def _blocker(procedure: Procedure[Any], state: State[Any]) -> Prompt | None:
    return next((prompt for prompt in procedure.step.prompts(state) if prompt.blocks), None)


class Answer(Command, frozen=True):
    """Its other keys are the fields of the prompt."""

    title: ClassVar = "Answer a prompt"

    asking: Asking
    values: Values | None  # None takes the default

    @classmethod
    def fields(cls, state: State[Any], actor: Actor) -> Sequence[Field]:
        return [
            Text("prompt", "Prompt", optional=True, hint="Its id. Leave it out if you have one."),
            Flag("stand_in", "Answer for another seat", hint="For the GM. The log says so."),
            Flag("take_default", "Do what a deadline would"),
        ]

    @classmethod
    def read(cls, given: Mapping[str, object], state: State[Any], actor: Actor) -> Self:
        rest = dict(given)
        own = (f.read(rest.pop(f.name, None)) for f in cls.fields(state, actor))
        prompt_id, stand_in, take_default = own
        asking = named(prompt_id, state) if prompt_id else _only(state, actor)
        if asking.prompt.seat != actor.seat and not (actor.is_gm and stand_in):
            how = " To answer in their place, send stand_in." * actor.is_gm
            raise Forbidden(f"That is for {state.name_of(asking.prompt.seat)} to answer.{how}")
        if take_default and asking.prompt.blocks and not rest:
            return cls(asking, None)
        return cls(asking, read_all(asking.prompt.fields, rest))

    def forecast(self, state: State[Any], actor: Actor) -> Forecast | None:
        forecast = self.asking.prompt.forecast
        return forecast(self.values) if forecast and self.values is not None else None

    def run(self, state: State[Any], play: Play) -> None:
        prompt = self.asking.prompt
        if prompt.seat != play.actor.seat:
            play.say(f"{play.who} stands in for {prompt.whom or state.name_of(prompt.seat)}.")
        if self.values is not None:
            prompt.take(self.values, play)
        elif prompt.take_default:
            play.say(f"{prompt.whom or state.name_of(prompt.seat)}: {prompt.default}.")
            prompt.take_default(play)


def named(prompt_id: str, state: State[Any]) -> Asking:
    for asking in askings(state):
        if asking.id == prompt_id:
            return asking
        if asking.place == prompt_id.partition("@")[0]:
            raise Stale("That question has changed since it was put to you. Look at it again.")
    raise Stale("That question is no longer open: it was answered, called off or undone.")


def _only(state: State[Any], actor: Actor) -> Asking:
    own = [asking for asking in askings(state) if asking.prompt.seat == actor.seat]
    own = [asking for asking in own if asking.prompt.blocks] or own
    if not own:
        raise Stale(f"Nothing is waiting for {state.name_of(actor.seat)}.")
    if len(own) > 1:
        raise Refusal(f"Say which prompt: {series([asking.id for asking in own], 'or')}.")
    return own[0]


def _procedure_options(
    procedures: list[Procedure[Any]], state: State[Any], by: Actor
) -> list[Option]:
    return [Option(p.id, p.step.progress(state, by).title) for p in procedures]


class Deadline(Command, frozen=True):
    title: ClassVar = "Stop waiting"
    gm_only: ClassVar = True

    procedure: str | None

    @classmethod
    def barred(cls, state: State[Any], actor: Actor) -> str:
        return "" if state.procedures else "Nobody is being waited for."

    @classmethod
    def fields(cls, state: State[Any], actor: Actor) -> Sequence[Field]:
        options = _procedure_options(state.procedures, state, actor)
        return [Pick("procedure", "What", optional=True, hint="All, if left out.", options=options)]

    def run(self, state: State[Any], play: Play) -> None:
        def is_due(procedure: Procedure[Any]) -> bool:
            """One procedure is only moved on a step. A deadline for all sees them to their end."""
            this_step = procedure.id == self.procedure and procedure.since < play.number
            return this_step or self.procedure is None

        apply_defaults(state, play, is_due)


class CallOff(Command, frozen=True):
    title: ClassVar = "Call off"

    procedure: str

    @staticmethod
    def open_to(state: State[Any], actor: Actor) -> list[Procedure[Any]]:
        return [p for p in state.procedures if p.yields_to(actor)]

    @classmethod
    def barred(cls, state: State[Any], actor: Actor) -> str:
        return "" if cls.open_to(state, actor) else "Nothing that you began is still open."

    @classmethod
    def fields(cls, state: State[Any], actor: Actor) -> Sequence[Field]:
        options = _procedure_options(cls.open_to(state, actor), state, actor)
        return [Pick("procedure", "What", options=options)]

    def run(self, state: State[Any], play: Play) -> None:
        procedure = next(p for p in state.procedures if p.id == self.procedure)
        state.procedures.remove(procedure)
        play.say(f"{play.who} calls it off: {procedure.step.progress(state, play.actor).title}")
        procedure.step.abandon(state, play)
