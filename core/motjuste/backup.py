"""Copying a home folder while it is in use."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.settings import Home
from motjuste.store import Store

_PASSING = shutil.ignore_patterns("*.lock", "*-wal", "*-shm", "*-journal", "*.before-*.sqlite", "draft-*")


def back_up(home: Home, store: Store, target: Path) -> None:
    """`target` appears whole or not at all, and only its owner may read it."""
    target = target.absolute()
    if target.exists() and any(target.iterdir()):
        raise MotjusteError(f"{target} is not empty. Name a new folder.")
    if target.resolve().is_relative_to(home.data.resolve()):
        raise MotjusteError(f"Name a folder outside {home.data}.")

    def left_out(folder: str, names: list[str]) -> set[str]:
        return _PASSING(folder, names) | {name for name in names if Path(folder, name) in (home.cache, store.path)}

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=target.parent) as scratch:
        draft = Path(scratch, "home")
        draft.mkdir()
        store.backup(draft / store.path.name)  # first, since a source's file is there before the store names it
        shutil.copytree(home.data, draft, ignore=left_out, copy_function=_copy, dirs_exist_ok=True)
        draft.chmod(0o700)
        if target.exists():
            target.rmdir()
        draft.rename(target)


def _copy(file: str, target: str) -> None:
    if not file.endswith(".sqlite"):
        shutil.copy2(file, target)
        return
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
