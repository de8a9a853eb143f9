"""One volley away from any table, for those who play on paper."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rulewright.engine.rulings import Chosen
from rulewright.errors import Refusal
from rulewright.games.burning_empires.duel.actions import ACTIONS, Move
from rulewright.games.burning_empires.duel.explaining import in_words
from rulewright.games.burning_empires.duel.pairings import (
    Effect,
    Played,
    effect,
    is_rolled,
    is_versus,
)
from rulewright.names import find

MOVES: dict[str, Move] = {
    **{each: each for each in ACTIONS},
    "Avoid the Topic": "Avoid",
    "Hesitate": "Hesitate",
}
NAMES = ("First", "Second")


class Resolved(Struct, frozen=True):
    action: Move
    explanation: str
    source: str
    loses: int | None = None  # off its own body
    suffers: str = ""


class Resolution(Struct, frozen=True):
    test: Literal["versus", "independent"]
    sides: list[Resolved]
    remarks: list[str]

    def __str__(self) -> str:
        first, second = (
            f"{name}’s {each.action}" for name, each in zip(NAMES, self.sides, strict=True)
        )
        lines = [f"{first} against {second}: {self.test}."]
        lines += [f"{each.explanation} ({each.source})" for each in self.sides]
        for name, each in zip(NAMES, self.sides, strict=True):
            lines += [f"{name} loses {each.loses}{each.suffers and ', and '}{each.suffers}."] * (
                each.loses is not None
            )
        return "\n".join([*lines, *self.remarks])


def explain(
    first: str,
    second: str,
    rolled: Sequence[int] = (),
    against: Sequence[int] = (),
    rulings: Chosen | None = None,
) -> Resolution:
    """With successes it gives the result too. A Rebuttal's are defense, then riposte."""
    chosen, given = rulings or {}, (rolled, against)
    moves = [find(name, MOVES, "action") for name in (first, second)]
    pairs = [(moves[n], moves[1 - n], given[n]) for n in (0, 1)]
    remarks = [each for pair in pairs for each in _checked(*pair, chosen)] if any(given) else []
    played = [Played(move, *successes[:2]) for move, _, successes in pairs]
    sides = []
    for n, (mine, theirs, _) in enumerate(pairs):
        said, done = (
            in_words(mine, theirs, NAMES[n], NAMES[1 - n], chosen),
            effect(played[1 - n], played[n], chosen),
        )
        sides.append(
            Resolved(
                mine, said.value, said.detail, done.hit if any(given) else None, _suffers(done)
            )
        )
    return Resolution("versus" if is_versus(*moves) else "independent", sides, remarks)


def _checked(mine: Move, theirs: Move, successes: Sequence[int], rulings: Chosen) -> Iterator[str]:
    if not is_rolled(mine, theirs, rulings):
        yield from [f"{mine} is not rolled, so its successes are ignored."] * bool(successes)
    elif mine == "Rebuttal" and len(successes) != 2:
        raise Refusal("Rebuttal takes two numbers of successes: defense, then riposte.")
    elif mine != "Rebuttal" and len(successes) != 1:
        raise Refusal(f"{mine} is rolled here, and takes one number of successes.")


def _suffers(done: Effect) -> str:
    if done.provokes:
        return f"tests Steel with a Will of {done.provokes} or less, at +1 Ob for each point less"
    return "is at +1 Ob in the next volley" * done.dazes
