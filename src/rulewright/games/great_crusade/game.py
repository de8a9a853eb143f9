from typing import ClassVar

from rulewright.engine.game import Game
from rulewright.games.common.game import COMMON_COMMANDS, CommonStep, sample_cast
from rulewright.games.common.state import CommonState, QuickCharacter
from rulewright.games.great_crusade.quick import QUICK
from rulewright.games.great_crusade.roll import Roll


class State(CommonState[CommonStep[Roll], QuickCharacter], kw_only=True):
    quick: ClassVar = QUICK


GAME = Game(
    id="great-crusade",
    title="Great Crusade",
    credit="by the author of wiktul30k.com, in Games Workshop’s setting",
    state=State,
    commands=COMMON_COMMANDS,
    sample=lambda: sample_cast(
        Armsman="Weapongence 3, Precision 2, Strength 5, Dexterity 6",
        Astropath="Psyche 4, Alertness 2, Strength 3, Perception 4",
    ),
)
