"""Devices that roll, hinder or strike, and obstacles of nature (pp. 383, 387-388, 602)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from msgspec import structs

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Option, Pick, Text
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.engine.steps import Progress, Prompt, Step
from rulewright.errors import Refusal
from rulewright.games.burning_empires.equipment.devices import automations, parts_of
from rulewright.games.burning_empires.firefight.ground import negate
from rulewright.games.burning_empires.injury.damage import RESULTS, result_of
from rulewright.games.burning_empires.injury.fate import Fate
from rulewright.games.burning_empires.play.abilities import is_skill, proper_name
from rulewright.games.burning_empires.play.character import Character, Item
from rulewright.games.burning_empires.play.factors import Factor, Lingering
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.resources.asking import Attempt, offer_name
from rulewright.games.burning_empires.skills import skill_named, skills
from rulewright.games.burning_empires.technology.parts import Part
from rulewright.games.burning_empires.terms import STATS, Period
from rulewright.games.burning_empires.testing.commands import OB, Alone
from rulewright.games.burning_empires.testing.declaring import plainly
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.terms import Terms
from rulewright.games.burning_empires.testing.test import Test
from rulewright.games.common.characters import LONGEST_NAME, OnASheet, character_options
from rulewright.names import fold, quote, suggest

_AIMED = ("obstacle", "inhibitor", "effector")
_ROLLED = ("automation", "automated-security")
_COATING = "Hallucinogenic Coating"  # the one sample whose failed test lingers, p. 397


class Use(NamedTuple):
    owner: Character
    item: Item
    part: Part


def _uses(state: Campaign, actor: Actor) -> dict[str, Use]:
    return {
        f"{owner.id}/{n}/{place}": Use(owner, item, part)
        for owner in state.played_by(actor)
        for n, item in enumerate(owner.gear, 1)
        for place, part in enumerate(parts_of(item), 1)
        if part.trait.group == "Stats" or part.trait.id in (*_AIMED, *_ROLLED)
        if part.targets or not part.trait.applies_to
    }


class UseDevice(Command, frozen=True):
    type: ClassVar = "device"
    title: ClassVar = "Use a device"
    moves_on: ClassVar = "sender"

    device: str
    ob: int | None
    target: str | None

    @classmethod
    def barred(cls, state: Campaign, actor: Actor) -> str:
        return "" if _uses(state, actor) else "You have no device that rolls, hinders or strikes."

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        options = [
            Option(key, f"{owner.name}’s {item.name}: {part.line}", item.name)
            for key, (owner, item, part) in _uses(state, actor).items()
        ]
        hint, cast = "Of an obstacle or an exotic weapon.", character_options(state.characters)
        return [
            Pick("device", "Device", options=options),
            structs.replace(OB, hint="For its own skill or stat. Without one it is an open test."),
            Pick("target", "Target", optional=True, hint=hint, options=cast),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        use = owner, item, part = _uses(state, play.actor)[self.device]
        if part.trait.id not in _AIMED:
            self._roll(use, state, play)
            return
        if not self.target:
            raise Refusal(f"Say whom {item.name} is used on (target).")
        target = state.character(self.target)
        play.say(f"{owner.name}’s {item.name} is used on {target.name}.", source=part.trait.source)
        if part.trait.id == "obstacle":
            until: Period | None = "maneuver" if fold(item.name) == fold(_COATING) else None
            play.begin(overcoming(target, item.name, part.targets, part.number, until))
        else:
            what = "".join(part.targets) or part.note or "what it was made to cancel"
            strike = Striking(Fate.of(owner), item.name, target.id, what, part.number)
            strike.inhibits = part.trait.id == "inhibitor"
            play.begin(strike)

    def _roll(self, use: Use, state: Campaign, play: Play) -> None:
        """It never FoRKs or advances, and has no artha (p. 387)."""
        owner, item, part = use
        is_skilled = part.trait.id in _ROLLED
        ability = (
            next(iter(part.targets), "Security") if is_skilled else part.trait.name.split()[-1]
        )
        terms = Terms(
            purpose=item.name,
            source=part.trait.source,
            ob=self.ob,
            against=self.target or "",
            abilities=[ability],
            exponent=part.number,
            open_ended=any(a.open_ended and a.skill == ability for a in automations(item)),
            forks=[],
            artha=False,
            logs="never",
        )
        heading = f"{owner.name}’s {item.name} tests {ability} {part.number}"
        heading += f" against Ob {self.ob}" * bool(self.ob)
        play.begin(Alone([plainly(owner, ability, Test.of(owner, terms), state)], heading))
        play.say(f"{heading}.", source=part.trait.source)


def overcoming(
    victim: Character, cause: str, abilities: Sequence[str], ob: int, until: Period | None
) -> "Overcoming":
    source = "p. 602" if until == "scene" else "p. 387"
    terms = Terms(purpose=cause, source=source, ob=ob, abilities=list(abilities), at_once=True)
    return Overcoming([Test.of(victim, terms)], until)


class Overcoming(Attempt):
    until: Period | None  # for how long its margin of failure is a penalty

    def then(self, results: Sequence[Result], state: Campaign, play: Play) -> None:
        (test,), (result,) = self.tests, results
        if result.passed or not self.until:
            return
        factor = Factor(test.terms.purpose, test.terms.source, ob=-result.margin)
        effect = Lingering(factor, [test.ability] * (self.until == "scene"), self.until)
        (victim := state.character(test.roller)).lingering.append(effect)
        play.say(f"{victim.name} suffers {effect}.", source=factor.source)


class NaturalObstacle(Command, frozen=True):
    title: ClassVar = "Use a natural obstacle"

    target: str
    ability: str
    ob: int
    cause: str

    @classmethod
    def barred(cls, state: Campaign, actor: Actor) -> str:
        return OnASheet.barred(state, actor)

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        return [
            Pick("target", "Victim", options=character_options(state.characters)),
            Text("ability", "Stat or skill", longest=LONGEST_NAME, example="Perception"),
            structs.replace(OB, optional=False),
            Text("cause", "The alien’s trait", "A natural obstacle", longest=LONGEST_NAME),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        victim, ability = state.character(self.target), proper_name(self.ability)
        if is_skill(ability) and not (skill_named(ability) or victim.listed(ability)):
            nearest = suggest(ability, [*STATS, *(each.name for each in skills())])
            raise Refusal(f"There is no stat or skill {quote(ability)}.{nearest}")
        play.say(f"{self.cause}: {victim.name} has to test {ability}.", source="p. 602")
        play.begin(overcoming(victim, self.cause, [ability], self.ob, "scene"))


class Striking(Step):
    """An exotic weapon has hit, and the Die of Fate says how hard (p. 383)."""

    fate: Fate
    weapon: str
    target: str
    what: str
    mark: int
    inhibits: bool = False  # an ability, where an effector cancels cover or a trait

    def progress(self, state: Campaign, viewer: Actor) -> Progress:
        return Progress(f"{self.weapon} hits {state.character(self.target).name}")

    def prompts(self, state: Campaign) -> Iterator[Prompt]:
        return self.fate.prompts("exotic", self.weapon)

    def run(self, state: Campaign, play: Play) -> None:
        title = self.progress(state, play.actor).title
        face = self.fate.throw(title, "p. 383", play, lambda n: RESULTS[result_of("General", n)])
        half = self.mark // 2
        dice = (half, self.mark, self.mark + half)[result_of("General", face)]
        target = state.character(self.target)
        fight = state.battles.fight
        if fight and not self.inhibits and negate(self.what, dice, self.target, fight, play):
            return
        factor = Factor(self.weapon, "p. 383", -dice, int(not dice))
        if self.inhibits:
            effect = Lingering(factor, [self.what], "scene", on_exponent=bool(dice))
        else:
            name = offer_name(f"{self.weapon} on {self.what}")
            offer = structs.replace(factor, name=name, when="this test draws on that")
            effect = Lingering(offer, until="scene")
        target.lingering.append(effect)
        play.say(f"{target.name} suffers {effect}.", source="p. 383")
