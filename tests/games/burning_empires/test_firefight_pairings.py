from itertools import product

import pytest

from rulewright.errors import Refusal
from rulewright.games.burning_empires.firefight.actions import ACTIONS
from rulewright.games.burning_empires.firefight.pairings import explain
from rulewright.games.burning_empires.firefight.printing import script_sheet
from rulewright.sheets.formats import FORMATS


def test_all_81_pairings_are_explained_and_36_are_versus():  # p. 494
    pairings = {pair: explain(*pair) for pair in product(ACTIONS, ACTIONS)}
    assert [each.test for each in pairings.values()].count("versus") == 36
    for (first, second), each in pairings.items():
        assert each.test == pairings[second, first].test
        assert first in each.explanation and second in each.explanation
        assert all(side.ob for side in each.sides) == (each.test == "independent")
    assert explain("observe", "suppressive-fire", indirect=True).test == "versus"
    with pytest.raises(Refusal, match="for each action"):
        explain("flank", "observe", [3])


@pytest.mark.parametrize(
    ("action", "independent"),
    [
        ("Flank", {"Take Cover": 1, "Direct Fire": 2, "Rally": 3}),  # p. 486
        ("Withdraw", {"Withdraw": 1, "Take Cover": 2, "Rally": 3, "Direct Fire": 4}),  # p. 493
        ("Take Cover", dict.fromkeys(ACTIONS[3:], 1)),  # p. 494
    ],
)
def test_the_rows_that_the_prose_gives_in_full(action, independent):
    obs = {other: explain(action, other).sides[0].ob for other in ACTIONS}
    assert {other: ob for other, ob in obs.items() if ob} == independent


@pytest.mark.parametrize(
    ("first", "second", "obs"),
    [
        ("Advance", "Observe", [None, None]),  # p. 483
        ("Close Combat", "Close Combat", [None, None]),  # p. 484
        ("Suppressive Fire", "Observe", [1, 2]),  # p. 490
        ("Observe", "Direct Fire", [2, 2]),  # p. 511
        ("Direct Fire", "Direct Fire", [2, 2]),
    ],
)
def test_the_pairings_of_the_examples(first, second, obs):
    assert [side.ob for side in explain(first, second).sides] == obs


@pytest.mark.parametrize(
    ("first", "second", "successes", "losses", "extras"),
    [
        ("Close Combat", "Close Combat", (2, 3), [1, 0], [0, 0]),  # p. 484
        ("Close Combat", "Close Combat", (1, 3), [1, 1], [0, 0]),
        ("Flank", "Suppressive Fire", (5, 3), [0, 2], [2, 0]),  # p. 487
        ("Flank", "Direct Fire", (5, 2), [0, 3], [3, 1]),
        ("Take Cover", "Direct Fire", (4, 3), [0, 0], [1, 0]),  # p. 492
        ("Withdraw", "Direct Fire", (5, 1), [2, 1], [0, 0]),  # p. 493
        ("Withdraw", "Observe", (4, 1), [3, 3], [0, 0]),
        ("Advance", "Take Cover", (7, 0), [0, 2], [0, 0]),
        ("Suppressive Fire", "Advance", (3, 3), [0, 0], [0, 0]),
    ],
)
def test_pairings_with_successes(first, second, successes, losses, extras):
    sides = explain(first, second, successes[:1], successes[1:]).sides
    assert ([s.loses for s in sides], [s.extras for s in sides]) == (losses, extras)


def test_the_script_sheet_prints():
    assert FORMATS["pdf"].write(script_sheet()).startswith(b"%PDF")
    flank = "| Flank | versus | Ob 2 | versus | Ob 1 | Ob 3 | versus | versus | versus | versus |"
    assert flank in FORMATS["markdown"].write(script_sheet()).decode()
