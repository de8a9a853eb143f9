"""The duel as anyone may see it, and each seat's own scripts."""

from msgspec import Struct

from rulewright.engine.modifiers import Modifier
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.sheets import Fact
from rulewright.games.burning_empires.duel.actions import Action, Move
from rulewright.games.burning_empires.duel.pairings import Carry
from rulewright.games.burning_empires.duel.record import Duel, Duelist, Kind
from rulewright.games.burning_empires.duel.steps import (
    name_of,
    own_script,
    ready,
    seat_of,
    stage_of,
    volley_name,
)
from rulewright.games.burning_empires.play.compromise import Grade, grade, in_words
from rulewright.games.burning_empires.play.state import Campaign

BADGES = {"dazed": "+1 Ob", "hesitating": "Hesitating", "open": "Open to a free action"}


class SideView(Struct, frozen=True):
    character: str
    name: str
    seat: SeatId
    statement: str
    body: int
    start: int  # 0 until the bodies are set
    parts: list[Modifier]
    owes: Grade  # were it to win now
    carry: Carry
    badges: list[str]
    ready: bool | None  # None while nobody is scripting
    out: bool

    def __str__(self) -> str:
        owes = [f"would owe {in_words(self.owes)}"] * (self.owes != "none" and not self.out)
        marks = ", ".join([*owes, *self.badges])
        return f"{self.name} {self.body} of {self.start}" + (marks and f" ({marks})")


class VolleyView(Struct, frozen=True):
    name: str
    moves: list[tuple[str, Move]]
    explained: list[Fact]
    outcomes: list[str]


class DuelView(Struct, frozen=True):
    title: str
    kind: Kind
    stage: str
    exchange: int
    volley: int
    actions: list[Action]
    sides: list[SideView]
    recent: list[VolleyView]  # the latest first
    outcome: str  # empty until it is decided
    winner: str  # a character's id


def badges(side: Duelist) -> list[str]:
    carried = [BADGES[side.carry]] if side.carry != "clear" else []
    return carried + [f"{trait} spent" for trait in side.spent]


def _side(duel: Duel, side: Duelist, state: Campaign) -> SideView:
    is_scripting = any(each.script and not ready(each, state) for each in duel.standing)
    return SideView(
        side.character,
        name_of(side, state),
        seat_of(side, state),
        side.statement + f" (Ob {side.price})" * (side.price is not None),
        side.body,
        side.start,
        side.parts,
        grade(side.start, side.body, state.rulings),
        side.carry,
        badges(side),
        ready(side, state) if is_scripting and side.script else None,
        side.fell_to is not None,
    )


def duel_view(state: Campaign, actor: Actor) -> DuelView | None:
    """The same for every viewer."""
    if (duel := state.arguments.duel) is None:
        return None
    recent = [
        VolleyView(
            volley_name(each.exchange, each.volley),
            [
                (name_of(s, state), each.moves[s.character])
                for s in duel.sides
                if s.character in each.moves
            ],
            each.explained,
            each.outcomes,
        )
        for each in reversed(duel.recent)
    ]
    return DuelView(
        duel.title,
        duel.kind,
        stage_of(duel),
        duel.exchange,
        duel.volley,
        duel.actions,
        [_side(duel, side, state) for side in duel.sides],
        recent,
        duel.outcome,
        duel.winner,
    )


def own_scripts(state: Campaign, actor: Actor) -> list[tuple[str, list[str]]]:
    """Those that were written on the device that is asking."""
    duel = state.arguments.undecided
    found = ((side, own_script(side, state, actor)) for side in (duel.standing if duel else ()))
    return [(name_of(side, state), script) for side, script in found if script]
