"""What the table can see of its burned characters, finished or not."""

from typing import Generic

from msgspec import Struct

from rulewright.engine.seats import GM, Actor, SeatId
from rulewright.engine.sheets import Fact
from rulewright.engine.steps import StepT
from rulewright.games.burning_empires.characters.choices import Burn
from rulewright.games.burning_empires.characters.coverage import uncovered
from rulewright.games.burning_empires.npcs.opposition import OppositionArtha, opposition_artha
from rulewright.games.burning_empires.world.recording import WorldState


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    burn: Burn
    progress: str  # as it stood when saved


class BurnedState(WorldState[StepT], Generic[StepT], kw_only=True):
    burns: dict[str, Burn] = {}  # by character, whose numbers are stored apart from these
    drafts: dict[SeatId, Draft] = {}


def progress(state: BurnedState[StepT], actor: Actor) -> list[Fact]:
    return [Fact(s.name, state.drafts[s.id].progress) for s in state.people if s.id in state.drafts]


def own_draft(state: BurnedState[StepT], actor: Actor) -> Burn:
    return state.drafts[actor.seat].burn if actor.seat in state.drafts else Burn()


def skills_lacking(state: BurnedState[StepT], actor: Actor) -> dict[str, list[str]]:
    """The skills of each phase that no player's character has (p. 70)."""
    names = {a.name for each in state.characters if each.seat != GM for a in each.abilities}
    return uncovered(names)


def opposition(state: BurnedState[StepT], actor: Actor) -> tuple[int, OppositionArtha]:
    """The lifepaths of each player's longest career together, and the artha that they give."""
    longest: dict[SeatId, int] = {}
    for each in state.characters:
        if each.seat != GM and each.id in state.burns:
            longest[each.seat] = max(longest.get(each.seat, 0), len(state.burns[each.id].lifepaths))
    return sum(longest.values()), opposition_artha(sum(longest.values()))
