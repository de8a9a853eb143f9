"""A table for one person against a bot. It lives in memory, apart from every campaign."""

from rulewright import games
from rulewright.engine.seats import GM
from rulewright.lab.autopilot import play_on
from rulewright.lab.scenario import Lesson, scenarios_of
from rulewright.names import find
from rulewright.tables import Table, Tables

LEARNER, OPPONENT = "You", "Opponent"


def lessons() -> dict[str, tuple[str, Lesson]]:
    """By name, each with its game."""
    return {
        lesson.name: (game, lesson)
        for game in games.IDS
        for scenario in scenarios_of(game).values()
        for lesson in scenario.lessons
    }


def begin(shelf: Tables, name: str, strength: str | None = None) -> Table:
    """The learner is its GM, and so may undo and override. The opponent has already chosen."""
    game, lesson = find(name, lessons(), "lesson")
    styles = {**{s: s for s in lesson.strengths}, **{v: k for k, v in lesson.strengths.items()}}
    style = find(strength or next(iter(styles)), styles, "strength")
    table = shelf.new(game, lesson.title)
    table.gm.do("rename", name=LEARNER)
    table.gm.do("invite", name=OPPONENT, bot=style)
    lesson.set_up(table.gm, [GM, OPPONENT])
    play_on(table)
    return table
