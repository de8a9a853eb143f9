from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rulewright.games.documents import Document
from tests.support.devices import LAPTOP


def test_one_person_records_while_the_display_follows(group, phone_of, open_device):
    alice, display = phone_of("Alice"), open_device(LAPTOP).join(group.tokens["Display"])
    alice.tap("link", "Burn the world")
    alice.choose("Galactic location", "Void")
    display.sees("Vaylen 2 2 8", "latest")
    alice.choose("Atmosphere", "Alien-Life-Supporting")
    display.sees("Human 5 4 3", "latest")
    display.sees("Rugged is barred. Not with Alien-Life-Supporting atmosphere.")
    rugged = alice.page.locator("label", has=alice.find("radio", "Rugged"))
    expect(rugged).to_contain_text("Not with Alien-Life-Supporting")
    alice.choose("Topography", "Rugged")
    display.sees("Not legal. Rugged", "latest")
    assert Axe().run(alice.page).violations_count == 0

    alice.page.reload()
    expect(alice.find("radio", "Rugged")).to_be_checked()
    alice.tap("checkbox", "Organized Crime")
    display.sees("Organized Crime, Indigenous Life-Forms", "latest")
    alice.tap("checkbox", "Organized Crime")
    expect(display.page.locator(".world")).not_to_contain_text("Organized Crime")

    alice.page.get_by_label("Open a file").set_input_files("examples/agra.toml")
    display.sees("Vaylen 25 Eugenicist 31 High Inquisitor 25 Forged Lord", "latest")
    expect(display.find("img", "Planetary web")).to_contain_text("Smuggler")
    assert (group.state.world.atmosphere, group.state.world.named_by) == (
        "Human-Life-Supporting",
        "Human",
    )

    group.ben.do("roll", notation="2d6")
    display.sees("Ben rolls 2d6", "latest")


def test_a_change_made_while_cut_off_arrives_with_the_next(group, phone_of):
    alice = phone_of("Alice")
    alice.tap("link", "Burn the world")
    alice.page.route("**/commands", lambda route: route.abort())
    alice.choose("Hydrology", "Land")
    alice.sees("The table did not answer")
    alice.page.unroute("**/commands")
    with alice.page.expect_response("**/commands"):
        alice.choose("Tech index", "Low")
    assert (group.state.world.hydrology, group.state.world.tech_index) == ("Land", "Low")


def test_a_world_file_goes_through_the_builder_whole(open_device, site, tmp_path):
    text = 'game = "be"\nkind = "world"\nblockade = true\ntechnology_added = "Ansible"\n'
    text += 'quarantined = ["Pets", "Sand", "Glass"]\nfactions = ["Junta", "Kerrn"]\n'
    (tmp_path / "world.toml").write_text(text + 'location = "Vod"', "utf-8")
    laptop = open_device(LAPTOP).visit(site.reach.local)
    laptop.tap("link", "Make a world for Burning Empires")
    laptop.page.get_by_label("Open a file").set_input_files(tmp_path / "world.toml")
    laptop.sees("Not on offer, so left out: location “Vod”.")
    with laptop.page.expect_download() as saved:
        laptop.tap("button", "Save the file")
    world = Document.read(saved.value.path().read_text("utf-8")).choices
    assert (world.blockade, world.technology_added) == (True, "Ansible")
    assert world.quarantined == ["Pets", "Sand", "Glass"]
    assert sorted(world.factions) == ["Kerrn Diazspherah", "Military Junta"]


def test_content_is_looked_up_as_you_type(phone_of):
    alice = phone_of("Alice")
    alice.tap("link", "Rules")
    alice.tap("link", "Look up Burning Empires content")
    alice.choose("Kind", "Faction")
    alice.type("A name, or some words", "serf")
    expect(alice.page.locator(".found")).to_have_count(1)
    alice.sees("Value 4, 1, 1")
