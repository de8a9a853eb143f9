"""The solver, against a slow and separate reckoning of the same game."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb

import pytest

from rulewright.errors import Refusal
from rulewright.lab.solver import Position, at_table, contender, solve
from tests.support.duels import Dueling

ANA = contender("Ana", 2, Will=1, Steel=1, Oratory=2, Intimidation=2)
GORM = contender("Gorm", 2, Will=2, Steel=1, Oratory=3, Intimidation=2)
LEARNING = ("Point", "Avoid", "Rebuttal")
ACTIONS = ("Avoid", "Dismiss", "Feint", "Incite", "Obfuscate", "Point", "Rebuttal")
STARTS = [
    ("clear", "clear"),
    *(p for c in ("dazed", "hesitating") for p in ((c, "clear"), ("clear", c))),
]


def rolled(dice, penalty):
    return [(max(n - penalty, 0), comb(dice, n) / 2**dice) for n in range(dice + 1)]


def steel_holds(ob):
    """One open-ended die: a run of 6s, and then a success."""
    return (1 / 6) ** (ob - 1) / 2


def does(mine, theirs, x, riposte, y):
    """The book's rules again (pp. 450-453): a hit, provocation, and whether it dazes."""
    guarded = {
        "Point": ("Avoid", "Obfuscate", "Rebuttal"),
        "Dismiss": ("Obfuscate", "Rebuttal"),
        "Feint": ("Feint", "Obfuscate"),
        "Incite": ("Avoid", "Incite", "Obfuscate"),
        "Obfuscate": ACTIONS,
    }
    net = max(x - y * (theirs in guarded.get(mine, ())), 0)
    hit = net * (mine in ("Point", "Dismiss"))
    hit += net * (mine == "Feint" and theirs in ("Feint", "Obfuscate", "Rebuttal"))
    lands = theirs in ("Point", "Dismiss") or (theirs == "Obfuscate" and x > y)
    return (
        hit + riposte * (mine == "Rebuttal" and lands),
        net * (mine == "Incite"),
        mine == "Obfuscate" and net > 0,
    )


class Reckoning:
    def __init__(self, solution):
        self.solution = solution
        self.volley, self.exits = cache(self._volley), cache(self._exits)

    def _faces(self, side, moves, at):
        mine, theirs, penalty = moves[side], moves[1 - side], at.carried[side] == "dazed"
        if mine == "Hesitate":
            return [(0, 0, 1)]
        dice = self.solution.sides[side].pools[mine].dice
        if mine == "Rebuttal" and theirs in ("Point", "Dismiss", "Obfuscate"):
            defense = self.solution.defense(side, theirs, at)
            halves = product(rolled(defense, penalty), rolled(dice - defense, penalty))
            return [(d, r, p * q) for (d, p), (r, q) in halves]
        dice += 2 * (mine == "Dismiss" or (mine, theirs) == ("Obfuscate", "Dismiss"))
        return [(n, 0, p) for n, p in rolled(dice, penalty)]

    def _fate(self, side, move, suffered, at, is_last):
        (hit, provoked, dazed), own = suffered, self.solution.sides[side]
        body, ob = max(at.bodies[side] - hit, 0), 10 - own.will + provoked - own.will
        if move == "Dismiss":
            return [(body, "open" if is_last else "hesitating", 1)]
        if provoked >= own.will:
            return [(body, "clear", steel_holds(ob)), (body, "hesitating", 1 - steel_holds(ob))]
        return [(body, "dazed" if dazed else "clear", 1)]

    def _volley(self, at, moves, is_last):
        moves = [
            "Hesitate" if c == "hesitating" else m for m, c in zip(moves, at.carried, strict=True)
        ]
        after = Counter()
        for (x, r, p), (y, s, q) in product(*(self._faces(n, moves, at) for n in (0, 1))):
            mine = self._fate(0, moves[0], does(moves[1], moves[0], y, s, x), at, is_last)
            theirs = self._fate(1, moves[1], does(moves[0], moves[1], x, r, y), at, is_last)
            for (a, c, u), (b, d, v) in product(mine, theirs):
                carried = ("clear", "clear") if c == d == "open" or not (a and b) else (c, d)
                after[Position((a, b), carried)] += p * q * u * v
        return after

    def _exits(self, at, mine, theirs):
        """Where the next exchange starts, or the duel stops."""
        if 0 in at.bodies or not (mine or "open" in at.carried):
            return {at: 1}
        if not mine:
            attack = self.solution.free_action(at.carried.index("clear"), at)
            helpless = tuple(c.replace("open", "hesitating") for c in at.carried)
            return self.volley(at._replace(carried=helpless), (attack, attack), False)
        exits = Counter()
        for later, p in self.volley(at, (mine[0], theirs[0]), len(mine) == 1).items():
            for end, q in self.exits(later, mine[1:], theirs[1:]).items():
                exits[end] += p * q
        return exits

    def worth(self, at, mine, theirs):
        """With a body of 2, a win is clean or owes a major compromise."""
        score = {0: 0, 1: 0.25, 2: 1}
        return sum(
            p
            * (
                score[end.bodies[0]] - score[end.bodies[1]]
                if 0 in end.bodies
                else self.solution.value(0, end)
            )
            for end, p in self.exits(at, mine, theirs).items()
        )


@pytest.fixture(scope="module")
def solution():
    return solve((ANA, GORM))


@pytest.fixture(scope="module")
def reckoning(solution):
    return Reckoning(solution)


@pytest.mark.parametrize("at", [*(Position((2, 2), c) for c in STARTS), Position((1, 2))], ids=str)
def test_every_script_has_the_worth_that_is_claimed_and_none_beats_the_equilibrium(
    solution, reckoning, at
):
    for side, sign in ((0, 1), (1, -1)):
        rival, claimed = solution.strategy(1 - side, at), solution.script_values(side, at)
        assert len(claimed) == (49 if at.carried[side] == "hesitating" else 343)
        for script, value in claimed.items():
            worth = sum(
                p * reckoning.worth(at, *(script, other)[::sign]) for other, p in rival.items()
            )
            assert abs(sign * worth - value) < 1e-6
        assert max(claimed.values()) == pytest.approx(solution.value(side, at), abs=1e-6)


def test_the_chance_of_each_ending(solution, reckoning):
    going, ends = {solution.opening: 1}, Counter()
    while sum(going.values()) > 1e-9:
        reached = Counter()
        for at, chance in going.items():
            for (mine, p), (theirs, q) in product(
                *(solution.strategy(n, at).items() for n in (0, 1))
            ):
                for end, r in reckoning.exits(at, mine, theirs).items():
                    (ends if 0 in end.bodies else reached)[end] += chance * p * q * r
        going = reached
    for end, chance in ends.items():
        assert solution.flow.endings[end.bodies] == pytest.approx(chance, abs=1e-6)
    assert solution.flow.wins(1) == pytest.approx(sum(p for e, p in ends.items() if e.bodies[1]))
    assert (solution.states, solution.exploitability < 1e-6) == (20, True)


def test_points_alone_by_hand():
    """A die each: a third of duels tie, and each side wins a third. Against 2 dice, 1 in 7."""
    one, two = (contender("A", 1, Will=1, Oratory=n) for n in (1, 2))
    assert solve((one, one), ["Point"]).flow.tie == pytest.approx(1 / 3)
    uneven = solve((one, two), ["Point"])
    assert (uneven.flow.wins(0), uneven.value()) == pytest.approx((1 / 7, 1 / 7 - 3 / 7))


@pytest.mark.parametrize("dice", [5, 7])
def test_a_learners_duel_is_certified_though_a_side_can_stall(dice):
    sides = contender("A", 3, Will=4, Oratory=dice), contender("B", 3, Will=4, Oratory=5)
    found = solve(sides, LEARNING)
    assert found.exploitability < 1e-6 and found.states == 9
    assert {move for script in found.script_values(0) for move in script} == {*LEARNING}
    if dice == 5:
        assert abs(found.value()) < 1e-6 and found.flow.stalemate > 0.1


def test_nobody_can_win_with_no_dice():
    mute = contender("A", 1, Will=1)
    found = solve((mute, mute), LEARNING)
    assert (found.value(), found.flow.stalemate) == (0, 1)


def test_a_ruling_reaches_the_solver():
    one, two = (contender("A", 1, Will=1, Oratory=n) for n in (1, 2))
    assert solve((one, two), ["Point"], {"duel-unopposed": "extra"}).flow.wins(0) == 0


def test_a_live_duel_becomes_sides_and_a_position(campaign):
    campaign_duel = Dueling(campaign)
    campaign.give("Ana", traits=["Quick-Witted"])
    campaign_duel.challenge(actions=LEARNING).set_bodies(Gorm=3)
    (ana, gorm), position = campaign.display.look().consult(at_table)
    assert position == Position((8, 3)) and (gorm.body, gorm.hesitation, ana.hesitation) == (
        8,
        6,
        5,
    )
    assert {action: pool.dice for action, pool in ana.pools.items()} == {
        "Avoid": 4,
        "Point": 4,
        "Rebuttal": 5,
    }


def test_limits_and_positions_that_cannot_be(solution):
    with pytest.raises(Refusal, match="from 1 to 30"):
        solve((ANA, contender("Gorm", 31, Will=4)))
    with pytest.raises(Refusal, match="from 0 to 16"):
        solve((ANA, contender("Gorm", 3, Will=4, Oratory=40)))
    with pytest.raises(Refusal, match="include Point or Dismiss"):
        solve((ANA, GORM), ["Avoid"])
    with pytest.raises(Refusal, match="never stands"):
        solution.strategy(0, Position((3, 1)))
