from rulewright.games.great_crusade.board import details
from rulewright.games.great_crusade.cast import UNASKED, Adjust
from rulewright.games.great_crusade.lists import ATTRIBUTES, SKILLS, as_written, spelt
from rulewright.web.fights import FightScreens, Layout

LAYOUTS = {
    "attack": Layout(["target", "weapon"], "Attack", odds=True),
    "set-tns": Layout(list(UNASKED), "Set them"),
    "pass-time": Layout(["to"], "Move time on", explained="to"),
    "sprint": Layout([], "Roll Quickness"),
    "act": Layout(["what", "actions"], "Do it"),
    "withdraw": Layout(["how"], "Leave"),
    "damage": Layout(["level"], "Take it"),
    "treat": Layout(["patient", "skill"], "Roll"),
    "regenerate": Layout(["effect"], "Roll"),
    "gain-boost": Layout(["boost", "choice", "teacher"], "Gain it", explained="boost"),
    "use-implant": Layout(["implant"], "Roll"),
    "remove-boost": Layout(["boost"], "Remove it"),
    "advance": Layout(["skill", "teacher"], "Raise it"),
    "dichotomy": Layout(["pole", "by"], "Move it"),
}
OF_A_SKILL = {
    "Psyche": ["power", "null"],
    "Psychic Prowess": ["dots", "null"],
    "Meditation": ["cleanse"],
}
ONLY_FOR_SOME = {name for names in OF_A_SKILL.values() for name in names}

OWN = FightScreens(
    LAYOUTS,
    details,
    Adjust,
    lambda: map(as_written, [*sorted(SKILLS), *ATTRIBUTES]),
    lambda skill: OF_A_SKILL.get(spelt(skill), ()),
    ONLY_FOR_SOME,
).screens
