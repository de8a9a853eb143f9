from typing import ClassVar

from rulewright.engine.game import Game
from rulewright.games.common.game import COMMON_COMMANDS, CommonStep, sample_cast
from rulewright.games.common.state import CommonState, QuickCharacter
from rulewright.games.infinity.quick import QUICK
from rulewright.games.infinity.roll import Roll


class State(CommonState[CommonStep[Roll], QuickCharacter], kw_only=True):
    quick: ClassVar = QUICK


GAME = Game(
    id="infinity",
    title="Infinity",
    credit="by Jasyn Jones (Daddy Warpig)",
    state=State,
    commands=COMMON_COMMANDS,
    sample=lambda: sample_cast(
        Duelist="Melee 12, Dodge 10, Taunt 7",
        Pilot="Vehicles 11, Firearms 9, Trick 8",
    ),
)
