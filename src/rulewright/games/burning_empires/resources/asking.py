"""Commands whose ability is fixed, and whose roll is declared by the same act."""

from collections.abc import Sequence

from rulewright.engine.fields import Field, Group, Values
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.engine.steps import Forecast
from rulewright.games.burning_empires.play.clock import drop_implied_scene
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing import telling
from rulewright.games.burning_empires.testing.declaring import ASK_HELP, pool_fields, with_answers
from rulewright.games.burning_empires.testing.forecast import forecast
from rulewright.games.burning_empires.testing.step import Testing
from rulewright.games.burning_empires.testing.terms import Terms
from rulewright.games.burning_empires.testing.test import Test
from rulewright.games.common.tests import dice_field

LONGEST_OFFER = 60


def offer_name(name: str) -> str:
    """Offers are ticked by name, in a list that commas divide."""
    return name.replace(",", "")[:LONGEST_OFFER].strip()


def pool_group(ability: str, state: Campaign, actor: Actor, *more: Field) -> Group:
    """Of an attribute, which takes no FoRKs."""
    test = Test(actor.seat, Terms(abilities=[ability], forks=[]))
    fields = [each for each in pool_fields(test, state) if each.name != "forks"]
    return Group("pool", "Pool", fields=[*more, *fields, *dice_field(state).fields, ASK_HELP])


def _answers(test: Test, pool: Values, ticked: Sequence[str]) -> Values:
    applied = [*test.declaration.applied, *pool["apply"], *ticked]
    return pool | {"forks": [], "apply": list(dict.fromkeys(applied))}


def odds_of(test: Test, pool: Values, state: Campaign, ticked: Sequence[str] = ()) -> Forecast:
    return forecast(with_answers(test, _answers(test, pool, ticked), state), [], state)


def roll(
    step: Testing, pool: Values, state: Campaign, play: Play, ticked: Sequence[str] = ()
) -> None:
    (test,) = step.tests
    drop_implied_scene(state, play)
    if stakes := telling.stakes(test):
        play.say(stakes, source="p. 294")
    test.wants_help = False
    step.declare(test, state, _answers(test, pool, ticked), play)
    play.begin(step)
