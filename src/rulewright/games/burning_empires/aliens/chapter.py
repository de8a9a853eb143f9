from collections.abc import Iterator

from rulewright.games.burning_empires.aliens import nature
from rulewright.games.burning_empires.aliens.growing import BringLifeForm, BuyingParts, Growing
from rulewright.games.burning_empires.play.chapter import Chapter
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.factors import Factor
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.testing.test import Test


class Rules(Chapter):
    title = "Alien life-forms"
    commands = (BringLifeForm,)
    steps = (Growing, BuyingParts)

    def on_test(self, state: Campaign, character: Character, test: Test) -> Iterator[Factor]:
        return nature.factors(character, test.ability, test.rolled_with)


CHAPTER = Rules()
