"""Derived data lives in immutable folders, named by their inputs, built under a lock and published by rename."""

import hashlib
import json
import os
import shutil
import uuid
import weakref
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from motjuste.errors import MotjusteError
from motjuste.progress import SILENT, Progress

MANIFEST, LEASES = "sizes.json", "leases"
WAITING = "Waiting for another motjuste to finish building"


def digest(parts: Iterable[str | bytes]) -> str:
    """A short name for these inputs."""
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(part.encode() if isinstance(part, str) else part)
        hashed.update(b"\0")
    return hashed.hexdigest()[:16]


class Folder:
    """`shelf/name`, built if it is missing or damaged. No process removes it while this object lives.

    A shelf holds the versions of one thing: publishing a new one clears away the unused others.
    """

    def __init__(self, shelf: Path, name: str, build: Callable[[Path], object], progress: Progress = SILENT) -> None:
        self.path = shelf / name
        self._lease()
        if is_intact(self.path):
            return
        shelf.mkdir(parents=True, exist_ok=True)
        with _in_turn(shelf / "build.lock", progress):
            if not is_intact(self.path):
                _publish(self.path, build)
                clear_unused(shelf)

    def _lease(self) -> None:
        file = self.path.parent / LEASES / f"{self.path.name}.{uuid.uuid4().hex}"
        with suppress(OSError):  # on a read-only disk nobody can remove the folder either
            lock = FileLock(file, thread_local=False)
            lock.acquire()
            weakref.finalize(self, _end_lease, lock)


def _in_turn(file: Path, progress: Progress) -> AbstractContextManager[object]:
    lock = FileLock(file)
    with suppress(Timeout):
        return lock.acquire(timeout=0.5)
    progress.step(WAITING, 0)
    held = lock.acquire()
    progress.step(WAITING, 1)
    return held


def is_intact(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / MANIFEST).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def clear_unused(shelf: Path) -> None:
    """Remove every folder on the shelf that no living process holds. The caller holds the shelf's build lock."""
    held = {LEASES}
    for lease in (shelf / LEASES).glob("*"):
        try:
            with FileLock(lease, timeout=0):
                pass
            lease.unlink(missing_ok=True)
        except (Timeout, PermissionError):
            held.add(lease.stem)
    for folder in shelf.iterdir():
        if folder.is_dir() and folder.name not in held:
            shutil.rmtree(folder, ignore_errors=True)


def _end_lease(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _publish(folder: Path, build: Callable[[Path], object]) -> None:
    draft = folder.with_name(f"draft-{uuid.uuid4().hex}")
    draft.mkdir()
    try:
        build(draft)
        sizes = {file.name: file.stat().st_size for file in draft.iterdir()}
        for name in sizes:
            with (draft / name).open("rb+") as file:
                os.fsync(file.fileno())  # after a power cut, a file of the right size could hold nothing
        (draft / MANIFEST).write_text(json.dumps(sizes), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():  # Windows keeps a file that is mapped
            raise MotjusteError(f"{folder} is damaged, and cannot be removed. Stop whatever uses it, and try again.")
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
