"""Copies of the save file, made as play goes on and thinned as they age."""

import shutil
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from rulewright.errors import NotStored, Unknown
from rulewright.names import find
from rulewright.tables import export
from rulewright.tables.database import Database, is_damage
from rulewright.tables.shelf import FILE, Tables
from rulewright.tables.table import Table

EVERY = timedelta(hours=1)
# The newest of each of this many hours, days and months in which a backup was made.
KEPT = {"%Y%m%d%H": 6, "%Y%m%d": 7, "%Y%m": 12}
_NAME = "%Y-%m-%d-%H%M%S"


def _made(backup: Path) -> datetime:
    return datetime.strptime(backup.stem, _NAME).replace(tzinfo=UTC)


class Backups:
    def __init__(
        self, folder: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.data, self.folder, self._clock = folder, folder / "backups", clock

    def newest_first(self) -> list[Path]:
        pattern = "[0-9]" * 4 + "-??-??-" + "[0-9]" * 6 + ".sqlite3"
        return sorted(self.folder.glob(pattern), reverse=True)

    def make(self, database: Database) -> Path:
        database.copy_to(made := self.folder / f"{self._clock():{_NAME}}.sqlite3")
        backups, kept = self.newest_first(), {made}
        for period, count in KEPT.items():
            newest = {f"{_made(each):{period}}": each for each in reversed(backups)}
            kept.update(list(newest.values())[-count:])
        for backup in set(backups) - kept:
            backup.unlink(missing_ok=True)
        return made

    def make_if_due(self, database: Database) -> None:
        """If a table has been played since the last, and that was a while ago."""
        played = database.value("SELECT max(played) FROM tables")
        last = next(map(_made, self.newest_first()), None)
        if played and (not last or datetime.fromisoformat(played) >= last <= self._clock() - EVERY):
            self.make(database)

    def named(self, name: str | None) -> Path:
        backups = {each.stem: each for each in self.newest_first()}
        if not backups:
            raise Unknown(f"There is no backup in {self.folder}.")
        return find(Path(name).stem, backups, "backup", Unknown) if name else max(backups.values())

    def restore(self, backup: Path, only: str | None = None) -> list[Table]:
        """Its tables come back as new ones, so nothing is written over."""
        with TemporaryDirectory() as scratch:
            shutil.copy(backup, Path(scratch, FILE))
            with Tables(scratch) as old:
                ids = [old.open(only).id] if only else [each.table for each in old.summaries()]
                packed = [export.pack(old.database, table) for table in reversed(ids)]
        self._set_aside_if_damaged()
        with Tables(self.data) as tables, tables.database.transaction():
            return [tables.import_(each) for each in packed]

    def _set_aside_if_damaged(self) -> None:
        try:
            with closing(Database(self.data / FILE)) as database:
                if database.value("PRAGMA quick_check") == "ok":
                    return
        except NotStored as error:
            if not is_damage(error.__cause__):
                raise
        for file in list(self.data.glob(f"{FILE}*")):
            file.rename(file.with_name(f"damaged-{self._clock():{_NAME}}-{file.name}"))
