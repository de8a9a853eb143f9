"""Several real browsers at one table."""

import pytest
from playwright.sync_api import expect

from rulewright import games
from tests.support.accessible import assert_fits_and_passes_axe


def test_from_the_hosts_link_to_a_roll_on_a_phone_in_every_game(laptop, open_device, site, game):
    laptop.visit(site.host_link)
    laptop.sees("you could read the save file")
    laptop.choose("Game", games.load(game).title)
    laptop.type("name", "First night")
    laptop.tap("button", "Open the table")
    laptop.type("A player’s name", "Alice")
    laptop.tap("button", "Invite")
    expect(laptop.page.locator(".qr")).to_be_visible()

    phone = open_device().visit(laptop.page.get_by_label("Link for Alice").input_value())
    phone.sees("Who are you playing?")
    assert phone.taps == 0 and not phone.page.evaluate("isSecureContext")
    expect(laptop.page.locator(".seat", has_text="Alice").locator(".presence")).to_have_text(
        "Connected"
    )
    laptop.tap("link", "Now")
    phone.visit(phone.page.url + "/do/character")
    phone.type("Name", "Odile")
    phone.type("Numbers", "Nerve 3")
    phone.tap("button", "Save and roll")
    phone.sees("to pass")
    phone.tap("button", "Roll")
    for device in (phone, laptop):
        device.sees("Odile rolls Nerve", "latest")


def test_a_link_is_copied_over_plain_http(laptop, group):
    laptop.join(group.tokens["GM"]).tap("link", "Seats")
    laptop.tap("button", "Show a QR code", laptop.page.locator(".seat", has_text="Plays Kessel"))
    laptop.tap("button", "Copy")
    box = laptop.page.get_by_role("textbox", name="A player’s name")
    box.press("ControlOrMeta+v")
    expect(box).to_have_value(laptop.page.get_by_label("Link for Ben").input_value())


def test_a_call_a_versus_and_a_secret_roll(laptop, phone_of, group, dice):
    gm, alice, ben, display = (
        laptop.join(group.tokens["GM"]),
        *map(phone_of, ("Alice", "Ben", "Display")),
    )
    gm.tap("link", "Call for a roll")
    gm.tap("checkbox", "Alice")
    gm.choose("Ob", "2")
    gm.tap("button", "Call for a roll")
    display.sees("Waiting for Alice")
    alice.choose("Ability", "Will 4")
    alice.sees("68.8% to pass")
    alice.tap("button", "Roll")
    display.sees("Faisal rolls Will, 4D against Ob 2", "latest")

    ben.tap("link", "Roll versus")
    ben.choose("Against", "Alice")
    ben.choose("Ability", "Will 2")
    ben.tap("button", "Challenge")
    alice.sees("What do you roll?")
    alice.choose("Ability", "Will 4")
    alice.sees("65.6% to win")
    dice.show(6, 6, 1, 1, 1, 4)
    alice.tap("button", "Roll")
    display.sees("Wins 2 successes, margin 1", "latest")

    gm.tap("link", "Any dice")
    gm.tap("radio", "d%")
    gm.tap("checkbox", "Only the GM sees it")
    dice.show(73)
    gm.tap("button", "Roll")
    gm.sees("Total 73", "latest")
    for device in (alice, ben, display):
        device.sees("GM rolls for the GM’s eyes only", "latest")
        assert "Total 73" not in device.page.content()


def test_a_sealed_choice_stays_covered_and_reaches_no_other_browser(laptop, phone_of, group):
    frames = []
    laptop.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    gm, alice = laptop.join(group.tokens["GM"]), phone_of("Alice")
    gm.tap("link", "Choose in secret")
    gm.type("Question", "Who is the traitor?")
    gm.tap("checkbox", "Ben")
    gm.tap("button", "Choose in secret")
    gm.sees("Waiting for Alice")
    alice.type("Your choice", "the Forged Lord")
    alice.tap("button", "Lock")
    gm.sees("Alice is ready")
    expect(alice.page.get_by_text("the Forged Lord")).to_be_hidden()
    alice.page.get_by_text("Uncover my choice").click()
    alice.sees("the Forged Lord")
    assert frames and "Forged" not in "".join(frames) + gm.page.content()
    gm.type("Your choice", "nobody")
    gm.tap("button", "Lock")
    gm.sees("Alice the Forged Lord", "latest")


def test_a_broken_rule_shows_its_page_and_goes_to_the_gm(phone_of):
    alice, gm = phone_of("Alice"), phone_of("GM")
    alice.tap("link", "Add a character")
    alice.type("Name", "<script>alert(1)</script>")
    alice.type("Numbers", "Power 12")
    alice.tap("button", "Save")
    alice.sees("exponents stop at 10. (p. 18)")
    alice.tap("button", "Ask the GM to allow it")
    gm.tap("button", "Allow it")
    alice.sees("<script>alert(1)</script>", "own")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_fits_a_phone_and_passes_axe(phone_of, group, site, scheme):
    group.gm.do("character", name="Sentry", abilities="Will 3")
    group.gm.do("roll", notation="4d6kh3+30d20!", secret=True)
    group.gm.do("undo")
    group.alice.do("test", ability="Will", open=True)
    group.gm.do("sealed-choice", question="Where" + "e" * 90 + "?", options="Left, Right")
    group.alice.do("versus", opponent="GM", ability="Will")
    gm = phone_of("GM", color_scheme=scheme, bypass_csp=True)
    home = gm.page.url
    forms = [
        f"/do/{name}" for name in ("test", "versus", "roll", "call", "character", "sealed-choice")
    ]
    paths = ["", "/log", "/seats", "/rules", "/undo", "/display", *forms]
    paths += ["/search", "/dice", "/lookup?name=wound", "/away?seat=gm"]
    for url in [*(home + path for path in paths), site.host_link]:
        assert_fits_and_passes_axe(gm.visit(url))
