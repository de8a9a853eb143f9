"""What a long campaign needs: corrections, absences, a move, and its chronicle."""

import pytest
from playwright.sync_api import expect

from tests.support.accessible import assert_fits_and_passes_axe


@pytest.fixture(params=["touch", "keyboard"])
def gm(request, phone_of):
    return phone_of("GM", keyboard=request.param == "keyboard", bypass_csp=True)


def test_an_old_obstacle_is_corrected_after_a_preview(gm, group, dice):
    dice.show(6, 5, 1, 1)
    wrong = group.alice.do("test", ability="Will", ob=3)
    for _ in range(10):
        group.ben.do("say", text="Meanwhile")
    gm.tap("link", "Log")
    gm.tap("link", f"Correct entry {wrong.number}")
    gm.choose("Ob", "2")
    expect(gm.find("region", "What would change")).to_contain_text("Passed")
    assert_fits_and_passes_axe(gm)
    gm.tap("button", "Correct it")
    gm.sees("4D against Ob 2", "log")
    assert dice.thrown == 4


@pytest.mark.parametrize(
    ("button", "told"), [("Lend to Ben", "Faisal"), ("Bench Faisal", "benches Faisal")]
)
def test_an_absent_players_character_is_lent_or_benched_in_three_taps(gm, group, button, told):
    gm.tap("link", "Seats")
    gm.tap("link", "Lend or bench", gm.page.locator(".seat", has_text="Plays Faisal"))
    gm.tap("button", button)
    gm.page.wait_for_url("**/seats")
    assert gm.taps == 3 and told in group.display.log()[-1].text
    assert group.alice.view().seat.characters == []
    assert ("Faisal" in group.ben.view().seat.characters) == (button == "Lend to Ben")


def test_two_players_share_a_phone_behind_a_cover(phone_of, group):
    group.gm.do("sealed-choice", question="Who?", seats="Alice,Ben")
    phone = phone_of("Ben", bypass_csp=True).join(group.tokens["Alice"])
    phone.type("Your choice", "the Forged Lord")
    phone.tap("button", "Lock")
    phone.sees("Alice is ready", "waiting")
    phone.tap("link", "Pass it on")
    assert_fits_and_passes_axe(phone)
    phone.page.go_back()
    phone.sees("Who has this now?")
    phone.tap("button", "I am Ben, and awaited")
    phone.sees("Alice is ready", "waiting")
    assert "Forged" not in phone.page.content()


def test_a_table_is_exported_and_imported_on_the_start_page(laptop, site, group, tmp_path):
    laptop.visit(site.host_link)
    with laptop.page.expect_download() as download:
        laptop.tap("button", "Export Agra")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    (cut := tmp_path / "cut.rulewright").write_bytes(file.read_bytes()[:-20])
    expect(laptop.page.get_by_text("Import a table")).to_be_visible()
    laptop.page.get_by_label("Import a table").set_input_files(cut)
    laptop.sees("That file is cut short")
    laptop.page.get_by_label("Import a table").set_input_files(file)
    laptop.sees("Plays Faisal", "seats")
    assert group.table.id not in laptop.page.url


def test_the_chronicle_is_searched_and_a_table_rule_kept(phone_of, group):
    group.alice.do("say", text="The duke lies")
    group.ben.do("say", text="The duchess knows")
    gm = phone_of("GM", bypass_csp=True)
    gm.tap("link", "Log")
    gm.tap("link", "Search and export")
    gm.type("Words", "duke")
    expect(gm.page.locator(".entry")).to_have_count(1)
    expect(gm.page.locator(".entry time")).not_to_be_empty()
    with gm.page.expect_download() as download:
        gm.tap("button", "Export as Markdown")
    assert "The duke lies" in download.value.path().read_text("utf-8")
    gm.tap("link", "Rules")
    gm.type("A table rule", "Cocked dice stand.")
    gm.tap("button", "Keep it")
    gm.tap("button", "Drop")
    expect(gm.find("button", "Drop")).to_have_count(0)
    assert "drops a table rule: Cocked dice stand." in group.ben.log()[-1].text


def test_a_player_amends_a_roll_that_has_landed(open_device, group_for, dice):
    group = group_for("infinity")
    dice.show(3, 4)
    group.alice.do("test", rating=8, cr=20)
    alice = open_device().join(group.tokens["Alice"])
    alice.tap("link", "Amend my roll")
    alice.choose("CR", "10")
    alice.tap("button", "Amend it")
    alice.sees("against CR 10", "latest")
    assert dice.thrown == 2
