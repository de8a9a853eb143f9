"""Result-based actions: a skill roll toward some aim, alone or with a partner."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from rulewright.dice import Odds, VersusOdds
from rulewright.engine.fields import Field, Flag, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.engine.steps import Forecast, Progress, Prompt, Step
from rulewright.errors import Impossible, Problem
from rulewright.games.singularity.acting import (
    RESULTS,
    Action,
    check_not_hunkered,
    check_on_time,
    pick_character,
    record,
)
from rulewright.games.singularity.choosing import ways
from rulewright.games.singularity.headers import HEAT, Header
from rulewright.games.singularity.lists import SKILLS, skills_with
from rulewright.games.singularity.roll import successes
from rulewright.games.singularity.stakes import (
    Committed,
    Stake,
    commit,
    fit_skill,
    odds_of,
    read_stakes,
    stakes_field,
)
from rulewright.games.singularity.state import Character, State
from rulewright.games.singularity.wounds import wound_by_die
from rulewright.names import series

COOPERATION = "“Cooperative Actions”"


class Aim(Struct, tag=True, forbid_unknown_fields=True):
    """What a roll is for. `rollers` is one character, or two who cooperate."""

    action: ClassVar[str]  # as a header names it
    source: ClassVar[str] = RESULTS

    def describe(self, state: State, *, plural: bool) -> str:
        raise NotImplementedError

    def target(self, state: State) -> str | int | None:
        return None

    def skills(self, state: State) -> Sequence[str]:
        """Those that can serve."""
        return list(SKILLS)

    def problems(self, rollers: Sequence[Character], skill: str, state: State) -> Iterator[Problem]:
        return iter(())

    def odds(self, stakes: Sequence[Stake], state: State) -> Odds | VersusOdds:
        return odds_of(stakes, state)

    def achieve(self, rollers: Sequence[Character], scored: int, state: State, play: Play) -> None:
        raise NotImplementedError


AimT = TypeVar("AimT", bound=Aim)


def _vetted(
    aim: Aim, stakes: Sequence[Stake], wanted: str | None, state: State
) -> tuple[list[Character], str, list[Problem]]:
    rollers = [state.citizen(each) for each in dict.fromkeys(s.character for s in stakes)]
    skill, problems = fit_skill(stakes, wanted, state, prefer=aim.skills(state))
    return rollers, skill, [*problems, *aim.problems(rollers, skill, state)]


def forecast_of(aim: Aim, stakes: Sequence[Stake], wanted: str | None, state: State) -> Forecast:
    _, skill, problems = _vetted(aim, stakes, wanted, state)
    roll = f"{skill}: {' + '.join(stake.label for stake in stakes)}"
    return Forecast(roll, aim.odds(stakes, state), breaches=problems)


def attempt(
    aim: Aim,
    stakes: Sequence[Stake],
    wanted: str | None,
    state: State,
    play: Play,
    excused: Sequence[Problem] = (),
) -> None:
    rollers, skill, problems = _vetted(aim, stakes, wanted, state)
    play.breach(*(problem for problem in problems if problem not in excused))
    committed = commit(stakes, state, play)
    doing = aim.describe(state, plural=len(rollers) > 1)
    committed.tell(f"{series(each.name for each in rollers)} {doing}", skill, play, aim.source)
    claims = committed.claims(state, lead=rollers[0])
    header = Header(action=aim.action, skill=skill, target=aim.target(state), dice=claims)
    record(state, play, rollers[0], header)
    if len(rollers) > 1:
        _adjudicate(committed, state, play)
    if committed.result.critical_failure:
        for roller in rollers:
            wound_by_die(roller, state, play)
    aim.achieve(rollers, committed.result.successes, state, play)


def _adjudicate(committed: Committed, state: State, play: Play) -> None:
    for mine, theirs in ((0, 1), (1, 0)):
        giver, partner = (state.citizen(committed.stakes[n].character) for n in (mine, theirs))
        cooled = min(successes(committed.dice[mine].value), partner.heat)
        if giver.has("Adjudicator") and cooled:
            partner.heat -= cooled
            play.say(f"Adjudicator: {partner.name} loses {cooled} Heat.", source="“Abilities”")


class ResultAction(Action, frozen=True, kw_only=True):
    cooperative: ClassVar[bool] = True

    stakes: Values
    partner: str | None = None

    def aim(self, state: State) -> Aim:
        raise NotImplementedError

    @classmethod
    def aim_fields(cls, state: State) -> Sequence[Field]:
        return ()

    @classmethod
    def further_fields(cls, state: State) -> Sequence[Field]:
        partner = pick_character("partner", "Cooperate with", state.playing, optional=True)
        return [
            *cls.aim_fields(state),
            stakes_field(state),
            *([partner] if cls.cooperative else []),
        ]

    def _stakes(self, state: State) -> list[Stake]:
        character = state.citizen(self.character)
        return read_stakes(self.stakes, character, state, most=1 if self.partner else 2)

    def forecast(self, state: State, actor: Actor) -> Forecast:
        return forecast_of(self.aim(state), self._stakes(state), self.stakes["skill"], state)

    def act(self, character: Character, state: State, play: Play) -> None:
        aim, stakes, wanted = self.aim(state), self._stakes(state), self.stakes["skill"]
        if not self.partner:
            attempt(aim, stakes, wanted, state, play)
            return
        partner = state.citizen(self.partner)
        if partner is character:
            raise Impossible("It takes two to cooperate.")
        skill, problems = fit_skill(stakes, wanted, state, prefer=aim.skills(state))
        problems += aim.problems([character, partner], skill, state)
        play.breach(*problems)
        play.threw |= stakes[0].landed is not None
        _check_can_cooperate([character, partner], play)
        play.begin(proposal := Proposal(aim, stakes[0], wanted, partner.id, problems))
        play.say(f"{proposal.progress(state, play.actor).title}.", source=COOPERATION)


def _check_can_cooperate(partners: Sequence[Character], play: Play) -> None:
    for each in partners:
        check_not_hunkered(each, play)


class Proposal(Step, Generic[AimT]):
    """No die is spent or thrown until the partner agrees."""

    aim: AimT
    stake: Stake
    skill: str | None
    partner: str
    excused: list[Problem]  # broken by the offer, which stands only if the GM let them through
    suggested: Values = {}  # the partner's die, where a post named it
    answered: bool = False

    def progress(self, state: State, viewer: Actor) -> Progress:
        lead, partner = state.citizen(self.stake.character), state.citizen(self.partner)
        offer = self.stake.label + (f" {self.stake.landed.value}" if self.stake.landed else "")
        together = self.aim.describe(state, plural=True)
        return Progress(f"{lead.name} offers {offer} if {partner.name} will help: they {together}")

    def prompts(self, state: State) -> Iterator[Prompt]:
        lead, partner = state.citizen(self.stake.character), state.citizen(self.partner)
        if self.answered or not (lead.in_play and partner.in_play):
            return

        def both(values: Values) -> tuple[list[Stake], str | None]:
            given = values["stakes"]
            if not (given["dice"] or given["heat"]):
                given = given | self.suggested
            own = read_stakes(given, partner, state, most=1)
            return [self.stake, *own], self.skill or given["skill"]

        def take(values: Values, play: Play) -> None:
            self.answered = True
            if values["decline"]:
                play.say(f"{partner.name} does not join {lead.name}.")
                return
            check_on_time(state, play)
            _check_can_cooperate([lead, partner], play)
            attempt(self.aim, *both(values), state, play, self.excused)

        fitting = skills_with(*([] if self.stake.stat == HEAT else [self.stake.stat]))
        skills = [s for s in self.aim.skills(state) if s in fitting and s in lead.unwounded]
        skills = [self.skill] if self.skill else skills
        yield Prompt(
            path="join",
            seat=partner.seat,
            whom=partner.name,
            question=f"{self.progress(state, Actor(partner.seat)).title}.",
            fields=[stakes_field(state), Flag("decline", "Decline")],
            take=take,
            default="the offer lapses",
            take_default=lambda play: take({"decline": True}, play),
            button="Cooperate",
            hints=lambda: ways(partner, state, skills=skills, beside=self.stake),
            forecast=lambda values: forecast_of(self.aim, *both(values), state),
        )

    def run(self, state: State, play: Play) -> None:
        if not self.answered:
            play.say("An offer to cooperate lapses, as one of the two has left play.")
