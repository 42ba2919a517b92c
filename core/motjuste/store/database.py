"""Opening, migrating and writing to the store. Several processes and threads may share it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from sqlite_utils import Database

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
BUSY_SECONDS = 30
Parameters = Sequence[object] | Mapping[str, object]


class Store:
    """The file's `user_version` counts the migrations that it has had."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            if self._version() != len(MIGRATIONS):
                with FileLock(path.with_suffix(".lock")):
                    self._migrate()

    @property
    def connection(self) -> sqlite3.Connection:
        """This thread's own. It commits each statement, except inside `transaction`."""
        return self._thread().connection

    @property
    def db(self) -> "Database":
        """`connection`, with sqlite-utils' helpers."""
        return self._thread().db

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self.connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Holds the write lock, and commits all or nothing. One inside another joins it."""
        connection = self.connection
        if connection.in_transaction:
            yield connection
            return
        with self._explained(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def backup(self, target: Path) -> None:
        """Copy the store as it stands at one moment, even while others write to it."""
        with self._explained(), closing(sqlite3.connect(target)) as copy:
            self.connection.backup(copy)

    def _thread(self) -> "_Connection":
        if not hasattr(self._threads, "own"):
            self._threads.own = _Connection(self.path)
        own: _Connection = self._threads.own
        return own

    def _version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        version = self._version()
        if version > len(MIGRATIONS):
            raise MotjusteError(f"{self.path} was written by a newer motjuste. Upgrade motjuste to open it.")
        if 0 < version < len(MIGRATIONS):
            self.backup(self.path.with_suffix(f".before-{version + 1}.sqlite"))
        self.connection.execute("PRAGMA journal_mode = WAL")
        steps = "\n".join(file.read_text(encoding="utf-8") for file in MIGRATIONS[version:])
        with self.connection:
            self.connection.executescript(f"BEGIN IMMEDIATE; {steps}\nPRAGMA user_version = {len(MIGRATIONS)};")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise MotjusteError(f"The store at {self.path} cannot be used: {error}.") from error


class _Connection:
    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        self.connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")

    @cached_property
    def db(self) -> "Database":
        from sqlite_utils import Database  # slow to import, and no query needs it

        return Database(self.connection, execute_plugins=False)

    def __del__(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()
