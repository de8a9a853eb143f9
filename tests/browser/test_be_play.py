"""An ordinary Burning Empires scene on a phone, and the most taps that each act takes from home."""

import pytest
from axe_playwright_python.sync_playwright import Axe


@pytest.fixture(params=["touch", "keyboard"])
def phone(request, phone_of):
    return lambda seat: phone_of(seat, keyboard=request.param == "keyboard")


def test_starting_a_scene_takes_two_and_so_does_giving_help(phone, group):
    alice, ben = phone("Alice"), phone("Ben")
    alice.unfold("Start a scene")
    alice.tap("button", "Building")
    ben.sees("Building scene for Faisal 3 tests left")
    assert alice.taps == 2
    group.alice.do("test", ability="Persuasion", ob=3, ask_help=True)
    alice.sees("No help yet")
    ben.unfold("Help Faisal")
    ben.tap("button", "Oratory 3")
    alice.sees("6D against Ob 3")
    assert ben.taps == 2


def test_fate_takes_one_and_a_forgotten_fork_keeps_the_dice(phone, group, dice):
    group.alice.do("adjust", what="fate", to=1)
    group.alice.do("adjust", what="Falsehood", to=2)
    dice.show(6, 4, 1, 1, 1)
    group.alice.do("test", ability="Persuasion", ob=4)
    alice = phone("Alice")
    alice.unfold("Amend the roll")
    alice.tap("checkbox", "Falsehood")
    assert Axe().run(alice.page).violations_count == 0
    dice.show(5)
    alice.tap("button", "Amend it")
    alice.sees("Failed 3 successes", "latest")
    assert alice.taps == 3
    dice.show(4)
    alice.tap("button", "Luck 50% 1 fate: 1 more die")
    alice.sees("Passed 4 successes", "latest")
    assert (alice.taps, dice.thrown) == (4, 7)
