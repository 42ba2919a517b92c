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
_ELSEWHERE = "Let its folder be written to, or set MOTJUSTE_HOME to another."
_RESTORE = "Restore a backup, or move the file away to start afresh."
_CURES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again.",
    sqlite3.SQLITE_CANTOPEN: _ELSEWHERE,
    sqlite3.SQLITE_READONLY: _ELSEWHERE,
    sqlite3.SQLITE_CORRUPT: _RESTORE,
    sqlite3.SQLITE_NOTADB: _RESTORE,
    sqlite3.SQLITE_IOERR: "Is the disk full?",
}
Parameters = Sequence[object] | Mapping[str, object]


class Store:
    """The file's `user_version` counts the migrations that it has had."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._explained():
                if not path.exists() or is_emptied(path) or self._version() != len(MIGRATIONS):
                    with FileLock(path.with_suffix(".lock")):
                        self._migrate()
        except OSError as error:
            raise MotjusteError(f"The store at {path} cannot be used: {error.strerror}. {_ELSEWHERE}") from error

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
        with self._explained():
            connection = self.connection
        if connection.in_transaction:
            yield connection
            return
        with self._explained(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def backup(self, target: Path) -> None:
        """Copy the store as it stands at one moment, even while others write to it."""
        copy_database(self.path, target)

    def _thread(self) -> "_Connection":
        if not hasattr(self._threads, "own"):
            self._threads.own = _Connection(self.path)
        own: _Connection = self._threads.own
        return own

    def _version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        if is_emptied(self.path):
            raise MotjusteError(f"The store at {self.path} is an empty file. {_RESTORE}")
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
            cure = _CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            raise MotjusteError(f"The store at {self.path} cannot be used: {error}. {cure}".strip()) from error


def is_emptied(file: Path) -> bool:
    """SQLite would take it for a new store, whose first import would sweep away the files of the old one's sources."""
    return file.exists() and not file.stat().st_size


def copy_database(file: str | Path, target: str | Path) -> None:
    """`target` appears whole or not at all."""
    draft = Path(f"{target}-draft")
    try:
        with closing(sqlite3.connect(file, BUSY_SECONDS)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
        draft.replace(target)
    except sqlite3.DatabaseError as error:
        raise MotjusteError(f"{file} could not be copied to {target}: {error}.") from error
    finally:
        draft.unlink(missing_ok=True)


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
