"""Who is watching which table, so that they can be woken when it changes."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulewright.engine.seats import SeatId
from rulewright.tables import Table
from rulewright.tables.moment import Moment

MOST_WATCHERS = 200  # of one seat
POLLING_COUNTS_FOR = 10  # seconds


@dataclass(eq=False)
class Watcher:
    seat: SeatId
    shows_presence: bool
    # A flag and not a queue, so a slow viewer falls behind alone and costs no memory.
    behind: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = defaultdict(set)
        self._polled: dict[tuple[str, SeatId], float] = {}
        self._latest: dict[str, tuple[Moment, set[int]]] = {}

    def is_full(self, table: str, seat: SeatId) -> bool:
        return sum(watcher.seat == seat for watcher in self._watchers[table]) >= MOST_WATCHERS

    @contextmanager
    def watching(self, table: str, watcher: Watcher) -> Iterator[None]:
        self._watchers[table].add(watcher)
        self._presence_changed(table)
        try:
            yield
        finally:
            self._watchers[table].discard(watcher)
            self._presence_changed(table)

    def polled(self, table: str, seat: SeatId) -> None:
        self._polled[table, seat] = time.monotonic() + POLLING_COUNTS_FOR

    def is_connected(self, table: str, seat: SeatId) -> bool:
        polling = time.monotonic() < self._polled.get((table, seat), 0)
        return polling or any(watcher.seat == seat for watcher in self._watchers[table])

    def latest(self, table: Table) -> tuple[Moment, set[int]]:
        """The table and the devices that may see it, read once for all who were woken."""
        if table.id not in self._latest:  # in this order, or a lost phone could see one act more
            self._latest[table.id] = table.now, table.keys.live_at(table.id)
        return self._latest[table.id]

    def wake(self, table: str) -> None:
        self._latest.pop(table, None)
        for watcher in self._watchers[table]:
            watcher.behind.set()

    def wake_all(self) -> None:
        for table in self._watchers:
            self.wake(table)

    def _presence_changed(self, table: str) -> None:
        self._latest.pop(table, None)  # it may be older than the newcomer's device
        for watcher in self._watchers[table]:
            if watcher.shows_presence:
                watcher.behind.set()
