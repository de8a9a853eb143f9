"""Changing an earlier act, and running those since again with the faces that they had.

This is the one place where old commands meet the rules a second time, and only when someone asks.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct, structs

from rulewright.dice import seeded
from rulewright.engine import referee
from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Number, by_field, leaves
from rulewright.engine.narration import Line
from rulewright.engine.play import Play
from rulewright.engine.referee import Body
from rulewright.engine.sealed import unopened
from rulewright.engine.seats import GM, Actor
from rulewright.engine.state import State
from rulewright.engine.waiting import Answer, askings
from rulewright.errors import Breach, Forbidden, Refusal, Stale
from rulewright.games.common.state import AnyState
from rulewright.names import fold, series
from rulewright.tables.history import Correction, Entry, History, Recorded
from rulewright.tables.keeping import TablePlay
from rulewright.tables.tape import Landed, Tape
from rulewright.tables.undo import BEYOND_UNDO, SECRET_IS_OUT, beyond_undo, taken_back

FURTHEST_BACK = 300  # entries
ENTRY = Number("entry", "Entry", hint="Its number in the log.", low=1, high=10**12)


class Rerun(Struct, frozen=True):
    """An act that comes out otherwise."""

    number: int
    lines: list[Line]


class Consequences(Struct):
    changed: list[Rerun] = []
    needless: list[int] = []  # answers to what is no longer asked
    misfit: str = ""  # why the first of the dropped no longer fits
    dropped: list[int] = []
    unforeseen: list[int] = []  # in a preview, those that hang on a new die

    def remarks(self) -> list[str]:
        said = [f"No longer needed: {_entries(self.needless)}."] if self.needless else []
        if self.dropped:
            first = f"Entry {self.dropped[0]} no longer fits. {self.misfit}"
            said.append(f"{first} Dropped, to be played again: {_entries(self.dropped)}.")
        if self.unforeseen:
            hangs = "hangs on a die that has yet to be thrown"
            said.append(f"From entry {self.unforeseen[0]} on, the outcome {hangs}.")
        return said or ["Nothing comes out differently."] * (not self.changed)

    def __str__(self) -> str:
        changed = (f"Entry {each.number}: {line}" for each in self.changed for line in each.lines)
        return "\n".join([*changed, *self.remarks()])


def _entries(numbers: Sequence[int]) -> str:
    return f"{'entries' if len(numbers) > 1 else 'entry'} {series(map(str, numbers))}"


class _Unforeseen(Exception):
    """A preview has come to a die that has not been thrown."""


@dataclass
class _Act:
    recorded: Recorded
    then: State[Any]  # of which only the parts that are beyond undo are filled
    body: dict[str, object] = field(default_factory=dict)
    thrown: list[Landed] = field(default_factory=list)


class Replay:
    """Winds `play.state` back to before an entry, and then forward."""

    def __init__(self, number: int, play: TablePlay, *, previewing: bool = False) -> None:
        self.play, self.previewing = play, previewing
        self.target = _correctable(play.history.numbered(ENTRY.read(number)), play)
        self.now = structs.replace(play.state)
        self.acts = self._wind_back()
        first = self.acts[0].recorded.entry.number
        if any(seat != GM and secret.entry >= first for seat, secret in unopened(self.now)):
            # Whether it still fitted would tell the GM something about it.
            raise Forbidden("A player has sealed a choice since then. Wait until it is revealed.")
        self.consequences = Consequences()
        self.correction = Correction(entry=number, changes={})

    def _wind_back(self) -> list[_Act]:
        """Past any entry that a standing correction changed, since that has to be run again too."""
        play, first, acts, earlier = self.play, self.target.number, [], []
        for recorded in play.history.newest_first(play.number):
            entry = recorded.entry
            if entry.number < first:
                break
            way_back, is_undone = play.history.delta(entry.number), recorded.status == "undone"
            if way_back := beyond_undo(way_back) if is_undone else way_back:
                play.state.become(taken_back(play.state, way_back))
            if is_undone:
                continue
            if play.state.packs != self.now.packs:
                raise Stale("A correction cannot reach back past a change of house packs.")
            if entry.correction:
                first = min(first, entry.correction.entry)
                earlier.append(entry.correction)
            elif recorded.status == "permanent" and not entry.permanent:
                raise Stale("A correction cannot reach back past an update of Rulewright.")
            elif not entry.permanent:
                then = type(play.state)(**{key: getattr(play.state, key) for key in BEYOND_UNDO})
                acts.append(_Act(recorded, then, dict(entry.command), list(entry.thrown)))
        by_number = {act.recorded.entry.number: act for act in reversed(acts)}
        for correction in reversed(earlier):
            for number in by_number.keys() & {correction.entry}:
                by_number[number].body |= correction.changes
            for number in by_number.keys() & correction.thrown.keys():
                by_number[number].thrown += correction.thrown[number]
            for number in correction.dropped:
                by_number.pop(number, None)
        if self.target.number not in by_number:
            raise Stale(f"Entry {self.target.number} was dropped by an earlier correction.")
        return list(by_number.values())

    def fields(self) -> tuple[list[Field], Body]:
        """Those of the entry's command as it was then, and what was sent for them."""
        while (act := self.acts[0]).recorded.entry.number != self.target.number:
            if not self._run(self.acts.pop(0)):
                raise Stale(f"An earlier act cannot be run again. {self.consequences.misfit}")
        self._seat_as_then(act)
        state, actor = self.play.state, self.target.actor
        command = referee.read(self._as_asked_now(act.body), self.play.commands, state, actor)
        own = command.asking.prompt.fields if isinstance(command, Answer) else None
        return leaves(command.fields(state, actor) if own is None else own), act.body

    def forward(self, changes: Mapping[str, object]) -> Consequences:
        fields, sent = self.fields()
        named = by_field(fields, changes)
        kept = {key: value for key, value in sent.items() if key not in _keys(sent, named, fields)}
        self.correction.changes = dict.fromkeys(sent.keys() - kept.keys()) | named
        self.acts[0].body = kept | named
        for at, act in enumerate(self.acts):
            rest = [each.recorded.entry.number for each in self.acts[at:]]
            try:
                if not self._run(act, must=at == 0):
                    self.consequences.dropped = rest
                    break
            except _Unforeseen:
                self.consequences.unforeseen = rest
                break
        for key in BEYOND_UNDO:
            setattr(self.play.state, key, getattr(self.now, key))
        return self.consequences

    def _seat_as_then(self, act: _Act) -> None:
        for key in BEYOND_UNDO:
            setattr(self.play.state, key, getattr(act.then, key))

    def _as_asked_now(self, body: Body) -> Body:
        """A prompt's id follows its wording, which the correction may have changed."""
        body = {key: value for key, value in body.items() if value is not None}
        place = str(body.get("prompt", "")).partition("@")[0]
        found = (asking.id for asking in askings(self.play.state) if asking.place == place)
        return {**body, "prompt": next(found, place)} if place else body

    def _run(self, act: _Act, *, must: bool = False) -> bool:
        """Says whether it still fits. The corrected act itself `must`."""
        entry, outer = act.recorded.entry, self.play
        self._seat_as_then(act)
        stored = msgspec.json.encode(outer.state)
        try:
            try:
                again = self._perform(act, referee.perform)
            except Breach as breach:
                if not referee.wants_appeal(act.body, entry.actor):
                    raise
                outer.state.become(msgspec.json.decode(stored, type=type(outer.state)))
                again = self._perform(act, partial(_appeal, breach))
        except Refusal as refusal:
            if must:
                raise
            outer.state.become(msgspec.json.decode(stored, type=type(outer.state)))
            is_answer = act.body.get("type") == Answer.type and isinstance(refusal, Stale)
            if is_answer and not (entry.threw or entry.revealed or entry.sealed):
                self.consequences.needless.append(entry.number)
                return True
            self.consequences.misfit = str(refusal) * _is_open(entry)
            return False
        self._note(entry, again)
        return True

    def _perform(self, act: _Act, perform: Callable[[Body, Play], None]) -> TablePlay:
        entry, outer = act.recorded.entry, self.play
        tape = Tape(seeded(0) if self.previewing else outer.dice.source, act.thrown)
        again = replace(outer, actor=entry.actor, number=entry.number, time=entry.time, dice=tape)
        again.lines, again.breaches, again.revealed, again._ids = [], [], [], 0
        perform(self._as_asked_now(act.body), again)
        # First, since the dice that follow a reveal would tell what was revealed.
        if Counter(again.revealed) - Counter(entry.revealed) or entry.sealed > again.sealed:
            raise Forbidden("It would now open a sealed choice.")
        if tape.has_surplus and not outer.actor.is_gm:  # or it would be a way to roll again
            raise Forbidden("That would set a die aside, which only the GM may do.")
        if self.previewing and tape.fresh:  # stand-ins, so as to learn whether it is refused
            raise _Unforeseen
        if {seat.id for seat in again.state.seats} - {seat.id for seat in self.now.seats}:
            raise Stale("A correction cannot add a seat. Send that act afresh.")
        return again

    def _note(self, entry: Entry, again: TablePlay) -> None:
        if fresh := again.dice.fresh:
            self.correction.thrown[entry.number] = fresh
        if again.lines != entry.lines:
            self.consequences.changed.append(Rerun(entry.number, again.lines))


def _appeal(breach: Breach, body: Body, play: Play) -> None:
    referee.appeal(body, breach, play)


def _keys(sent: Body, named: Mapping[str, object], fields: Sequence[Field]) -> set[str]:
    """The keys, however they were spelt, that were sent for these fields."""
    spellings = {fold(each) for f in fields if f.name in named for each in (f.name, *f.aliases)}
    return {key for key in sent if fold(key) in spellings}


def _is_open(entry: Entry) -> bool:
    return not entry.sealed and all(line.reaches(GM) for line in entry.lines)


def amendable(
    own: Recorded | None, history: History, commands: Sequence[type[Command]]
) -> int | None:
    """Given a seat's latest act, the number of the roll that it may still amend, if any."""
    if own is None:
        return None
    entry = own.entry
    roll = history.numbered(entry.correction.entry).entry if entry.correction else entry
    kinds = [fold(command.type) for command in commands if command.amendable]
    if not roll.threw or roll.actor.seat != entry.actor.seat:
        return None
    is_open = fold(str(roll.command.get("type"))) in kinds
    return roll.number if is_open and (history.last_change() or 0) <= entry.number else None


def _correctable(recorded: Recorded, play: TablePlay) -> Entry:
    entry, history = recorded.entry, play.history
    own = history.latest_standing(play.actor.seat)
    if not play.actor.is_gm and entry.number != amendable(own, history, play.commands):
        raise Forbidden("Only the GM may correct that. You can amend a test until you act again.")
    if recorded.status in ("undone", "permanent") or entry.correction:
        raise Stale(f"Entry {entry.number} is no act of play that stands.")
    if not _is_open(entry):
        raise Forbidden(f"Entry {entry.number} holds a secret, and cannot be corrected.")
    if play.number - entry.number > FURTHEST_BACK:
        raise Refusal(f"A correction reaches {FURTHEST_BACK} entries back. Set values by hand.")
    return entry


def preview(number: int, changes: Mapping[str, object], play: TablePlay) -> Consequences:
    """It throws nothing, and shows only the lines that would reach whoever asks."""
    try:
        found = Replay(number, play, previewing=True).forward(changes)
    except _Unforeseen:
        return Consequences(unforeseen=[number])
    seat = play.actor.seat
    heard = [
        Rerun(r.number, [each for each in r.lines if each.reaches(seat)]) for r in found.changed
    ]
    return structs.replace(found, changed=[each for each in heard if each.lines])


class Correct(Command, frozen=True):
    """Its other keys are the fields to change, of the command that made the entry."""

    title: ClassVar = "Correct an earlier act"

    entry: int
    changes: dict[str, object]

    @classmethod
    def fields(cls, state: AnyState, actor: Actor) -> Sequence[Field]:
        return [ENTRY]

    @classmethod
    def read(cls, given: Mapping[str, object], state: AnyState, actor: Actor) -> Self:
        changes = dict(given)
        return cls(ENTRY.read(changes.pop(ENTRY.name, None)), changes)

    def run(self, state: AnyState, play: Play) -> None:
        assert isinstance(play, TablePlay)
        replay = Replay(self.entry, play)
        found = replay.forward(self.changes)
        if not (found.changed or found.dropped or found.needless) and state == replay.now:
            raise Stale("That would change nothing.")
        done = "corrects entry {}" if play.actor.is_gm else "amends entry {}, after the throw"
        play.say(f"{play.who} {done.format(self.entry)}. No die is thrown again.")
        for rerun in found.changed:
            audiences = [line.audience for line in rerun.lines]
            to = None if None in audiences else {seat for each in audiences for seat in each or ()}
            play.say(f"Entry {rerun.number} now reads:", to=to and sorted(to))
            for line in rerun.lines:
                play.say(
                    line.text,
                    to=line.audience,
                    source=line.source,
                    speaker=line.speaker,
                    rolled=line.rolled,
                )
        for remark in found.remarks():
            play.say(remark)
        self._keep(replay, play)

    def _keep(self, replay: Replay, play: TablePlay) -> None:
        found, correction = replay.consequences, replay.correction
        correction.dropped = found.needless + found.dropped
        touched = [*(each.number for each in found.changed), *correction.dropped]
        recorded = [play.history.numbered(number) for number in touched]
        correction.marked = [each.entry.number for each in recorded if each.status == "standing"]
        play.history.mark("corrected", *correction.marked)
        play.correction = correction
        seen = [
            s
            for each in recorded
            if each.entry.number in found.dropped
            for s in each.entry.revealed
        ]
        if seen:
            play.state.exposed = play.state.exposed | dict.fromkeys(seen, play.number)
            play.say(SECRET_IS_OUT)
