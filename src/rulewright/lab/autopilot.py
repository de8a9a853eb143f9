"""Bots at a real table. They send the commands that a person would, from their own seat's view."""

from collections.abc import Callable

from rulewright.dice import system_dice
from rulewright.engine.referee import Body
from rulewright.engine.seats import Actor
from rulewright.errors import Refusal
from rulewright.lab.scenario import by_default, scenarios_of
from rulewright.tables import Sitting, Table
from rulewright.tables.sitting import Look

MOST_IN_A_ROW = 500  # acts, after which bots wait for a person
NO_DEVICE = 0  # an id that no token is given, so that no browser is shown a bot's secrets


def has_bots(table: Table) -> bool:
    return any(seat.bot for seat in table.now.state.people)


def play_on(table: Table, acted: Callable[[], object] = lambda: None) -> None:
    """Until no bot has anything to do."""
    for _ in range(MOST_IN_A_ROW):
        seats = [seat for seat in table.now.state.people if seat.bot]
        if not any(_act(Sitting(table, Actor(s.id, NO_DEVICE)), s.bot) for s in seats):
            return
        acted()


def _act(sitting: Sitting, style: str) -> bool:
    """A table's own rulings or edits can make a move illegal. The bot then takes the default."""
    look = sitting.look()
    for body in filter(None, (_move(look, style), by_default(look))):
        try:
            sitting.send(body)
        except Refusal:
            continue
        return True
    return False


def _move(look: Look, style: str) -> Body | None:
    for scenario in scenarios_of(look.table.game.id).values():
        bot = scenario.styles.get(style) or next(iter(scenario.styles.values()))
        if body := bot.move(look, system_dice):
            return body
    return None
