"""A duel between a phone and the GM's laptop, with the Display watching."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.campaign import hits
from tests.support.devices import LAPTOP


def script(device, *moves):
    device.taps = 0
    for volley, move in enumerate(moves, 1):
        device.choose(f"Volley {volley}", move)
    device.tap("button", "Lock")
    return device.taps


def is_sound(device):
    fits = device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return fits and Axe().run(device.page).violations_count == 0


def test_a_duel_is_scripted_in_four_taps_and_ends_at_its_compromise(phone_of, group, dice):
    group.gm.do("character", name="Gorm", abilities="Will 4, Oratory 4")
    alice, gm, display = phone_of("Alice"), phone_of("GM", size=LAPTOP), phone_of("Display")
    alice.tap("link", "Act")
    alice.tap("link", "Start a duel")
    with alice.page.expect_download() as printed:
        alice.find("link", "script sheet").click()
    assert printed.value.suggested_filename == "Duel of Wits.pdf"
    alice.tap("checkbox", "Gorm")
    alice.type("If I win", "You open the gate.")
    alice.tap("radio", "Not a Big Deal Will alone")
    assert is_sound(alice)
    alice.tap("button", "Challenge")
    gm.type("If I win", "You go home.")
    gm.tap("button", "Accept the terms")
    alice.tap("button", "Accept the terms")

    assert script(gm, "Feint", "Point", "Incite") == 4
    display.sees("Ready", "conflict")
    assert "Incite" not in display.page.content()
    assert is_sound(alice)
    assert script(alice, "Avoid", "Point", "Dismiss") == 4
    display.sees("there is nothing to avoid", "conflict")
    assert not alice.page.locator(".duel-own").get_by_text("Dismiss").is_visible()
    alice.page.get_by_text("Uncover Faisal’s script").click()
    alice.sees("Dismiss", "conflict")

    alice.tap("button", "Reveal volley 2")
    dice.show(*hits(4, of=5), *hits(1, of=4))
    for device in (alice, gm):
        device.tap("button", "Roll")  # with nothing to spend, neither is asked to accept
    gm.type("Terms", "Only for an hour.")
    gm.tap("button", "Propose")
    alice.tap("button", "Agreed")
    display.sees("Faisal gives Gorm a minor compromise: Only for an hour.", "conflict")
    assert [side.body for side in group.state.arguments.duel.sides] == [3, 0]
