from collections.abc import Iterator

from rulewright.engine.play import Play
from rulewright.games.burning_empires.play.chapter import Chapter
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.factors import Factor
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.resources.tax import RESOURCES, Tax
from rulewright.games.burning_empires.testing.results import Result
from rulewright.games.burning_empires.testing.test import Test


class Rules(Chapter):
    title = "Resources"

    def on_exponent(self, state: Campaign, character: Character, ability: str) -> Iterator[Factor]:
        if character.purse.tax and ability == RESOURCES:
            yield Factor("Tax", "p. 361", -character.purse.tax)

    def after_test(self, state: Campaign, test: Test, result: Result, play: Play) -> None:
        if test.ability == RESOURCES and result.ob is not None and result.margin < 0:
            tax = Tax.of(test, result)
            tax.raise_to(tax.least(test), state, play)


CHAPTER = Rules()
