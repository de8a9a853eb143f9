"""Practice, comparisons and bots, from the host's phone."""

import re

import pytest

from tests.support.accessible import assert_fits_and_passes_axe


@pytest.fixture
def host(open_device, site):
    return open_device().visit(site.host_link)


def test_a_first_duel_is_two_taps_from_start_with_a_hint_a_replay_and_a_review(host, site):
    host.tap("link", "Practise")
    assert_fits_and_passes_axe(host)
    host.tap("button", "Perfect", host.find("region", "A first Duel of Wits"))
    host.sees("Ready", "conflict")
    assert host.taps == 2
    host.page.get_by_text("Hint", exact=True).click()
    host.sees("Good scripts here", "coach")
    assert_fits_and_passes_axe(host)

    for volley in (1, 2, 3):
        host.choose(f"Volley {volley}", "Point")
    host.tap("button", "Lock")
    host.sees("Exchange 1, volley 1", "conflict")
    host.tap("button", "Replay my last choice")
    host.sees("Script exchange 1", "prompts")

    (practice,) = site.practice.values()
    practice.learner.do("answer", first="Point", second="Point", third="Point")
    practice.learner.do("duel-give-up", character="Osk")
    host.page.reload()
    host.sees("Exchange 1 took you from", "coach")
    assert site.tables.summaries() == []


def test_a_question_is_answered_in_three_taps(host):
    host.tap("link", "Compare rules")
    assert_fits_and_passes_axe(host)
    host.taps = 0
    host.tap("link", "Is Infinity’s Extra Turn too strong, beside its Extra Action?")
    host.page.get_by_text("Measure, bots, games and seed").click()  # only to keep the test short
    host.page.get_by_label("Games: other").fill("1")
    host.tap("radio", re.compile("How many Wounds"))
    assert_fits_and_passes_axe(host)
    host.tap("button", "Run it")
    assert host.taps == 3
    host.sees("under gritty", timeout=60_000)
    host.page.get_by_text("The numbers").click()
    assert_fits_and_passes_axe(host)
    assert "--rule wounds=gritty,heroic" in host.page.get_by_label("The command").input_value()
    with host.page.expect_download() as download:
        host.tap("link", "CSV")
    assert download.value.path().read_text().startswith("measure,of,mean,low,high")


def test_an_npc_goes_to_a_bot_in_two_taps_and_comes_back(open_device, tables):
    table = tables.new("infinity", "The quay", sample=True)
    name = next(each.name for each in table.gm.view().board.fight.fighters if each.up)
    gm = open_device(bypass_csp=True).join(tables.gm_token(table))
    gm.tap("link", "Seats")
    gm.tap("button", "Steady", gm.page.get_by_role("group", name=name))
    gm.sees("steady bot", "bots")
    assert gm.taps == 2
    assert_fits_and_passes_axe(gm)
    assert any(entry.by == "Steady bot" for entry in table.gm.log())
    gm.tap("button", "Take back")
    gm.find("button", "Take back").wait_for(state="detached")
    assert {each.player for each in table.gm.look().characters} == {"GM"}
