"""For two tables that are played alike but for a secret."""

import msgspec

from rulewright.errors import Refusal
from rulewright.web import screens
from rulewright.web.game_screens import own_screens
from rulewright.web.reach import Reach
from rulewright.web.site import Site


def received(group, sitting, answer):
    """Every byte that a seat can get: its answer, view, log and screens."""
    site = Site(group.tables, Reach(8750))
    pieces = [
        piece.html.replace(piece.id, "")
        for screen in {**screens.SCREENS, **own_screens(group.table.game.id).screens}
        for region in screens.regions(site, sitting.look(), screen, {})[1].values()
        for piece in region
    ]
    recent = sitting.log(max(sitting.look().revision - 3, 0))
    data = msgspec.json.encode([answer, sitting.view(), recent, list(map(str, pieces))])
    return data.replace(group.table.id.encode(), b"")


def attempt(sitting, body):
    try:
        return sitting.send(body)
    except Refusal as refusal:
        return str(refusal)
