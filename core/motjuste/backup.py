"""Copying a home folder while it is in use."""

import shutil
import tempfile
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.settings import Home
from motjuste.sources import catalogue
from motjuste.store.files import copy_database

_PASSING = shutil.ignore_patterns("*.lock", "*-wal", "*-shm", "*-journal", "*.before-*.sqlite*", "draft.gz")


def back_up(home: Home, target: Path) -> None:
    """`target` appears whole or not at all, and only its owner may read it."""
    target = target.absolute()
    if target.exists() and any(target.iterdir()):
        raise MotjusteError(f"{target} is not empty. Name a new folder.")
    if target.resolve().is_relative_to(home.data.resolve()):
        raise MotjusteError(f"Name a folder outside {home.data}.")

    def left_out(folder: str, names: list[str]) -> set[str]:
        drafts = {name for name in names if name.startswith("draft") and Path(folder, name).is_dir()}
        apart = {name for name in names if Path(folder, name) in (home.cache, home.store)}
        return _PASSING(folder, names) | drafts | apart

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=target.parent) as scratch:
        draft = Path(scratch, "home")
        draft.mkdir()
        with catalogue.lock(home):  # so that the store names the files that are there
            copy_database(home.store, draft / home.store.name)
            shutil.copytree(home.data, draft, ignore=left_out, copy_function=_copy, dirs_exist_ok=True)
        draft.chmod(0o700)
        if target.exists():
            target.rmdir()
        draft.rename(target)


def _copy(file: str, target: str) -> None:
    try:
        (copy_database if file.endswith(".sqlite") else shutil.copy2)(Path(file), Path(target))
    except OSError as error:  # copytree would go on, and then list every failure
        raise MotjusteError(f"{file} could not be copied: {error.strerror}.") from error
