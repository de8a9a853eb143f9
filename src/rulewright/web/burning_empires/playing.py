"""Now, the live sheet, the list of acts, and the forms for tests and for changes by hand."""

from rulewright.engine.fields import leaves
from rulewright.engine.seats import GM
from rulewright.engine.views import CommandView
from rulewright.games.burning_empires.chapters import CHAPTERS
from rulewright.games.burning_empires.play import views
from rulewright.games.burning_empires.play.by_hand import Adjust, Rewrite
from rulewright.games.burning_empires.testing.commands import MakeTest, Versus
from rulewright.tables.sitting import Look
from rulewright.web.game_screens import Form, GameScreens
from rulewright.web.render import Piece, Regions, piece

GAME = "burning-empires"
MOST_UNFOLDED = 2  # of one seat's characters, before each is folded to a line


def _standing(look: Look) -> list[Piece]:
    return [piece("playing/standing", look.consult(views.standing), game=GAME)]


def _cards(look: Look) -> list[views.Card]:
    return look.consult(views.cards)


def _own(look: Look, own: list[views.Card]) -> list[Piece]:
    folded = len(own) > MOST_UNFOLDED
    return [piece("playing/own_card", look.table.id, card, folded, game=GAME) for card in own]


def _cast(look: Look) -> list[tuple[str, Piece]]:
    return [
        (
            c.seat,
            piece("playing/cast_card", look.table.id, c.id, c.name, c.player, c.alerts, game=GAME),
        )
        for c in look.shared(_cards)
    ]


def now(look: Look, query: dict[str, str], common: Regions) -> Regions:
    seat = look.actor.seat
    own = [card for card in look.shared(_cards) if card.seat == seat]
    names = [(c.id, c.name) for c in (look.shared(_cards) if seat == GM else own)]
    by_hand = seat == GM and look.consult(views.by_the_gm)
    return {
        "standing": look.shared(_standing),
        "scenes": [
            piece(
                "playing/scenes",
                look.table.id,
                names,
                by_hand,
                look.consult(views.reserves),
                game=GAME,
            )
        ],
        "own": _own(look, own) or [piece("no_character", look.table.id)] * (seat != GM),
        "others": [card for whose, card in look.shared(_cast) if whose != seat],
    }


def display(look: Look, query: dict[str, str], common: Regions) -> Regions:
    return {"standing": look.shared(_standing)}


def sheet(look: Look, query: dict[str, str], common: Regions) -> Regions:
    if not any(each.id == query.get("character") for each in look.characters):
        return {"sheet": [piece("playing/gone", game=GAME)]}
    live = look.consult(views.live_sheet, query["character"])
    is_own = look.actor.seat in (live.card.seat, GM)
    return {"sheet": [piece("playing/live_sheet", look.table.id, live, is_own, game=GAME)]}


def act(look: Look, query: dict[str, str], common: Regions) -> Regions:
    offered = look.offered
    menus = {
        chapter.title: [(c.type, offered[c.type]) for c in chapter.commands if c.type in offered]
        for chapter in CHAPTERS
    }
    whose = {"character": query["character"]} if "character" in query else {}
    return {"menus": [piece("playing/menus", look.table.id, menus, whose, game=GAME)]}


def form(look: Look, command: CommandView, query: dict[str, str]) -> Form | None:
    if command.type in (MakeTest.type, Versus.type):
        return "test.html", _testing(look, command, query)
    if command.type in (Adjust.type, Rewrite.type):
        whose = query.get("character") or command.fields[0].default
        if whose:
            numbers, lists = look.consult(views.by_hand, whose)
            return "by-hand.html", {"whose": whose, "numbers": numbers, "lists": lists}
    return None


def _testing(look: Look, command: CommandView, query: dict[str, str]) -> dict[str, object]:
    whose, _, ability = query.get("ability", "").partition("/")
    for character in look.characters:
        if character.id == query.get("character") and character.abilities:
            whose, ability = character.id, character.abilities[0].name
    ability *= any(character.id == whose for character in look.characters)
    fields, obstacles = look.consult(views.ready_to_roll, whose, ability) if ability else ([], [])
    return {
        "f": {field.name: field for field in (*leaves(command.fields), *fields)},
        "obstacles": obstacles,
        "ability": ability and f"{whose}/{ability}",
    }


OWN = GameScreens({"now": now, "display": display, "sheet": sheet, "act": act}, form)
