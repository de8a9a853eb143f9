"""A game's lists, kept as TOML beside its rules and read when they are first needed."""

from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import msgspec
import rtoml  # several times as fast as tomllib, which tells on hundreds of lifepaths
from msgspec import Struct


class Listed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    summarised: ClassVar[tuple[str, ...]] = ()  # fields for the rules, which the summary retells

    id: str
    name: str
    source: str
    summary: str  # one line, in our words
    aliases: list[str] = []  # other names that it goes by


ListedT = TypeVar("ListedT", bound=Listed)


def read(package: str, kind: str) -> Any:
    """The array `KIND` in `content/KIND.toml`."""
    folder = Path(import_module(package).__path__[0], "content")
    return rtoml.loads((folder / f"{kind}.toml").read_text("utf-8"))[kind]


def load(package: str, kind: str, entry: type[ListedT]) -> list[ListedT]:
    return [msgspec.convert(each, entry) for each in read(package, kind)]
