"""The tests that a volley forces: Steel, a disrupter’s shock, a crash (pp. 502-503, 519, 565)."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from rulewright.engine.play import Play
from rulewright.engine.steps import Step
from rulewright.games.burning_empires.firefight.harm import crash
from rulewright.games.burning_empires.firefight.ledger import disposition
from rulewright.games.burning_empires.firefight.record import Fight, Member, Trial, Unit
from rulewright.games.burning_empires.firefight.roster import fight_terms, own_test
from rulewright.games.burning_empires.firefight.rulings import SHARE
from rulewright.games.burning_empires.firefight.steps import FightTests
from rulewright.games.burning_empires.firefight.vehicles import (
    control,
    crew_of,
    model_of,
    speed_rank,
)
from rulewright.games.burning_empires.play.factors import Factor, Lingering
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.steel import steel_test
from rulewright.games.burning_empires.testing.test import Test

LEADERLESS = "their leader broke"


def _test(trial: Trial, unit: Unit, member: Member, state: Campaign) -> Test:
    if trial.kind == "Steel":
        test = steel_test(
            state.character(member.id), f"Steel for {trial.cause}", "p. 502", trial.ob
        )
        test.terms.action = unit.turn.action if unit.turn else ""
        return test
    if craft := unit.craft(trial.cause):
        model = model_of(craft)
        terms = fight_terms(
            f"bringing {craft.name} down whole",
            "pp. 564-565",
            model.skills,
            control(model, craft.damage),
            ob=trial.ob,
        )
    else:
        terms = fight_terms(f"the {trial.cause}’s shock", "p. 519", ["Forte"], ob=trial.ob)
    return own_test(unit, member, terms, state)


def trials(fight: Fight, state: Campaign, play: Play) -> Step | None:
    due, fight.trials, step = fight.trials, [], Enduring([], [])
    for trial in due:
        unit = fight.unit_of(trial.member)
        assert unit
        member = unit.member(trial.member)
        if member.status == "out":
            if craft := unit.craft(trial.cause):
                crash(unit, craft, state, play)
        elif trial.kind != "Steel" or not member.is_trooper:
            step.tests.append(_test(trial, unit, member, state))
            step.trials.append(trial)
    return step if step.tests or fight.trials else None


class Enduring(FightTests):
    doing: ClassVar = "Steel and other trials"

    trials: list[Trial]

    def question(self, test: Test, state: Campaign) -> str:
        if test.terms.abilities != ["Steel"]:
            return super().question(test, state)
        return f"{state.character(test.roller).name}: {test.terms.purpose}, against hesitation."

    def finish(self, results: Sequence[Result], fight: Fight, state: Campaign, play: Play) -> None:
        for trial, test, result in zip(self.trials, self.tests, results, strict=True):
            unit = fight.unit_of(trial.member)
            assert unit
            member, craft = unit.member(trial.member), unit.craft(trial.cause)
            if craft and not result.passed:
                crash(unit, craft, state, play)
            elif craft and (craft.wrecked or not speed_rank(craft)[1]):
                play.say(f"{craft.name} comes down safely.", source="p. 565")
                for each in crew_of(unit, craft) if craft.wrecked else ():
                    each.aboard = ""
            elif result.passed or member.status == "out":
                continue
            elif trial.kind == "Disrupter":
                _shock(unit, member, -result.margin, state, play)
            else:
                own = ((test.reckoning and test.reckoning.base) or 1) - trial.ob
                _shake(
                    unit, member, trial.cause, -result.margin > ceil(own / 2), fight, state, play
                )


def _shock(unit: Unit, member: Member, ob: int, state: Campaign, play: Play) -> None:
    if member.is_trooper:
        member.shocked += ob
    else:
        shock = Lingering(Factor("Disrupted", "p. 519", ob=ob), until="scene")
        state.character(member.id).lingering.append(shock)
    play.say(f"{member.name} is at +{ob} Ob for the rest of the scene.", source="p. 519")


def _shake(
    unit: Unit, member: Member, cause: str, breaks: bool, fight: Fight, state: Campaign, play: Play
) -> None:
    """Troopers falter with the one who leads them (p. 508)."""
    if member.status == "broken":
        return
    before, leads = disposition(unit), member is unit.commander
    member.status, member.why = "broken" if breaks else "hesitating", cause
    member.until = fight.volleys + 1
    if SHARE.of(state.rulings) == "one" and disposition(unit) == before:
        member.withheld = 1
    has_no_heir = unit.commander.status == "broken"
    for trooper in (each for each in unit.able if each.is_trooper and leads):
        trooper.status, trooper.until = "broken" if has_no_heir else "hesitating", member.until
        trooper.why = LEADERLESS * has_no_heir
    what = "breaks, and does nothing until rallied" if breaks else "hesitates for a volley"
    cost = f" {unit.name} has {disposition(unit)}." * (disposition(unit) != before)
    heir = f" {unit.commander.name} takes command." * (
        leads and unit.commander is not member and not has_no_heir
    )
    play.say(f"{member.name} {what}.{cost}{heir}", source="pp. 502-503")
