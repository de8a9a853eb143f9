"""Changing Beliefs and Instincts (pp. 325-329)."""

from collections.abc import Sequence
from typing import ClassVar

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Option, Pick, Text
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.errors import Problem, Refusal, Stale
from rulewright.games.burning_empires.artha.record import Rewording
from rulewright.games.burning_empires.artha.rulings import FOURTH_BELIEF
from rulewright.games.burning_empires.play.character import Character, Conviction
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.quirks.grants import LOYALTIES
from rulewright.games.burning_empires.testing.spends import convictions
from rulewright.games.common.characters import OnASheet, whose_field

USUAL = 3  # of each
PAGES = {"beliefs": "p. 326", "instincts": "p. 329"}
KINDS = {"Belief": "beliefs", "Instinct": "instincts"}


def room(character: Character, kind: str, state: Campaign) -> int:
    more = character.adjustment("Beliefs") * (kind == "Belief")
    return USUAL + (min(more, 1) if FOURTH_BELIEF.of(state.rulings) == "four" else more)


def which_field(characters: Sequence[Character], label: str, *, optional: bool = False) -> Pick:
    most = max([USUAL, *(len(each.beliefs) for each in characters)]) + 1
    names = [f"{kind} {n}" for kind in KINDS for n in range(1, most + 1)]
    return Pick("which", label, optional=optional, options=[Option(each, each) for each in names])


def _swap(character: Character, kind: str, old: str, new: str) -> None:
    own: list[Conviction] = getattr(character, kind)
    place = next((n for n, each in enumerate(own) if each.text == old), len(own))
    own[place : place + 1] = [Conviction(new)] * bool(new)


def _in_words(change: Rewording, state: Campaign) -> str:
    whose, kind = state.character(change.character).name, change.kind[:-1].capitalize()
    now = f"is now “{change.new}”" if change.new else "is dropped."
    return f"{whose}’s {kind} {now}" + (change.old and f" It was “{change.old}”")


class ChangeBelief(OnASheet, frozen=True):
    type: ClassVar = "belief"
    title: ClassVar = "Change a Belief or Instinct"

    which: str
    text: str | None

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        hint = "Leave it empty to drop the old one."
        return [
            whose_field(state, actor),
            which_field(state.played_by(actor), "Which"),
            Text("text", "The new one", optional=True, hint=hint, longest=500),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        character, kind = state.character(self.character), self.which.partition(" ")[0]
        old, most = convictions(character).get(self.which), room(character, kind, state)
        change = Rewording(character.id, KINDS[kind], old.text if old else "", self.text or "")
        if change.old == change.new:
            raise (Stale if old else Refusal)(f"That leaves {self.which} as it is.")
        if character.seat != play.actor.seat:
            play.breach(Problem(f"Only a character’s player writes their {kind}s.", "p. 327"))
        if not old and len(getattr(character, change.kind)) >= most:
            play.breach(Problem(f"{character.name} has room for {most} {kind}s.", "p. 325"))
        is_the_last = old and self.which == f"Belief {most}" and most > USUAL
        for name in filter(character.trait, LOYALTIES) if is_the_last else ():
            play.breach(
                Problem(f"That Belief goes with {name}. Give up the trait instead.", "p. 264")
            )
        _swap(character, change.kind, change.old, change.new)
        state.awards.rewordings.append(change)
        play.say(_in_words(change, state), source=PAGES[change.kind])


class DelayBelief(Command, frozen=True):
    title: ClassVar = "Delay a change of Belief"
    gm_only: ClassVar = True

    change: str

    @classmethod
    def barred(cls, state: Campaign, actor: Actor) -> str:
        return "" if any(delayable(state)) else "No Belief or Instinct has just been changed."

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        hint = "It waits until the next maneuver ends."
        return [Pick("change", "Change", hint=hint, options=delayable(state))]

    def run(self, state: Campaign, play: Play) -> None:
        change = state.awards.rewordings[int(self.change) - 1]
        character, change.delayed = state.character(change.character), True
        _swap(character, change.kind, change.new, change.old)
        said = f"{play.who} delays {character.name}’s change until the next maneuver ends."
        play.say(said, source="p. 327")


def delayable(state: Campaign) -> list[Option]:
    def stands(change: Rewording) -> bool:
        own = getattr(state.character(change.character), change.kind)
        return not change.delayed and change.new in ("", *(each.text for each in own))

    numbered = enumerate(state.awards.rewordings, 1)
    return [Option(str(n), _in_words(each, state)) for n, each in numbered if stands(each)]


def release_delayed(state: Campaign, play: Play) -> None:
    for change in state.awards.rewordings:
        if change.delayed:
            _swap(state.character(change.character), change.kind, change.old, change.new)
            play.say(_in_words(change, state), source=PAGES[change.kind])
    state.awards.rewordings = []
