"""Dealing damage by hand, and tending the wounded."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Flag, Number, Option, Pick, Text
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.errors import Impossible, Problem, Refusal
from rulewright.games.burning_empires.gear import Weapon, gear_named, weapons
from rulewright.games.burning_empires.injury.blows import Blow
from rulewright.games.burning_empires.injury.damage import damages
from rulewright.games.burning_empires.injury.enduring import PHARMACOLOGY, drugging
from rulewright.games.burning_empires.injury.fate import Fate
from rulewright.games.burning_empires.injury.passing import has_air, needs_no_air
from rulewright.games.burning_empires.injury.record import Wound, WoundKind
from rulewright.games.burning_empires.injury.tolerances import FOAM_POINTS, KINDS, Suit, suits
from rulewright.games.burning_empires.injury.treatment import (
    AIDS,
    CHILD_REARING,
    TREATMENT_OBS,
    Aid,
    counts_as,
    treatment,
)
from rulewright.games.burning_empires.injury.wounds import hurt, wound
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.common.characters import OnASheet, character_options, whose_field
from rulewright.names import series


class Hurt(OnASheet, frozen=True):
    title: ClassVar = "Take damage or a wound"

    damage: str | None
    wound: WoundKind | None
    weapon: str | None
    bonus: int
    cause: str | None
    unarmored: bool

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        arms = [Option(each.name, each.name) for each in weapons()]
        return [
            whose_field(state, actor),
            Text("damage", "Damage", optional=True, hint="Such as H7.", longest=8, example="H5"),
            Pick("wound", "Or a wound", optional=True, options=[Option(k, k) for k in KINDS]),
            Pick(
                "weapon",
                "Or a hit from",
                optional=True,
                hint="The Die of Fate is thrown.",
                options=arms,
            ),
            Number("bonus", "Added to that die", 0, low=-1, high=6, usual=range(4)),
            Text("cause", "Cause", optional=True, longest=80, example="A fall"),
            Flag("unarmored", "Armor does not count"),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        if sum(map(bool, (self.damage, self.wound, self.weapon))) != 1:
            raise Refusal("Give just one of damage, wound and weapon.")
        character, cause = state.character(self.character), self.cause or self.weapon or "by hand"
        if self.damage:
            hurt(character, self.damage, cause, state, play, armored=not self.unarmored)
        elif self.wound:
            wound(character, self.wound, cause, state, play)
        elif weapon := gear_named(self.weapon or "", Weapon):
            fate = Fate(play.actor.seat, character.real_dice and character.seat == play.actor.seat)
            play.say(f"{character.name} is hit: {weapon.name}.")
            play.begin(
                Blow(
                    character.id,
                    cause,
                    damages(weapon),
                    weapon.die_of_fate,
                    fate,
                    self.bonus,
                    not self.unarmored,
                    weapon.traits,
                )
            )


class Vacuum(OnASheet, frozen=True):
    title: ClassVar = "Enter or leave vacuum"

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        return [whose_field(state, actor)]

    def run(self, state: Campaign, play: Play) -> None:
        character = state.character(self.character)
        health, was_sealed = character.health, has_air(character)
        is_hardy = character.bears("Bioengineered Organism")
        if health.in_vacuum is not None:
            health.in_vacuum, health.air_spent = None, False
            play.say(f"{character.name} has air again.")
            if is_hardy and not was_sealed:
                wound(character, "Injury", "vacuum", state, play)
            return
        health.in_vacuum = 0
        air = ", with a maneuver’s air" * (was_sealed and not needs_no_air(character))
        play.say(
            f"{character.name} is in vacuum{air}.",
            source="pp. 203, 542",
        )
        if not was_sealed and not is_hardy:
            hurt(character, "H16", "vacuum", state, play, armored=False)


def _reservoirs(characters: Iterable[Character], *, empty: bool) -> dict[str, Suit]:
    return {
        owner.id: suit
        for owner in characters
        for suit in suits(owner)
        if suit.has("Foam Reservoir") and (suit.foam <= 0) == empty
    }


class Boon(Command, frozen=True):
    """Foam that has run dry grows again only from a peer’s (p. 545)."""

    title: ClassVar = "Grant a boon of foam"

    character: str
    to: str

    @classmethod
    def barred(cls, state: Campaign, actor: Actor) -> str:
        if not _reservoirs(state.played_by(actor), empty=False):
            return "Nobody whom you play has foam to give."
        return "" if _reservoirs(state.characters, empty=True) else "Nobody’s foam has run dry."

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        def pick(name: str, label: str, cast: Iterable[Character], *, empty: bool) -> Pick:
            owners = list(_reservoirs(cast, empty=empty))
            options = character_options([state.character(each) for each in owners])
            return Pick(name, label, owners[0] if len(owners) == 1 else None, options=options)

        return [
            pick("character", "Who gives it", state.played_by(actor), empty=False),
            pick("to", "To", state.characters, empty=True),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        donor, peer = state.character(self.character), state.character(self.to)
        (given := _reservoirs([donor], empty=False)[donor.id]).drain(1)
        _reservoirs([peer], empty=True)[peer.id].item.condition["foam used"] = FOAM_POINTS - 1
        said = f"{donor.name} grants {peer.name} a point of foam, and has {given.foam} left."
        play.say(said, source="p. 545")


def open_wounds(patients: Iterable[Character]) -> list[Option]:
    """The worst first."""
    living = (each for each in patients if not (each.health.dead or each.health.inorganic))
    found = [(c, w) for c in living for w in c.health.wounds if w.is_open]
    return [
        Option(f"{c.id}/{w.id}", f"{c.name}: {w.kind} {w.id}", c.name, about=w.cause)
        for c, w in sorted(found, key=lambda pair: -KINDS.index(pair[1].kind))
    ]


def wound_at(value: str, state: Campaign) -> tuple[Character, Wound | None]:
    """From one of `open_wounds`."""
    patient, _, number = value.partition("/")
    return state.character(patient), state.character(patient).health.wound(int(number))


class Treat(OnASheet, frozen=True):
    title: ClassVar = "Treat a wound"
    moves_on: ClassVar = "sender"

    wound: str
    skill: str | None
    staunch: bool
    aid: str | None
    aid_helps: bool
    drone_dice: int | None

    @classmethod
    def barred(cls, state: Campaign, actor: Actor) -> str:
        return super().barred(state, actor) or "Nobody needs treating." * (
            not open_wounds(state.characters)
        )

    @classmethod
    def fields(cls, state: Campaign, actor: Actor) -> Sequence[Field]:
        wounds = open_wounds(state.characters)
        skills = [
            Option(s, s, note="Ob " + "/".join(map(str, obs.values())))
            for s, obs in TREATMENT_OBS.items()
        ]
        aids = [
            Option(a.name, a.name, note=f"{a.exponent}" if a.exponent else f"+{a.dice}D")
            for a in AIDS.values()
        ]
        return [
            whose_field(state, actor, "Medic"),
            Pick("wound", "Wound", wounds[0].value if wounds else None, options=wounds),
            Pick(
                "skill",
                "Skill",
                optional=True,
                hint="The medic’s better, unless you say.",
                options=[
                    *skills,
                    Option(CHILD_REARING, CHILD_REARING, note="on a child"),
                    Option(PHARMACOLOGY, PHARMACOLOGY, note="Ob 3"),
                ],
            ),
            Flag("staunch", "Only staunch it", hint="1 Ob easier, and buys a scene."),
            Pick("aid", "Medical technology", optional=True, hint="pp. 538-539", options=aids),
            Flag("aid_helps", "The machine only helps"),
            Number("drone_dice", "Dice of a drone that is shared", optional=True, low=1, high=20),
        ]

    def run(self, state: Campaign, play: Play) -> None:
        medic, (patient, taken) = state.character(self.character), wound_at(self.wound, state)
        assert taken
        aid, scene = self._aid(), state.calendar.scene
        skill = self.skill or best_medicine(medic, aid.skills if aid else medicine_for(patient))
        play.say(f"{medic.name} tends {patient.name}’s {taken.kind}.")
        if skill == PHARMACOLOGY:
            play.begin(drugging(medic, patient))
            return
        if aid and counts_as(skill) not in aid.skills:
            raise Refusal(f"{aid.name} serves for {series(aid.skills, 'or')}, not for {skill}.")
        if not (medic.knows(skill) or (aid and aid.exponent)):
            play.breach(Problem(f"Treatment takes {skill}, which {medic.name} lacks.", "p. 534"))
        is_urgent = self.staunch or taken.kind == "Mortal Wound" or bool(aid and aid.alone)
        if scene and scene.kind != "building" and not is_urgent:
            play.breach(Problem("Treatment takes a building scene.", "p. 534"))
        play.begin(
            treatment(
                medic, patient, taken, skill, staunch=self.staunch, aid=aid, in_scene=not is_urgent
            )
        )

    def _aid(self) -> Aid | None:
        aid = AIDS.get(self.aid or "")
        if aid and aid.open_ended and not aid.alone and self.drone_dice:
            aid = aid._replace(exponent=self.drone_dice)
        if aid and aid.exponent and self.aid_helps:
            if aid.alone:
                raise Impossible(f"{aid.name} neither helps nor is helped (p. 539).")
            return aid._replace(exponent=None, dice=1 + (aid.exponent >= 5))
        return aid


def medicine_for(patient: Character) -> list[str]:
    return [*TREATMENT_OBS, *[CHILD_REARING] * bool(patient.trait("Child"))]


def best_medicine(medic: Character, skills: Sequence[str]) -> str:
    """Surgery’s obstacles are the lower, so it serves whoever has it."""
    return max(skills, key=lambda skill: (medic.rating(skill) is not None, skill == "Surgery"))
