"""What Song of Swords adds to the live screens."""

from rulewright.engine.seats import SeatId
from rulewright.engine.views import CommandView
from rulewright.games.song_of_swords.board import Board, deed_of, whole_sheet
from rulewright.games.song_of_swords.lists import SKILLS, read_skill
from rulewright.games.song_of_swords.testing.steps import Likely
from rulewright.tables.sitting import Look
from rulewright.web.game_screens import ROLL, Form, GameScreens, Tab
from rulewright.web.render import Piece, Regions, piece

GAME = "song-of-swords"


def board_of(look: Look) -> Board:
    assert isinstance(look.board, Board)
    return look.board


def _chosen(look: Look, query: dict[str, str]) -> str | None:
    """The character that a page is about: the one named, or the viewer's only one."""
    own = [each.id for each in look.characters if each.seat == look.actor.seat]
    return query.get("character") or (own[0] if len(own) == 1 else None)


def _cards(look: Look, is_gm: bool) -> list[tuple[SeatId, Piece, Piece]]:
    """Each as its player sees it, and as the others do."""
    table = look.table.id
    return [
        (
            card.seat,
            piece("own_card", table, card, game=GAME),
            piece("other_card", table, card, is_gm, game=GAME),
        )
        for card in board_of(look).cards
    ]


def _campaign(look: Look) -> list[Piece]:
    board = board_of(look)
    return [piece("campaign", board.date, board.session, board.saga, game=GAME)]


def now(look: Look, query: dict[str, str], common: Regions) -> Regions:
    cards, seat, is_gm = look.shared(_cards, look.actor.is_gm), look.actor.seat, look.actor.is_gm
    own = [] if is_gm else [full for whose, full, _ in cards if whose == seat]
    return {
        "campaign": look.shared(_campaign),
        "own": own or ([] if is_gm else common["own"]),
        "others": [brief for whose, _, brief in cards if is_gm or whose != seat],
    }


def sheet(look: Look, query: dict[str, str], common: Regions) -> Regions:
    table = look.table.id
    if character := _chosen(look, query):
        return {
            "sheet": [piece("whole_sheet", table, look.consult(whole_sheet, character), game=GAME)]
        }
    cards = [brief for _, _, brief in look.shared(_cards, look.actor.is_gm)]
    return {"sheet": cards or [piece("no_character", table, game=GAME)]}


def form(look: Look, command: CommandView, query: dict[str, str]) -> Form | None:
    if command.type == "enrol":
        return "enrol.html", {"readings": {each.name: each.reading for each in look.rulings}}
    if command.type not in ("test", "versus", "call", "use", "adjust"):
        return None
    character = _chosen(look, query)
    whole = look.consult(whole_sheet, character) if character else None
    if command.type == "adjust":
        return ("adjust.html", {"sheet": whole}) if whole else None
    if command.type == "use":
        named = query.get("deed")
        chosen = look.consult(deed_of, character, named) if whole and named else None
        return ("use.html", {"sheet": whole, "deed": chosen}) if chosen else None
    pools = list(whole.card.skills) if whole and not whole.card.attributes else []
    ability = query.get("ability") or (
        pools[0] if len(pools) == 1 and command.type != "call" else ""
    )
    return "test.html", {
        "sheet": whole,
        "ability": ability,
        "skill": read_skill(ability)[0],
        "skills": list(SKILLS),
        "likely": Likely.of(ability),
        "cards": board_of(look).cards,
    }


OWN = GameScreens(
    {"now": now, "sheet": sheet},
    form,
    lambda look: [ROLL, Tab("sheet", "Sheet", "/at/sheet", "desk")],
)
