"""What is installed, where, and what is wrong. Nothing here builds, downloads or migrates."""

import os
import platform
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.folders import LEASES, is_intact
from motjuste.network.model import FAILURE
from motjuste.settings import Home, Settings
from motjuste.sources.catalogue import Entry
from motjuste.store.database import MIGRATIONS, is_emptied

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
    yield _settings(home)
    yield from _store(home)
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


def _settings(home: Home) -> Check:
    try:
        chosen = ", ".join(f"{name} = {value!r}" for name, value in vars(Settings.read(home.settings)).items())
    except (MotjusteError, OSError) as error:
        return Check("settings", str(error), False)
    return Check("settings", f"{chosen} ({home.settings}{'' if home.settings.exists() else ' does not exist'})")


def _store(home: Home) -> Iterator[Check]:
    if not home.store.exists():
        yield Check("store", "none yet")
        return
    if is_emptied(home.store):
        yield Check("store", f"{home.store} is an empty file. Restore a backup, or remove it.", False)
        return
    try:
        with closing(sqlite3.connect(home.store)) as store:
            (stored,), (verdict,) = (
                store.execute(f"PRAGMA {ask}").fetchone() for ask in ("user_version", "quick_check")
            )
            sources = store.execute("SELECT * FROM sources").fetchall() if stored == len(MIGRATIONS) else []
    except sqlite3.DatabaseError as error:
        stored, verdict, sources = 0, str(error), []
    if verdict != "ok":
        yield Check("store", f"{home.store} cannot be read ({verdict}). Restore a backup.", False)
    elif stored > len(MIGRATIONS):
        yield Check("store", f"{home.store} was written by a newer motjuste. Upgrade motjuste.", False)
    else:
        yield Check("store", f"{home.store}, format {stored}")
    for entry in map(Entry._make, sources):
        found = entry.file(home).exists()
        advice = "" if found else " is missing. Import it again, or remove the source."
        yield Check(f"source {entry.name}", f"{entry.file(home)}{advice}", found)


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
