"""A connection and a task, played from phones."""

import pytest
from axe_playwright_python.sync_playwright import Axe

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
    assert Axe().run(alice.page).violations_count == 0
    alice.tap("button", "Go on")
    ben.page.get_by_role("button", name="Take the die").click()
    alice.sees("Faisal’s barrier 3")
    assert Axe().run(alice.page).violations_count == 0

    ben.tap("link", "Act")
    ben.tap("link", "Use a skill by the book")
    assert Axe().run(ben.page).violations_count == 0
    ben.tap("link", "Force a Steel test")
    ben.tap("radio", "Faisal")
    ben.tap("button", "Go on")
    ben.sees("4D against Ob 4")
