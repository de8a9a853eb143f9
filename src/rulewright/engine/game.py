"""A game, as the rest of Rulewright meets it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rulewright.engine.commands import Command
from rulewright.engine.content import Listed
from rulewright.engine.sheets import Sheet
from rulewright.engine.state import State

StateT = TypeVar("StateT", bound=State[Any])


class Game(Struct, Generic[StateT], frozen=True, eq=False, kw_only=True):
    id: str
    title: str
    credit: str
    state: type[StateT]
    commands: Sequence[type[Command]]
    sample: Callable[[], Sequence[Mapping[str, object]]]  # the GM's commands that ready a table
    lists: Mapping[str, Callable[[], Sequence[Listed]]] = {}  # its content, by kind
    board: Callable[[StateT], Struct | None] | None = None  # what everyone may know of the game
    sheet: Callable[[StateT, str], Sheet] | None = None  # of a character in play
    blanks: Mapping[str, Callable[[], Sheet]] = {}  # to print, and fill in at a table
