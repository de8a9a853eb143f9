"""Gaining and losing boons and banes in play (p. 47)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from rulewright.engine.fields import Field, Flag, Number, Option, Pick, Text
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.errors import Problem, Refusal, within
from rulewright.games.song_of_swords.arcs import pay_arc
from rulewright.games.song_of_swords.character import Character, Passing
from rulewright.games.song_of_swords.fates import die
from rulewright.games.song_of_swords.lists import BANES, BOONS, TRAITS
from rulewright.games.song_of_swords.loose_dice import LooseDice, loose_dice_field
from rulewright.games.song_of_swords.state import AnyCampaign, CharacterCommand
from rulewright.games.song_of_swords.terms import DAY
from rulewright.games.song_of_swords.traits import Held, conflicts, trait_options
from rulewright.names import find, series

OLD_WOUND = ("Old Wound", 1)
HEAD_TRAUMA = {
    4: [("Bad Eyes", 4)],
    5: [("Bad Ears", 2)],
    6: [OLD_WOUND, ("Bad Ears", 2)],
    7: [OLD_WOUND, ("Bad Ears", 4)],
    8: [OLD_WOUND, ("One-Eyed", 10)],
    9: [OLD_WOUND, ("Mute", 5)],
    10: [OLD_WOUND, ("Lasting Pain", 4)],
    11: [OLD_WOUND, ("Lasting Pain", 4)],
    12: [OLD_WOUND, ("Lasting Pain", 8), ("Blind", 20)],
}


def acquire(who: Character, held: Held, state: AnyCampaign, dice: LooseDice) -> None:
    """A bane displaces its opposite, and a new level the old one."""
    play = dice.play
    if held.name == "Dead":
        die(who, state, play)
        return
    if held.name == "One-Eyed" and who.holds("One-Eyed"):  # p. 57
        held = Held("Blind", 20, cause=held.cause)
    who.stored_grit = who.grit
    while old := next((old for old in who.traits if any(conflicts(held, [old], ""))), None):
        if held.cause and old.name in BANES and old.cost >= held.cost:
            return
        lose(who, old, play)
    within("The number of boons and banes", len(who.traits) + 1, 0, 100)
    who.traits.append(held)
    play.say(f"{who.name} gains {held}.", source=held.trait.source)
    if held.name == "Brain Damage":
        head_trauma(who, held, state, dice, fresh=True)


def lose(who: Character, held: Held, play: Play) -> None:
    who.stored_grit = who.grit
    who.traits.remove(held)
    play.say(f"{who.name} no longer has {held}.")
    if not who.holds(held.name):
        for brought in [each for each in who.traits if each.cause == held.name]:
            lose(who, brought, play)


def head_trauma(
    who: Character, held: Held, state: AnyCampaign, dice: LooseDice, *, fresh: bool
) -> None:
    """Damage from before play costs no INT, except by the table (p. 54)."""
    major, play = held.cost == 8, dice.play
    lost = dice.roll(who, "d5" if major else "d2", "for lost INT") if fresh else 0
    trauma = dice.roll(who, "d10+2" if major else "d10", "for head trauma")
    for name, cost in HEAD_TRAUMA.get(trauma, ()):
        place = "head" * bool(BANES[name].detail)
        acquire(who, Held(name, cost, place, cause=held.name), state, dice)
    if trauma <= 3 and lost:
        days = dice.roll(who, f"{trauma}d10", "for days of concussion")
        who.passing.append(Passing("Concussion", "p. 54", state.hour + days * DAY, {"INT": -lost}))
        if trauma == 3:
            days = dice.roll(who, "d10", "for days of dizziness")
            who.passing.append(Passing("Dizziness", "p. 54", state.hour + days * DAY))
    elif lost := lost + 2 * (trauma == 11):
        who.write("INT", who.base("INT") - lost)
        play.say(f"{who.name}’s INT falls to {who.base('INT')}.", source="p. 54")
    if who.attribute("INT") < 1:
        play.say(f"{who.name} is in a coma until INT is 1 again.", source="p. 54")


def buy_off_price(held: Held) -> int | None:
    trait = held.trait
    if trait.buy_off:
        return None if held.adapted else trait.buy_off[trait.costs.index(held.cost)]
    if held.name == "Severed Limb" and "arm" in held.detail and not held.adapted:  # p. 58
        return {15: 5, 18: 8}.get(held.cost)
    return None if trait.permanent else held.cost


def held_by(who: Character, text: str) -> Held:
    known = {name: held for held in who.traits for name in (held.name, str(held))}
    return find(text, known, f"boon or bane of {who.name}’s called")


class GainTrait(CharacterCommand, frozen=True):
    type: ClassVar = "gain"
    title: ClassVar = "Gain a boon or a bane"
    moves_on: ClassVar = "nobody"

    trait: str
    cost: int | None
    detail: str | None
    free: bool
    faces: list[int] | None

    @classmethod
    def further_fields(cls, state: AnyCampaign, actor: Actor) -> Sequence[Field]:
        return [
            Pick(
                "trait",
                "Boon or bane",
                hint="A boon needs a reason in the story.",
                options=trait_options(TRAITS.values()),
            ),
            Number(
                "cost", "At what value", optional=True, hint="If it has several.", low=0, high=100
            ),
            Text("detail", "Which, where or who", optional=True, longest=100, example="left leg"),
            Flag("free", "A boon set by hand, for no arc"),
            loose_dice_field(state),
        ]

    def run(self, state: AnyCampaign, play: Play) -> None:
        who, trait = state.character(self.character), TRAITS[self.trait]
        held = Held.of(trait, self.cost, self.detail or "")
        if trait.kinds and not held.detail:
            raise Refusal(f"Say which (detail): {series(trait.kinds, 'or')}.")
        play.breach(*conflicts(held, [], who.race))
        if trait.name in BOONS and not self.free:
            old = None if trait.repeatable else who.holds(trait.name)
            old = old if old and old.cost < held.cost else None
            play.breach(*conflicts(held, [each for each in who.traits if each is not old], ""))
            if trait.creation_only:
                play.breach(Problem(f"{held} is only taken at creation.", trait.source))
            pay_arc(who, held.cost - (old.cost if old else 0), str(held), "p. 47", play)
        acquire(who, held, state, LooseDice(play, self.faces))
        state.settle(play)


class LoseTrait(CharacterCommand, frozen=True):
    type: ClassVar = "lose"
    title: ClassVar = "Buy off a bane, or lose a boon"
    moves_on: ClassVar = "nobody"

    trait: str
    down_to: int | None
    free: bool

    @classmethod
    def further_fields(cls, state: AnyCampaign, actor: Actor) -> Sequence[Field]:
        held = {str(each): each.name for who in state.played_by(actor) for each in who.traits}
        return [
            Pick(
                "trait",
                "Boon or bane",
                options=[Option(text, text, name) for text, name in held.items()],
            ),
            Number("down_to", "Only down to a value of", optional=True, low=1, high=100),
            Flag("free", "A bane removed by hand, for no arc"),
        ]

    def run(self, state: AnyCampaign, play: Play) -> None:
        who = state.character(self.character)
        held = held_by(who, self.trait)
        left = Held.of(held.trait, self.down_to, held.detail) if self.down_to else None
        if left and left.cost >= held.cost:
            raise Refusal(f"{left} is no less than {held}.")
        if held.name in BANES and not self.free:
            cost = buy_off_price(held)
            if cost is None:
                play.breach(Problem(f"{held.name} cannot be bought off.", held.trait.source))
            kept = (buy_off_price(left) or 0) if left else 0
            pay_arc(who, max((cost or 0) - kept, 0), f"buys off {held}", held.trait.source, play)
            if cost and held.name in ("One-Eyed", "Severed Limb"):
                who.traits[who.traits.index(held)] = structs.replace(held, adapted=True)
                play.say(f"{who.name} learns to make up for it.")
                return
        if left:
            who.traits[who.traits.index(held)] = left
            play.say(f"{who.name} now has {left}.")
        else:
            lose(who, held, play)
