"""Opening and copying any of our SQLite files, with errors that name their cure."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from motjuste.errors import MotjusteError

BUSY_SECONDS = 30
ELSEWHERE = "Let its folder be written to, or set MOTJUSTE_HOME to another."
_CURES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again.",
    sqlite3.SQLITE_CANTOPEN: ELSEWHERE,
    sqlite3.SQLITE_READONLY: ELSEWHERE,
    sqlite3.SQLITE_FULL: "Make some room, and try again.",
    sqlite3.SQLITE_IOERR: "Is the disk full?",
}


@contextmanager
def explained(subject: str, if_damaged: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        cure = _CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, if_damaged)
        raise MotjusteError(f"{subject} cannot be used: {error}. {cure}".strip()) from error


@contextmanager
def opened(file: Path, if_damaged: str = "", mode: str = "rwc") -> Iterator[sqlite3.Connection]:
    """`mode` is SQLite's: `ro`, `rw`, or `rwc` to create the file if it is missing."""
    with explained(str(file), if_damaged), closing(_connect(file, mode)) as connection:
        yield connection


def copy_database(file: Path, target: Path) -> None:
    """As it stands at one moment, even while others write to it. `target` appears whole or not at all."""
    draft = Path(f"{target}-draft")
    try:
        with closing(_connect(file, "rw")) as live, closing(_connect(draft, "rwc")) as copy:
            live.backup(copy)
        draft.replace(target)
    except sqlite3.DatabaseError as error:
        raise MotjusteError(f"{file} could not be copied to {target}: {error}.") from error
    finally:
        draft.unlink(missing_ok=True)


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    # Every slash is escaped: Path.as_uri gives a Windows network path a host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(os.fsencode(file), safe='')}?mode={mode}", BUSY_SECONDS, uri=True)
