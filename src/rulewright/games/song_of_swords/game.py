from typing import ClassVar

from rulewright.engine.game import Game
from rulewright.games.common.game import COMMON_COMMANDS, CommonStep, sample_cast
from rulewright.games.common.state import CommonState, QuickCharacter
from rulewright.games.song_of_swords.quick import QUICK
from rulewright.games.song_of_swords.roll import Roll


class State(CommonState[CommonStep[Roll], QuickCharacter], kw_only=True):
    quick: ClassVar = QUICK


GAME = Game(
    id="song-of-swords",
    title="Song of Swords",
    credit="by James Lacombe, Zachary T. Irwin and Taylor Davis (Opaque Industries)",
    state=State,
    commands=COMMON_COMMANDS,
    sample=lambda: sample_cast(
        Sellsword="STR 6, AGI 5, END 5, WIL 4, Athletics 2",
        Scout="STR 4, AGI 6, END 4, PER 6, Stealth 3",
    ),
)
