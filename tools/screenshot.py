"""Redraw the manual's pictures from the sample table: `python -m tools.screenshot`."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from rulewright.dice import seeded
from rulewright.engine.seats import Actor
from rulewright.tables import Sitting, Tables
from rulewright.web.site import Site
from tests.support.devices import FLAGS, PHONE, Device
from tests.support.servers import served
from tools import chromium

DOCS = Path(__file__).parent.parent / "docs"
LAPTOP = {"width": 1080, "height": PHONE["height"]}
FRAME = "border:8px solid #26221c;border-radius:22px"


def shot(device: Device) -> str:
    device.page.wait_for_selector(".odds:empty", state="detached")
    device.page.mouse.move(0, 0)
    encoded = base64.b64encode(device.page.screenshot()).decode()
    return f'<img style="{FRAME}" src="data:image/png;base64,{encoded}">'


def save(browser: Browser, name: str, *shots: str) -> None:
    """Side by side. A palette makes the file a quarter of the size."""
    page = browser.new_page()
    page.set_content(f'<main style="display:flex;gap:20px;width:max-content">{"".join(shots)}')
    picture = Image.open(io.BytesIO(page.locator("main").screenshot(omit_background=True)))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / f"{name}.png", optimize=True)


def answer_as_usual(*seats: Sitting, until: str) -> None:
    """Take each prompt's defaults, until one that has those words in it."""
    while asked := [(s, p) for s in seats for p in s.look().prompts if p.blocks]:
        seat, prompt = asked[0]
        if until in f"{prompt.question} {prompt.button}":
            return
        seat.do("answer", prompt=prompt.id)


def play(browser: Browser, site: Site, tables: Tables) -> None:
    table = tables.new("be", "Tessaly Reach", sample=True)
    tokens = {name: table.gm.do("invite", name=name).token for name in ("North", "South")}
    gm, north = (Sitting(table, Actor(table.seat(s).actor.seat, device=0)) for s in ("GM", "North"))
    laptop = Device(browser, site, LAPTOP).join(tables.gm_token(table))
    phone = Device(browser, site, PHONE, color_scheme="dark").join(tokens["North"])
    other = Device(browser, site, PHONE).join(tokens["South"])
    save(browser, "setting-up", shot(laptop), shot(phone))

    gm.do("edit-character", character="Iset", player="North")
    gm.do("edit-character", character="Brannoch", player="South")
    gm.do("begin-phase", human=22, vaylen=28)
    gm.do("objective", side="Vaylen", text="Make the miners ours.")
    gm.do("objective", side="Human", text="Open the duke’s eyes.")
    gm.do("seal-maneuver", maneuver="Assess")
    other.tap("link", "Choose our maneuver")
    other.tap("radio", "Flak")
    choosing = shot(other)
    other.tap("button", "Choose it")
    phone.tap("link", "Persuasion 5")
    phone.choose("Ob", "4")
    phone.sees("a difficult test")
    rolling = shot(phone)
    other.unfold("Start a scene")
    other.tap("button", "Building")
    other.sees("Building scene for Brannoch")
    in_a_scene = shot(other)
    save(browser, "a-maneuver", choosing, in_a_scene, rolling)

    phone.tap("link", "Act")
    phone.tap("link", "Start a duel")
    phone.tap("checkbox", "Father Quill")
    phone.type("If I win", "You stop preaching in the mines.")
    phone.tap("button", "Challenge")
    phone.sees("Duel of Wits")
    gm.do("answer", statement="You tell the duke that all is well.")
    answer_as_usual(gm, north, until="Script")
    for device, moves in ((laptop, "Point Feint Dismiss"), (phone, "Rebuttal Point Avoid")):
        for volley, move in enumerate(moves.split(), 1):
            device.choose(f"Volley {volley}", move)
    other.sees("Scripting")
    save(browser, "a-duel", shot(phone), shot(other))
    for device in (laptop, phone):
        device.tap("button", "Lock")
    phone.sees("Play it out")
    answer_as_usual(gm, north, until="margin")
    laptop.sees("margin", "latest")
    save(browser, "table", shot(laptop), rolling)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        served(folder, seeded(3)) as site,
        Tables(Path(folder), dice=seeded(3)) as tables,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=[*FLAGS, "--disable-lcd-text"]
        )
        play(browser, site, tables)


if __name__ == "__main__":
    main()
