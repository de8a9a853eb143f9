"""A connection and a task, played from phones."""

import pytest

from tests.support.campaign import Campaign


@pytest.fixture
def group(tables, dice):
    return Campaign(tables, dice)


def test_a_die_is_offered_taken_and_rolled_in_a_task(group, phone_of):
    group.give("Faisal", Psychology=4, traits=["Bright Mark"])
    group.give("Kessel", Intimidation=3)
    alice, ben = phone_of("Alice"), phone_of("Ben")
    alice.tap("link", "Connect")
    alice.tap("radio", "Kessel")
    assert alice.violations() == []
    alice.tap("button", "Go on")
    ben.tap("button", "Take the die")
    alice.sees("Faisal’s barrier 3")
    assert alice.violations() == []

    ben.tap("link", "Act")
    ben.tap("link", "Use a skill by the book")
    assert ben.violations() == []
    ben.tap("link", "Force a Steel test")
    ben.tap("radio", "Faisal")
    ben.tap("button", "Go on")
    ben.sees("4D against Ob 4")
