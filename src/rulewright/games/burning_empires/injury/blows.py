"""Hits outside a Firefight, and fire that outlasts one (pp. 515, 520)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rulewright.engine.fields import Option, Pick, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.engine.steps import Progress, Prompt, Step
from rulewright.games.burning_empires.injury.damage import RESULTS, result_of
from rulewright.games.burning_empires.injury.fate import Fate
from rulewright.games.burning_empires.injury.tolerances import suit_of
from rulewright.games.burning_empires.injury.wounds import hurt, is_down
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.step import Testing
from rulewright.games.burning_empires.testing.terms import Terms
from rulewright.games.burning_empires.testing.test import Test
from rulewright.names import counted

BURNS_FOR, DOUSING_OB = 3, 1  # exchanges, and of Fire Control
Flames = list[tuple[str, int]]  # each one’s damage, and for how many more exchanges


def flames_from(damages: Sequence[str], result: int) -> Flames:
    """They are a stage below the hit, so an Incidental starts none."""
    return [(damages[result - 1], BURNS_FOR)] if result else []


def burnt_down(flames: Flames) -> Flames:
    return [(damage, left - 1) for damage, left in flames if left > 1]


def devastate(victim: Character, play: Play) -> None:
    if (suit := suit_of(victim)) and suit.tolerance:
        suit.item.condition["damage"] = suit.item.condition.get("damage", 0) + 1
        play.say(f"{victim.name}’s armor is down to AT {suit.tolerance}.", source="p. 519")


class Blow(Step):
    """A hit outside a Firefight, whose damage the Die of Fate picks."""

    withdrawable: ClassVar = False

    victim: str
    cause: str
    damages: list[str]
    die: str
    fate: Fate
    bonus: int = 0
    armored: bool = True
    traits: list[str] = []  # the weapon’s

    def progress(self, state: Campaign, viewer: Actor) -> Progress:
        return Progress(f"{state.character(self.victim).name} is hit")

    def prompts(self, state: Campaign) -> Iterator[Prompt]:
        return self.fate.prompts("blow", self.cause)

    def run(self, state: Campaign, play: Play) -> Step | None:
        def result(face: int) -> int:
            return result_of(self.die, face + self.bonus)

        text = f"Damage from {self.cause}" + f", at {self.bonus:+}" * bool(self.bonus)
        face = self.fate.throw(text, "p. 515", play, lambda face: RESULTS[result(face)])
        victim = state.character(self.victim)
        damage = self.damages[result(face)]
        taken = hurt(victim, damage, self.cause, state, play, armored=self.armored)
        if taken and taken.dice and "Devastator" in self.traits:
            devastate(victim, play)
        flames = flames_from(self.damages, result(face)) * ("It Burns!" in self.traits)
        return Afire(victim.id, flames) if flames and not victim.health.dead else None


class Afire(Step):
    """Each answer is an exchange."""

    withdrawable: ClassVar = False

    victim: str
    flames: Flames
    answer: str = ""  # "burn", "retardant", or who fights it

    def progress(self, state: Campaign, viewer: Actor) -> Progress:
        return Progress(f"{state.character(self.victim).name} is on fire")

    def prompts(self, state: Campaign) -> Iterator[Prompt]:
        def take(values: Values, play: Play) -> None:
            self.answer = values["fire"]

        victim = state.character(self.victim)
        if self.answer or victim.health.dead:
            return
        able = (c for c in state.characters if c.listed("Fire Control") and not is_down(c, state))
        damage = " and ".join(damage for damage, _ in self.flames)
        options = [
            Option("burn", "It burns on", about=f"{damage} for this exchange"),
            Option("retardant", "A retardant is at hand"),
            *(Option(each.id, f"{each.name} fights it", about="Fire Control") for each in able),
        ]
        left = max(left for _, left in self.flames)
        yield Prompt(
            path=f"fire/{left}",
            seat=victim.seat,
            question=f"{victim.name} will burn for {counted(left, 'more exchange')}.",
            fields=[Pick("fire", "Your answer", "burn", options=options)],
            take=take,
            default="it burns on",
            take_default=partial(take, {"fire": "burn"}),
            form="buttons",
        )

    def run(self, state: Campaign, play: Play) -> Step | None:
        victim = state.character(self.victim)
        if victim.health.dead:
            return None
        if self.answer == "retardant":
            play.say(f"The fire on {victim.name} is put out.", source="p. 520")
            return None
        if self.answer == "burn":
            for damage, _ in self.flames:
                hurt(victim, damage, "fire", state, play)
            return Afire(victim.id, flames) if (flames := burnt_down(self.flames)) else None
        rescuer, purpose = state.character(self.answer), f"the fire on {victim.name}"
        terms = Terms(purpose=purpose, source="p. 520", ob=DOUSING_OB, abilities=["Fire Control"])
        play.say(f"{rescuer.name} fights {purpose}.")
        return Dousing([Test.of(rescuer, terms)], victim.id, self.flames)


class Dousing(Testing):
    withdrawable: ClassVar = False

    victim: str
    flames: Flames

    def title(self, state: Campaign) -> str:
        return f"{state.character(self.victim).name} is on fire"

    def then(self, results: Sequence[Result], state: Campaign, play: Play) -> Step:
        return Afire(self.victim, self.flames, "retardant" if results[0].passed else "burn")
