"""The eight maneuvers, and the skills that serve for each in each phase (pp. 417-427)."""

from typing import Literal

from rulewright.engine.content import Listed, cached, load

ASSESS, CONSERVE, FLAK, GAMBIT = "Assess", "Conserve", "Flak", "Gambit"
GO_TO_GROUND, INUNDATE, PIN, TAKE_ACTION = "Go to Ground", "Inundate", "Pin", "Take Action"

ENFORCE, JUMP, GROW = "enforce regulation", "jump to another star", "grow a host"
AIMS = {  # intents that other chapters have rules for, and the maneuvers that may carry them
    ENFORCE: ((TAKE_ACTION, PIN, INUNDATE), "p. 366"),
    JUMP: ((CONSERVE, GO_TO_GROUND), "p. 568"),
    GROW: ((CONSERVE, INUNDATE), "p. 607"),
}


class Maneuver(Listed, frozen=True, kw_only=True):
    scene: Literal["conflict", "building"]  # that its side has to play (pp. 429-430)
    versus: list[str]  # it is independent of the rest
    only_defends: bool = False  # and so is not rolled unless it is versus
    needs_assess: bool = False
    infiltration: list[str]
    usurpation: list[str]
    invasion: list[str]

    def skills(self, phase: str) -> list[str]:
        return list(getattr(self, phase.lower()))


@cached
def maneuvers() -> dict[str, Maneuver]:
    return {each.name: each for each in load(__package__.rpartition(".")[0], "maneuver", Maneuver)}
