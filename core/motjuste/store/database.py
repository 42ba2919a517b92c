"""Opening, migrating and writing to the store. Several processes and threads may share it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from motjuste.errors import MotjusteError
from motjuste.store.files import BUSY_SECONDS, ELSEWHERE, copy_database, explained

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
RESTORE = "Restore a backup, or move the file away to start afresh."
Parameters = Sequence[object] | Mapping[str, object]


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._explained():
                if not self._is_current():
                    with FileLock(path.with_suffix(".lock")):
                        self._migrate()
        except OSError as error:
            raise MotjusteError(f"The store at {path} cannot be used: {error.strerror}. {ELSEWHERE}") from error

    @property
    def connection(self) -> sqlite3.Connection:
        """This thread's own. It commits each statement, except inside `transaction`."""
        if not hasattr(self._threads, "own"):
            made = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False, factory=_Own)
            made.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            self._threads.own = made
        own: sqlite3.Connection = self._threads.own
        return own

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self.connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Holds the write lock, and commits all or nothing. One inside another joins it."""
        with self._explained():
            connection = self.connection
        if connection.in_transaction:
            yield connection
            return
        with self._explained(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def backup(self, target: Path) -> None:
        copy_database(self.path, target)

    def _is_current(self) -> bool:
        exists = self.path.exists() and self.path.stat().st_size > 0
        return exists and known_version(self.path, self.connection) == len(MIGRATIONS)

    def _migrate(self) -> None:
        refuse_if_emptied(self.path)
        version = known_version(self.path, self.connection)
        if 0 < version < len(MIGRATIONS):
            self.backup(self.path.with_suffix(f".before-{version + 1}.sqlite"))
        self.connection.execute("PRAGMA journal_mode = WAL")
        steps = "\n".join(file.read_text(encoding="utf-8") for file in MIGRATIONS[version:])
        with self.connection:
            self.connection.executescript(f"BEGIN IMMEDIATE; {steps}\nPRAGMA user_version = {len(MIGRATIONS)};")

    def _explained(self) -> AbstractContextManager[None]:
        return explained(f"The store at {self.path}", RESTORE)


def refuse_if_emptied(file: Path) -> None:
    """SQLite would take it for a new store, whose first import would sweep away the files of the old one's sources."""
    if file.exists() and not file.stat().st_size:
        raise MotjusteError(f"The store at {file} is an empty file. {RESTORE}")


def known_version(file: Path, connection: sqlite3.Connection) -> int:
    """How many migrations the store has had."""
    if (version := int(connection.execute("PRAGMA user_version").fetchone()[0])) > len(MIGRATIONS):
        raise MotjusteError(f"{file} was written by a newer motjuste. Upgrade motjuste to open it.")
    return version


class _Own(sqlite3.Connection):
    """It closes when its thread or its store ends."""

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # it never opened
            self.close()
