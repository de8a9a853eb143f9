"""A GM and two players finish a maneuver with a duel in it, through a restart of the server."""

from playwright.sync_api import expect

from tests.support.accessible import assert_fits_and_passes_axe
from tests.support.devices import LAPTOP
from tests.support.servers import server_process


def unfold(device, summary):
    device.taps += 1
    device.page.get_by_text(summary, exact=True).click()


def script(device, *moves):
    for volley, move in enumerate(moves, 1):
        device.choose(f"Volley {volley}", move)
    device.tap("button", "Lock")


def roll(*throws):
    """With real dice, since the server's own cannot be foretold."""
    for device, _ in throws:
        device.tap("button", "Real dice")
    for device, successes in throws:
        device.tap("button", str(successes))


def test_a_maneuver_with_a_duel_survives_a_restart(open_device, group, data_folder):
    group.gm.do("edit-character", character="Faisal", abilities="Will 4, Persuasion 6")
    group.ben.do("edit-character", character="Kessel", abilities="Will 3, Rhetoric 5")
    group.gm.do("character", name="Gorm", abilities="Will 4, Falsehood 4, Signals 4")
    group.gm.do("rewrite", character="Gorm", figure_of_note="yes")
    group.gm.do("begin-phase", human=20, vaylen=22)
    with server_process(data_folder) as (_, address):
        gm, alice, ben = (
            open_device(*size).visit(f"{address}/join/{group.tokens[seat]}")
            for seat, *size in (("GM", LAPTOP), ("Alice",), ("Ben",))
        )
        gm.tap("link", "Seal your maneuver")
        gm.tap("radio", "Assess")
        gm.tap("button", "Seal it")
        alice.tap("link", "Choose our maneuver")
        alice.tap("radio", "Flak")
        assert_fits_and_passes_axe(alice)
        alice.tap("button", "Choose it")
        ben.sees("Plays Flak", "standing")
        assert "Assess" not in ben.page.content()
        expect(gm.page.get_by_text("calls for a building scene")).to_be_hidden()
        unfold(gm, "Uncover my maneuver")
        gm.sees("calls for a building scene", "folds")
        group.gm.do("scene", kind="building", character="Gorm")

        alice.tap("link", "Act")
        alice.tap("link", "Start a duel")
        alice.tap("checkbox", "Gorm")
        alice.type("If I win", "You open the gate.")
        alice.tap("radio", "Not a Big Deal Will alone")
        alice.tap("button", "Challenge")
        gm.type("If I win", "You go home.")
        for device in (gm, alice):
            device.tap("button", "Accept the terms")
        script(gm, "Feint", "Point", "Incite")
        script(alice, "Avoid", "Point", "Dismiss")
        ben.sees("there is nothing to avoid", "conflict")
    ben.sees("Out of touch with the table")
    with server_process(data_folder, port=address.rpartition(":")[2]):
        for device in (gm, alice, ben):
            expect(device.page.locator("#offline")).to_be_hidden()
        alice.tap("button", "Reveal volley 2")
        roll((alice, 4), (gm, 0))
        gm.tap("button", "Accept")
        ben.sees("Faisal gives Gorm no compromise")

        ben.taps = 0
        unfold(ben, "Helpers")
        ben.tap("button", "Kessel", ben.find("group", "Passed a die to Faisal"))
        ben.sees("Kessel to Faisal", "standing")
        assert ben.taps == 2
        gm.tap("button", "Reveal the maneuvers")
        alice.page.get_by_role("button", name="Faisal Persuasion 6; Kessel may help").click()
        unfold(ben, "Help Faisal")
        ben.tap("button", "Rhetoric 5")
        alice.sees("Kessel’s Rhetoric +2D", "prompts")
        roll((gm, 1), (alice, 3))
        alice.sees("for the defense", "prompts")
        alice.tap("button", "2")
        ben.sees("Vaylen 19 of 22", "infection")
        assert_fits_and_passes_axe(ben)

        ben.tap("link", "Wrap up maneuver 1")
        ben.tap("button", "Faisal", ben.find("group", "MVP"))
        ben.page.get_by_role("button", name="Embodiment").first.click()
        ben.sees("1 persona", "own")
        assert_fits_and_passes_axe(ben)
    state = group.gm.look().consult(lambda state, actor: state)
    assert (state.infection.turns[0].left, state.infection.vaylen.assessed) == (
        {"Human": 20, "Vaylen": 19},
        [],
    )
    assert list(state.awards.ballots["MVP"].values()) == [state.characters[0].id]
