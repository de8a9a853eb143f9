"""The tests that a volley forces: Steel, a shock, foam, a crash (pp. 502-503, 519, 544, 565)."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from rulewright.engine.play import Play
from rulewright.engine.steps import Step
from rulewright.games.burning_empires.firefight.harm import crash, patch_up
from rulewright.games.burning_empires.firefight.ledger import LEADERLESS, disposition
from rulewright.games.burning_empires.firefight.record import Fight, Member, Trial, Unit
from rulewright.games.burning_empires.firefight.roster import (
    fight_terms,
    own_test,
    sheet_of,
    sheetless,
)
from rulewright.games.burning_empires.firefight.rulings import BROKEN_LEADER, SHARE
from rulewright.games.burning_empires.firefight.steps import FightTests
from rulewright.games.burning_empires.firefight.vehicles import (
    control,
    crew_of,
    model_of,
    speed_rank,
)
from rulewright.games.burning_empires.injury.treatment import AIDS, TREATMENT_OBS
from rulewright.games.burning_empires.play.exponents import hesitation
from rulewright.games.burning_empires.play.factors import Factor, Lingering
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.steel import steel_test
from rulewright.games.burning_empires.testing.telling import name_of
from rulewright.games.burning_empires.testing.test import Test


def _test(trial: Trial, unit: Unit, member: Member, state: Campaign) -> Test:
    if trial.kind == "Foam":
        foam, ob = AIDS["Foam"], TREATMENT_OBS["Surgery"][trial.cause]
        terms = fight_terms("treating the Injury", "p. 544", foam.skills, ob=ob, open_ended=True)
        trooper = sheet_of(unit, member, state)
        name, dice = f"{member.name}’s foam", foam.exponent or 0
        return sheetless(name, "Surgery", dice, terms, trooper, state)
    if trial.kind == "Steel" and member.is_trooper:
        ob = hesitation(state, sheet_of(unit, member, state)) + trial.ob
        terms = fight_terms(f"facing {trial.cause}", "p. 502", ["Steel"], ob=ob, open_ended=True)
        return own_test(unit, member, terms, state)
    if trial.kind == "Steel":
        test = steel_test(state.character(member.id), f"facing {trial.cause}", "p. 502", trial.ob)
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
        else:
            step.tests.append(_test(trial, unit, member, state))
            step.trials.append(trial)
    return step if step.tests or fight.trials else None


class Enduring(FightTests):
    doing: ClassVar = "trials"
    why: ClassVar = (
        "Failing Steel costs a volley. Failing by over half of hesitation breaks a soldier."
    )

    trials: list[Trial]

    def question(self, test: Test, state: Campaign) -> str:
        if test.terms.abilities != ["Steel"]:
            return super().question(test, state)
        return f"{name_of(test, state)} rolls Steel against hesitation, {test.terms.purpose}."

    def finish(self, results: Sequence[Result], fight: Fight, state: Campaign, play: Play) -> None:
        for trial, test, result in zip(self.trials, self.tests, results, strict=True):
            unit = fight.unit_of(trial.member)
            assert unit
            member, craft = unit.member(trial.member), unit.craft(trial.cause)
            if trial.kind == "Foam":
                play.say(
                    f"The foam {patch_up(member) if result.passed else 'fails'}.", source="p. 544"
                )
            elif craft and not result.passed:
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
    if member.status == "broken":
        return
    before, leads = disposition(unit), member is unit.officer
    member.status, member.why = "broken" if breaks else "hesitating", cause
    member.until = fight.volleys + 1
    if SHARE.of(state.rulings) == "one" and disposition(unit) == before:
        member.withheld = 1
    if leads:
        _falter(unit, member.until, state)
    unit.report(f"{member.name} {'breaks' if breaks else 'hesitates'}")
    said = [f"{member.name} {'breaks, until rallied' if breaks else 'hesitates for a volley'}."]
    if disposition(unit) != before:
        said.append(f"{unit.name} has {disposition(unit)}.")
    if leads and breaks and unit.officer.status != "broken":
        said.append(f"{unit.officer.name} takes command.")
    play.say(" ".join(said), source="pp. 502-503")


def _falter(unit: Unit, until: int, state: Campaign) -> None:
    """Troopers stumble with the one who leads them (p. 508)."""
    is_routed = BROKEN_LEADER.of(state.rulings) == "rout" and unit.commander.status == "broken"
    for trooper in (each for each in unit.able if each.is_trooper):
        trooper.status, trooper.until = "broken" if is_routed else "hesitating", until
        trooper.why = LEADERLESS if is_routed else ""
