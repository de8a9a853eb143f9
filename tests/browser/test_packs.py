from tests.support.accessible import assert_fits_and_passes_axe
from tests.support.packs import ASHFALL


def upload(device, text):
    file = {"name": "ashfall.toml", "mimeType": "application/toml", "buffer": text.encode()}
    device.page.set_input_files("input[type=file]", file)


def test_the_gm_adds_a_pack_and_a_player_burns_from_it(phone_of, group):
    gm = phone_of("GM", bypass_csp=True)
    gm.tap("link", "Rules")
    gm.tap("link", "House packs")
    upload(gm, ASHFALL.replace('"H7"', '"Q7"'))
    gm.sees("weapon.1.mark: “Slag Hook”: It should be H, V or S")
    upload(gm, ASHFALL)
    gm.sees("Ground Car (replaced)")
    assert_fits_and_passes_axe(gm)

    alice = phone_of("Alice")
    alice.visit(f"{gm.page.url.removesuffix('/packs')}/do/enrol")
    alice.type("Lifepaths", "Born to Freeman\nAsh Diver")
    alice.sees("House pack Ashfall Ash Diver, Ash Diving, Cinder Lungs")

    gm.tap("button", "Remove")
    gm.sees("This table plays with the book’s content alone.")
