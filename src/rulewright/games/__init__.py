"""The five games. Each is loaded only when it is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from rulewright.errors import Refusal
from rulewright.names import find, fold

if TYPE_CHECKING:
    from rulewright.engine.builders import Builder
    from rulewright.engine.game import Game
    from rulewright.engine.packing import Packing
    from rulewright.engine.sheets import Sheet
    from rulewright.games.common.quick import QuickRules

IDS = ("burning-empires", "song-of-swords", "singularity", "infinity", "great-crusade")
SHORT = {"burning-empires": "be", "song-of-swords": "sos"}
NAMES = {game_id: game_id for game_id in IDS} | {short: full for full, short in SHORT.items()}


def is_game(name: str) -> bool:
    return fold(name) in map(fold, NAMES)


def id_of(name: str) -> str:
    return find(name, NAMES, "game")


def load(name: str) -> Game[Any]:
    return cast("Game[Any]", _module(name, "game").GAME)


def quick_rules(name: str) -> QuickRules[Any]:
    """A game's basic roll, without the cost of loading the rest of it."""
    return cast("QuickRules[Any]", _module(name, "quick").QUICK)


def builders(name: str) -> Mapping[str, str]:
    """Where each kind of file has its builder, as the game's own package lists them."""
    return cast("Mapping[str, str]", import_module(package_of(name)).BUILDERS)


def builder(name: str, kind: str) -> Builder[Any]:
    """One builder, without the cost of loading the others."""
    part, _, attribute = find(kind, builders(name), "kind of file").partition(":")
    return cast("Builder[Any]", getattr(_module(name, part), attribute))


def blank(name: str, kind: str) -> Sheet:
    """A sheet to print and fill in, such as a script."""
    game = load(name)
    if not game.blanks:
        raise Refusal(f"{game.title} has no blank sheets.")
    return find(kind, game.blanks, "blank sheet")()


def packing(name: str) -> Packing:
    """What a house pack of this game may hold."""
    return cast("Packing", _module(name, "packing").PACKING)


def package_of(name: str, within: str = __name__) -> str:
    return f"{within}.{id_of(name).replace('-', '_')}"


def _module(name: str, part: str) -> Any:
    return import_module(f"{package_of(name)}.{part}")
