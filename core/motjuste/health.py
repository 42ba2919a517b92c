"""What is installed, where, and what is wrong. Nothing here builds, downloads or migrates."""

import json
import os
import platform
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.folders import LEASES, is_intact
from motjuste.network.model import FAILURE
from motjuste.senses.corpus.lessons import CORPORA
from motjuste.settings import Home, Settings
from motjuste.sources import stored
from motjuste.sources.catalogue import Entry
from motjuste.store.database import MIGRATIONS, RESTORE, known_version, refuse_if_emptied
from motjuste.store.files import opened

FIRST_RUN_BYTES = 1_200_000_000
OLDEST_SQLITE = (3, 38)  # JSON functions are built in from here


class Check(NamedTuple):
    subject: str
    finding: str
    is_well: bool = True


def examine(home: Home) -> Iterator[Check]:
    yield Check("motjuste", f"{version('motjuste')}, on Python {platform.python_version()}, {platform.system()}")
    recent = sqlite3.sqlite_version_info >= OLDEST_SQLITE
    yield Check("SQLite", sqlite3.sqlite_version + ("" if recent else " is too old. Use a newer Python."), recent)
    for command in ("motjuste-lsp", "motjuste-bot"):
        yield Check(command, shutil.which(command) or "not on PATH, so give editors and services its full path")
    yield _folder("data folder", home.data)
    yield _folder("cache folder", home.cache)
    yield _tried("settings", partial(_settings, home.settings))
    yield _tried("store", partial(_store, home.store))
    yield from (_tried(f"source {entry.name}", partial(_source, entry, home)) for entry in _sources(home))
    for file in sorted((home.data / CORPORA).glob("*.sqlite")):
        yield _tried(f"corpus {file.stem}", partial(_database, file, "`motjuste learn --undo` clears it."))
    yield _encoder(home.cache / "encoder")
    shelves = sorted(filter(Path.is_dir, (home.cache / "index").glob("*")))
    yield from (_derived(f"index {shelf.name}", shelf) for shelf in shelves or [home.cache / "index" / "en"])


def _folder(subject: str, folder: Path) -> Check:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        return Check(subject, f"{folder} cannot be written to. Change that, or set MOTJUSTE_HOME.", False)
    free = shutil.disk_usage(nearest).free
    advice = "" if free > FIRST_RUN_BYTES else ", and a rebuild may need more"
    return Check(subject, f"{folder} ({free / 1e9:.1f} GB free{advice})", not advice)


def _settings(file: Path) -> str:
    chosen = ", ".join(f"{name} = {json.dumps(value)}" for name, value in vars(Settings.read(file)).items())
    return f"{chosen} ({file}{'' if file.exists() else ' does not exist'})"


def _tried(subject: str, examination: Callable[[], object]) -> Check:
    try:
        return Check(subject, str(examination()))
    except (MotjusteError, OSError) as error:
        return Check(subject, str(error), False)


def _store(file: Path) -> str:
    if not file.exists():
        return "none yet"
    refuse_if_emptied(file)
    with opened(file, RESTORE, "rw") as store:
        return f"{_database(file, RESTORE)}, format {known_version(file, store)}"


def _database(file: Path, if_damaged: str) -> Path:
    with opened(file, if_damaged, "rw") as connection:
        if (verdict := connection.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise MotjusteError(f"{file} is damaged ({verdict}). {if_damaged}")
    return file


def _sources(home: Home) -> list[Entry]:
    """None where the store is missing, damaged or in another format."""
    with suppress(MotjusteError), opened(home.store, mode="rw") as store:
        if known_version(home.store, store) == len(MIGRATIONS):
            return list(map(Entry._make, store.execute("SELECT * FROM sources")))
    return []


def _source(entry: Entry, home: Home) -> Path:
    stored.verify(entry.file(home), entry.name)
    return entry.file(home)


def _encoder(shelf: Path) -> Check:
    if (shelf / FAILURE).exists() and not any(map(is_intact, shelf.iterdir())):
        reason = (shelf / FAILURE).read_text(encoding="utf-8")
        return Check("encoder", f"{reason} Delete {shelf / FAILURE} to try again at once, or set model_folder.", False)
    return _derived("encoder", shelf)


def _derived(subject: str, shelf: Path) -> Check:
    folders = [folder for folder in shelf.glob("*") if folder.is_dir() and folder.name != LEASES]
    if whole := list(filter(is_intact, folders)):
        return Check(subject, f"{shelf} ({sum(f.stat().st_size for w in whole for f in w.iterdir()) / 1e6:.0f} MB)")
    return Check(subject, ("damaged or unfinished" if folders else "none yet") + "; it is made when next needed")
