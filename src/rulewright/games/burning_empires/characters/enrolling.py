"""Bringing a burned character to the table."""

from collections.abc import Sequence
from typing import ClassVar

from rulewright.engine.commands import Command
from rulewright.engine.fields import Field, Group, Pick, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor, SeatId
from rulewright.engine.state import seat_options
from rulewright.engine.steps import StepT
from rulewright.errors import Problem, Refusal
from rulewright.games.burning_empires.characters.builder import BURNER
from rulewright.games.burning_empires.characters.burned import Burned
from rulewright.games.burning_empires.characters.choices import Burn
from rulewright.games.burning_empires.characters.party import BurnedState, Draft
from rulewright.games.burning_empires.characters.rulings import character_readings
from rulewright.games.burning_empires.play.entering import fill_from
from rulewright.games.burning_empires.world.builder import BURNER as WORLDS
from rulewright.games.common.characters import add_character
from rulewright.games.common.quick import Ability
from rulewright.names import counted


def _on_this_world(choices: Values, state: BurnedState[StepT]) -> Burn:
    world = BURNER.taken_from("world", state.world) if state.world else {}
    return BURNER.of(choices | world | {"rulings": character_readings(state.rulings)})


class Enrol(Command, frozen=True):
    title: ClassVar = "Burn a character"

    choices: Values
    player: SeatId | None = None

    @classmethod
    def fields(cls, state: BurnedState[StepT], actor: Actor) -> Sequence[Field]:
        player = Pick("player", "Played by", optional=True, options=seat_options(state.people))
        return [Group("choices", "Choices", fields=BURNER.fields()), *[player] * actor.is_gm]

    def run(self, state: BurnedState[StepT], play: Play) -> None:
        burn = _on_this_world(self.choices | {"goal": ""}, state)
        if not burn.name:
            raise Refusal("Give the character a name.")
        world = state.world and state.world.under(state.rulings)
        report, burned = BURNER.check(burn), Burned(burn)
        play.breach(*report.problems, *(WORLDS.check(world).problems if world else ()))
        if (
            report.problems
            and (age := Burned(BURNER.of(self.choices)).career.age) != burned.career.age
        ):
            said = f"This table’s world makes {burn.name} {burned.career.age} years old, not {age}."
            play.breach(Problem(said, "p. 102"))
        if report.todo:
            first, *rest = report.todo
            more = f" And {len(rest)} more to do." * bool(rest)
            play.breach(Problem(f"Unfinished. {first}{more}", "pp. 92-123"))
        stock, age = burned.career.stock, burned.career.age
        paths = ", ".join(path.name for path in burned.career.paths) or "no lifepaths"
        play.say(f"{play.who} burns {burn.name}, a {stock} of {age}: {paths}.")
        for warning in report.warnings:
            play.say(warning.message, source=warning.source)
        abilities = [Ability(name, exponent) for name, exponent in burned.abilities().items()]
        character = add_character(burn.name, abilities, self.player, state, play)
        fill_from(burned, character)
        state.burns[character.id] = burn
        state.drafts.pop(play.actor.seat, None)


class SaveDraft(Enrol, frozen=True):
    """Each seat keeps one, however illegal."""

    type: ClassVar = "draft"
    title: ClassVar = "Save a draft character"

    def run(self, state: BurnedState[StepT], play: Play) -> None:
        burn = _on_this_world(self.choices, state)
        report = BURNER.check(burn)
        counts = [
            counted(len(burn.lifepaths), "lifepath"),
            counted(len(report.problems), "problem"),
        ]
        progress = f"{burn.name or 'Unnamed'}: {', '.join(counts)}, {len(report.todo)} to do"
        state.drafts[play.actor.seat] = Draft(burn, progress)
        play.say(f"{play.who} saves a draft. {progress}.")
