"""One of the game's lists: called for all its entries, or indexed by an id or a name."""

from functools import cached_property
from typing import Generic

from rulewright.engine.content import ListedT, load
from rulewright.names import find


class Catalog(Generic[ListedT]):
    def __init__(self, kind: str, entry: type[ListedT]) -> None:
        self._kind, self._entry = kind, entry

    def __call__(self) -> list[ListedT]:
        return list(self._by_id.values())

    def __getitem__(self, name: str) -> ListedT:
        return self._by_id.get(name) or find(name, self._by_name, self._kind.replace("_", " "))

    @cached_property
    def _by_id(self) -> dict[str, ListedT]:
        entries = load("rulewright.games.song_of_swords", self._kind, self._entry)
        return {entry.id: entry for entry in entries}

    @cached_property
    def _by_name(self) -> dict[str, ListedT]:
        return {name: entry for entry in self() for name in (entry.name, *entry.aliases)}
