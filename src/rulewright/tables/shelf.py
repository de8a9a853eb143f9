"""All of a host's tables."""

import os
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from rulewright import games
from rulewright.dice import Source, system_dice
from rulewright.engine.fields import Text
from rulewright.engine.seats import GM, Actor
from rulewright.errors import Refusal, Stale, Unknown
from rulewright.names import find, fold, quote, series
from rulewright.tables import export
from rulewright.tables.database import Database
from rulewright.tables.keys import Keyring
from rulewright.tables.table import Table

TABLE_NAME = Text("name", "The table’s name", longest=80)
DEFAULT_PORT = 8750
FILE = "tables.sqlite3"


def data_folder() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("RULEWRIGHT_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("Rulewright", appauthor=False)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class TableSummary(Struct, frozen=True):
    table: str
    game: str
    name: str
    played: datetime
    revision: int


class Tables:
    """Opens the tables in a folder, by default the user's data folder."""

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        dice: Source = system_dice,
        clock: Callable[[], datetime] = _now,
        in_memory: bool = False,
    ) -> None:
        path = Path(":memory:") if in_memory else Path(folder or data_folder()) / FILE
        self.database = Database(path)
        self.keys = Keyring(self.database)
        self._dice, self._clock = dice, clock
        self._open: dict[str, Table] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def new(
        self,
        game: str,
        name: str,
        *,
        sample: bool = False,
        rulings: Mapping[str, str] | None = None,
    ) -> Table:
        rules = games.load(game)
        with self.database.transaction():
            state = msgspec.json.encode(rules.state(), order="deterministic")
            table = self.open(self._add(rules.id, name, state))
            if rulings:
                with suppress(Stale):  # they are the defaults
                    table.gm.send({"type": "rule", **rulings})
            for command in rules.sample() if sample else ():
                table.run(Actor(GM), command)
        return table

    def _add(self, game: str, name: str, state: bytes) -> str:
        table_id, played = secrets.token_hex(4), self._clock().isoformat()
        sql = (
            "INSERT INTO tables (id, game, name, played, revision, state) VALUES (?, ?, ?, ?, 0, ?)"
        )
        self.database.run(sql, table_id, game, TABLE_NAME.read(name), played, state)
        return table_id

    def export(self, table: Table) -> bytes:
        table.announce(Actor(GM), "The host exports the table, sealed choices and all.")
        return export.pack(self.database, table.id)

    def import_(self, data: bytes) -> Table:
        """As a new table, whose seats need new links. A refusal leaves nothing behind."""
        found, kept, entries = export.unpack(data)
        run = self.database.run
        with self.database.transaction():
            table_id, last, devices = self._add(kept.game, kept.name, bytes(kept.state)), 0, [0]
            for entry, row in entries:
                delta = None if bytes(row.delta) == b"null" else bytes(row.delta)
                stored = entry.actor.seat, row.status, bytes(row.entry), delta
                run(
                    "INSERT INTO entries VALUES (?, ?, ?, NULL, ?, ?, ?)",
                    table_id,
                    entry.number,
                    *stored,
                )
                last = entry.number
                devices.append(entry.actor.device or 0)
            run("UPDATE tables SET revision = ? WHERE id = ?", last, table_id)
            self.database.migrate(table_id, found)
            self.keys.skip_ids_to(max(devices))
            table = self.open(table_id)
            try:
                table.gm.view()
            except (Refusal, LookupError, StopIteration, RuntimeError) as error:
                raise Refusal(f"The table in that file does not hold together: {error!s}") from None
            table.announce(Actor(GM), "The host imports the table. Every seat needs a new link.")
        return table

    def open(self, table: str) -> Table:
        """By its id or its name."""
        sql = "SELECT id, game, name FROM tables WHERE id = ? AND NOT deleted"
        rows = self.database.run(sql, table) or self.database.run(sql, self._id_of(table))
        table_id, game, name = rows[0]
        if table_id not in self._open:
            self._open[table_id] = Table(
                self.database, table_id, name, games.load(game), dice=self._dice, clock=self._clock
            )
        return self._open[table_id]

    def _id_of(self, name: str) -> str:
        summaries = self.summaries()
        alike = [summary.table for summary in summaries if fold(summary.name) == fold(name)]
        if len(alike) > 1:
            raise Refusal(f"Several tables are called {quote(name)}. Use {series(alike, 'or')}.")
        known = {key: each.table for each in summaries for key in (each.name, each.table)}
        return find(name, known, "table", Unknown)

    def summaries(self, *, deleted: bool = False) -> list[TableSummary]:
        """The most recently played first."""
        rows = self.database.run(
            "SELECT id, game, name, played, revision FROM tables WHERE deleted = ?"
            " ORDER BY played DESC, rowid DESC",
            deleted,
        )
        return [
            TableSummary(table, game, name, datetime.fromisoformat(played), revision)
            for table, game, name, played, revision in rows
        ]

    def set_deleted(self, table_id: str, deleted: bool) -> None:
        """A deleted table is hidden and shut, but stays in the file and can be brought back."""
        sql = "UPDATE tables SET deleted = ? WHERE id = ? RETURNING id"
        if not self.database.run(sql, deleted, table_id):
            raise Unknown(f"There is no table {quote(table_id)}.")

    def gm_token(self, table: Table) -> str:
        return self.keys.issue(table.id, GM, is_link=True)

    @property
    def address(self) -> str:
        """Where these tables were last served, for links that are made at the command line."""
        stored = self.database.value("SELECT value FROM settings WHERE name = 'address'")
        return stored or f"http://127.0.0.1:{DEFAULT_PORT}"

    @address.setter
    def address(self, url: str) -> None:
        self.database.run("INSERT OR REPLACE INTO settings VALUES ('address', ?)", url)
