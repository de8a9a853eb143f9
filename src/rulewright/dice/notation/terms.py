"""The parts of a dice expression. Each gives its total for a throw, and its odds."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from rulewright.dice.die import Pool
from rulewright.dice.distribution import Distribution
from rulewright.dice.odds import scores_of
from rulewright.dice.throw import Handful
from rulewright.errors import Refusal

MOST_OUTCOMES = 200_000
LARGEST_TOTAL = 10**15  # which JSON readers still hold exactly

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Budget:
    """Stops a sum before it starts. The unit is about one multiplication inside NumPy."""

    def __init__(self) -> None:
        self.left = 10**9

    def spend(self, work: int, outcomes: int) -> None:
        self.left -= work + 50 * outcomes
        if self.left < 0 or outcomes > MOST_OUTCOMES:
            raise Refusal(
                "The exact odds of that roll would cost too much to work out."
                " Try fewer dice, fewer sides or smaller multipliers."
            )


class Term(Struct, frozen=True):
    def dice(self) -> Iterator["Dice"]:
        """Left to right, which is also the order of a throw's handfuls."""
        return iter(())

    def total(self, handfuls: Iterator[Handful]) -> int:
        raise NotImplementedError

    def odds(self, budget: Budget) -> Distribution:
        raise NotImplementedError

    def size(self) -> int:
        """A bound on the magnitude of the total, but for a freak run of explosions."""
        raise NotImplementedError


class Constant(Term, frozen=True):
    value: int

    def total(self, handfuls: Iterator[Handful]) -> int:
        return self.value

    def odds(self, budget: Budget) -> Distribution:
        return Distribution.certain(self.value)

    def size(self) -> int:
        return self.value


class Dice(Term, frozen=True):
    pool: Pool
    keep: int
    highest: bool = True

    def dice(self) -> Iterator["Dice"]:
        yield self

    def dropped(self, scores: list[int]) -> list[int]:
        return sorted(range(len(scores)), key=scores.__getitem__, reverse=self.highest)[self.keep :]

    def total(self, handfuls: Iterator[Handful]) -> int:
        scores = next(handfuls).scores
        if self.keep < len(scores):
            scores = sorted(scores, reverse=self.highest)[: self.keep]
        return sum(scores)

    def odds(self, budget: Budget) -> Distribution:
        die, count, keep = self.pool.die, self.pool.count, self.keep
        budget.spend(2000 * die.sides * (1 + len(die.again)), 0)
        if keep == count:
            width = (count + 10 * bool(die.again)) * max(die.scores)
            budget.spend(width**2 // 2 + 60 * count**2, width)
            return scores_of(die, count)
        one = scores_of(die, 1)
        width = len(one.weights)
        cells = (keep + 1) * keep * width
        budget.spend(
            width * (20_000 + cells * (10 + keep // 4)) + keep**2 * (10_000 + 20 * count), 0
        )
        return one.highest_of(count, keep) if self.highest else -(-one).highest_of(count, keep)

    def size(self) -> int:
        return self.keep * self.pool.die.sides * (50 if self.pool.die.again else 1)


class Operation(Term, frozen=True):
    left: Term
    sign: str
    right: Term

    def __post_init__(self) -> None:
        # Checked before any die is thrown: a refusal that depended on the faces would be a reroll.
        if self.sign == "/" and not (isinstance(self.right, Constant) and self.right.value):
            raise Refusal("A roll can be divided only by a plain number, other than 0.")
        if self.size() > LARGEST_TOTAL:
            raise Refusal(f"That total could pass the limit of {LARGEST_TOTAL:,}.")

    def dice(self) -> Iterator[Dice]:
        yield from self.left.dice()
        yield from self.right.dice()

    def total(self, handfuls: Iterator[Handful]) -> int:
        return int(OPERATORS[self.sign](self.left.total(handfuls), self.right.total(handfuls)))

    def odds(self, budget: Budget) -> Distribution:
        left, right = self.left.odds(budget), self.right.odds(budget)
        pairs = len(left.weights) * len(right.weights)
        apply = OPERATORS[self.sign]
        if self.sign in "+-":
            budget.spend(pairs, len(left.weights) + len(right.weights))
            return left + right if self.sign == "+" else left - right
        ends = [
            apply(a, b) for a in (left.lowest, left.highest) for b in (right.lowest, right.highest)
        ]
        budget.spend(200 * pairs, max(ends) - min(ends))
        return left.combine(right, apply)

    def size(self) -> int:
        left, right = self.left.size(), self.right.size()
        return left * right if self.sign == "*" else left if self.sign == "/" else left + right
