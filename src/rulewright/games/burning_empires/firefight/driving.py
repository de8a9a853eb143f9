"""Vehicles outside a fight: journeys, races, pursuit and repair (pp. 547-568)."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rulewright.engine.fields import Field, Flag, Number, Option, Pick
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.errors import Impossible, Problem, Refusal
from rulewright.games.burning_empires.firefight.specialists import FIRE_CONTROL_OB
from rulewright.games.burning_empires.firefight.vehicles import (
    DISTORTION,
    SPEED_GRADES,
    control,
    integrity,
    owned,
    speed,
)
from rulewright.games.burning_empires.firefight.words import listing
from rulewright.games.burning_empires.gear import Armor, Vehicle, Weapon, gear_named, vehicles
from rulewright.games.burning_empires.play.character import Character, Item
from rulewright.games.burning_empires.play.factors import Factor
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing.commands import Alone
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.step import Testing
from rulewright.games.burning_empires.testing.terms import Terms
from rulewright.games.burning_empires.testing.test import Test
from rulewright.games.common.characters import OnASheet, character_options, whose_field

ON_FOOT = "On foot"
WEAPON_REPAIR_OBS = {"Squad Support Weapons": 2, "Vehicular Weapons": 4, "Artillery": 6}
JOURNEYS = {
    "local": (
        "Nearby, or to orbit",
        "It fits between scenes. An orbital needs a shuttle and its owner’s leave, "
        "and a quarantine may hold visitors there.",
    ),
    "continent": ("Across continents", "At sub or zero index it takes a maneuver."),
    "planet": (
        "To another planet",
        "It takes a maneuver: best Go to Ground, Conserve, Gambit or Take Action.",
    ),
    "star": (
        "To another star",
        "It must be the intent of a Conserve or Go to Ground maneuver that earns downtime.",
    ),
}


def _vehicle_field(name: str, label: str) -> Pick:
    return Pick(
        name,
        label,
        ON_FOOT,
        options=[Option(n, n) for n in (ON_FOOT, *(each.name for each in vehicles()))],
    )


class Mount(NamedTuple):
    character: Character
    model: Vehicle | None

    @property
    def damage(self) -> dict[str, int]:
        return next(
            (item.condition for item, model in owned(self.character) if model is self.model), {}
        )

    @property
    def grade(self) -> int:
        return SPEED_GRADES.index(self.model.speed_grade) if self.model else 0

    def test(self, terms: Terms, *, flat_out: bool) -> Test:
        if self.model and not (
            speed(self.model, self.damage) and integrity(self.model, self.damage)
        ):
            raise Impossible(f"{self.character.name}’s {self.model.name} cannot move (p. 563).")
        if not self.model:
            terms.abilities = ["Speed"]
        elif flat_out:
            terms.abilities, terms.exponent = ["Speed"], speed(self.model, self.damage)
            terms.purpose, terms.logs = f"{self.model.name}, {terms.purpose}", "never"
        else:
            terms.abilities, terms.technology = list(self.model.skills), False
            terms.factors.append(control(self.model, self.damage))
        return Test.of(self.character, terms)


class Drive(OnASheet, frozen=True):
    title: ClassVar = "Travel, race or give chase"
    moves_on: ClassVar = "sender"

    vehicle: str
    aim: str
    rival: str | None
    their_vehicle: str
    flat_out: bool
    they_go_flat_out: bool
    ob: int

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        aims = [
            Option("race", "Race"),
            Option("chase", "Give chase"),
            *(Option(key, label) for key, (label, _) in JOURNEYS.items()),
        ]
        return [
            whose_field(state, actor),
            _vehicle_field("vehicle", "Vehicle"),
            Pick("aim", "To", options=aims),
            Pick(
                "rival",
                "Rival or quarry",
                optional=True,
                options=character_options(state.characters),
            ),
            _vehicle_field("their_vehicle", "Their vehicle"),
            Flag("flat_out", "Chase flat out", hint="Speed in place of skill."),
            Flag("they_go_flat_out", "The quarry trusts to Speed"),
            Number("ob", "Ob of a journey", 2, low=1, high=12, usual=range(1, 7)),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        own = Mount(state.character(self.character), gear_named(self.vehicle, Vehicle))
        if self.aim in JOURNEYS:
            if self.aim == "star" and own.damage.get(DISTORTION):
                raise Impossible(f"The {DISTORTION} is out until it is repaired (p. 519).")
            play.say(
                f"{own.character.name} sets out. {JOURNEYS[self.aim][1]}", source="pp. 566-568"
            )
            terms = Terms(purpose="the journey", source="p. 548", ob=self.ob, in_scene=True)
            play.begin(Alone([own.test(terms, flat_out=False)]))
            return
        if self.rival in (None, self.character):
            raise Refusal("Say whom else it is against (rival).")
        mounts = [
            own,
            Mount(state.character(self.rival or ""), gear_named(self.their_vehicle, Vehicle)),
        ]
        gap = mounts[0].grade - mounts[1].grade
        flat_out = [bool(gap)] * 2 if self.aim == "race" else [self.flat_out, self.they_go_flat_out]
        by_speed = all(fast or not each.model for fast, each in zip(flat_out, mounts, strict=True))
        play.say(
            f"A {self.aim}: {listing(each.character.name for each in mounts)}.", source="p. 557"
        )
        step = Racing([], [each.character.id for each in mounts], self.aim)
        if by_speed and abs(gap) > 1:
            play.say(step.outcome(gap < 0, state), source="p. 551")
            return
        for n, mount in enumerate(mounts):
            is_slower = by_speed and mount.grade < mounts[1 - n].grade
            terms = Terms(
                purpose=f"the {self.aim}",
                source="pp. 557-558",
                rivals=[(1 - n, 0)],
                in_scene=not n,
                factors=[Factor("A slower grade", "p. 551", doubles=is_slower)],
            )
            step.tests.append(mount.test(terms, flat_out=flat_out[n]))
        play.begin(step)


class Racing(Testing):
    racers: list[str]
    aim: str

    def title(self, state: Campaign) -> str:
        return f"A {self.aim}"

    def outcome(self, winner: int, state: Campaign) -> str:
        chase = ("may follow them there, or force a Firefight", "gets away unseen")
        won = "wins the race" if self.aim == "race" else chase[winner]
        return f"{state.character(self.racers[winner]).name} {won}."

    def then(self, results: Sequence[Result], state: Campaign, play: Play) -> None:
        said = (
            "They are neck and neck." if results[0].tied else self.outcome(results[1].passed, state)
        )
        play.say(said, source="pp. 557-558")


class Fault(NamedTuple):
    label: str
    skill: str
    ob: int
    item: Item
    part: str
    mends: int  # dice


def faults(owner: Character) -> dict[str, Fault]:
    """What can be mended among their gear, by Repair and its kin (pp. 231-240, 519)."""
    found = []
    for item in (each for each in owner.gear if each.condition):
        damage, model = item.condition, gear_named(item.name, Vehicle)
        obs = {"effector": 5, DISTORTION: 4, "damage": 5, "burned out": 5}
        if model:
            obs |= {
                "hull": 2 * damage.get("hull", 0),
                "engine": 2 * damage.get("engine", 0),
                "control": model.control_dice + damage.get("control", 0),
                "sensors": model.sensors_dice + damage.get("sensors", 0),
                "signals": model.signals_dice + damage.get("signals", 0),
                "weapon": WEAPON_REPAIR_OBS.get(model.ordnance or "", 2),
            }
        skill = (
            "Armorer" if gear_named(item.name, Weapon) or gear_named(item.name, Armor) else "Repair"
        )
        if (suit := gear_named(item.name, Armor)) and "Complex" in suit.limitations:
            skill, obs["damage"] = "Iron Artifice", 1 + damage.get("damage", 0)
        for part in (each for each in obs if damage.get(each)):
            dice = 1 if part == "hull" else damage[part]
            found.append(Fault(f"{item.name}: {part}", skill, obs[part], item, part, dice))
        if model and damage.get("hull"):
            is_wreck = not integrity(model, damage)
            skill, ob = (
                ("Jury-Rigging", max(damage["hull"] - 1, 1))
                if is_wreck
                else ("Fire Control", FIRE_CONTROL_OB)
            )
            found.append(Fault(f"{item.name}: {skill}", skill, ob, item, "hull", int(not is_wreck)))
    return {each.label: each for each in found}


class Mend(OnASheet, frozen=True):
    title: ClassVar = "Repair a vehicle or gear"
    moves_on: ClassVar = "sender"

    fault: str | None
    ob: int

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        options = [
            Option(f"{owner.id}/{key}", f"{owner.name}’s {key}", note=f"{each.skill} Ob {each.ob}")
            for owner in state.characters
            for key, each in faults(owner).items()
        ]
        return [
            whose_field(state, actor, "Who repairs"),
            Pick(
                "fault",
                "What",
                optional=True,
                hint="" if options else "No gear is damaged.",
                options=options,
            ),
            Number("ob", "Or something else, at Ob", 3, low=1, high=20, usual=range(1, 9)),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        owner, _, key = (self.fault or "").partition("/")
        fault, mender = (
            faults(state.character(owner))[key] if key else None,
            state.character(self.character),
        )
        fight = state.battles.fight
        if fight and fight.unit_of(mender.id):
            play.breach(Problem("Repair waits for a building scene after the Firefight.", "p. 501"))
        skill, ob = (fault.skill, fault.ob) if fault else ("Repair", self.ob)
        terms = Terms(
            purpose=key or "a repair", source="p. 240", ob=ob, abilities=[skill], in_scene=True
        )
        play.say(f"{mender.name} sets to work.")
        play.begin(Mending([Test.of(mender, terms)], owner, key))


class Mending(Testing):
    owner: str
    fault: str

    def title(self, state: Campaign) -> str:
        return "A repair"

    def then(self, results: Sequence[Result], state: Campaign, play: Play) -> None:
        fault = faults(state.character(self.owner)).get(self.fault) if self.fault else None
        if fault and results[0].passed:
            fault.item.condition[fault.part] -= fault.mends
            done = "is mended" if fault.mends else "will serve for one last test, at Integrity 1"
            by = f" by {fault.mends}" * (fault.item.condition[fault.part] > 0 < fault.mends)
            play.say(f"{fault.item.name} {done}{by}.", source="p. 240")
