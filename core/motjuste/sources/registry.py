"""Adding, sharing and removing sources. A change is all or nothing, and searching goes on while it is made."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock

from motjuste.errors import MotjusteError
from motjuste.folders import clear_unused
from motjuste.network.index import Index
from motjuste.network.view import Viewer
from motjuste.progress import SILENT, Progress
from motjuste.settings import Home
from motjuste.sources import catalogue, stored
from motjuste.sources.catalogue import CORPUS, PACK, Entry
from motjuste.sources.embedding import forget_vectors
from motjuste.store import Store

BUILT_IN = ("english", "wordnet", "lexicon", "taught")
LONGEST_NAME = 40


class Change:
    """The sources as they will be. Nobody else sees any of it until the `with` block ends."""

    def __init__(self, home: Home, listed: Iterable[Entry]) -> None:
        self._home = home
        self.entries = {entry.name: entry for entry in listed}

    def put(
        self,
        name: str,
        language: str,
        records: Iterable[stored.Stored],
        kind: str,
        origin: str = "",
        terms: str = "",
        parts: Iterable[str] = (),
    ) -> Entry:
        """A new source is private. One that replaces another of its name stays as that was."""
        if name != source_name(name) or name in BUILT_IN:
            rule = f"up to {LONGEST_NAME} small letters, digits and hyphens, other than {', '.join(BUILT_IN)}"
            raise MotjusteError(f"{name[:60]!r} cannot name a source. Use {rule}.")
        if (old := self.entries.get(name)) and old.kind != kind and {old.kind, kind} & {PACK, CORPUS}:
            raise MotjusteError(f"There is a source {name} of another kind. Remove it first, or choose another name.")
        draft, shared = catalogue.folder(self._home) / "draft.gz", bool(old and old.shared)
        written = stored.write(draft, name, records)
        entry = self.entries[name] = Entry(name, language, kind, *written, origin, " ".join(parts), terms, shared)
        draft.replace(entry.file(self._home))
        return entry

    def named(self, name: str, kind: str = "") -> Entry:
        if name in BUILT_IN:
            raise MotjusteError(f"{name} is built in, and is always there for everyone.")
        if name not in self.entries:
            known = f"The sources are {', '.join(self.entries)}." if self.entries else "Nothing has been imported."
            raise MotjusteError(f"There is no source {name[:60]!r}. {known}")
        if kind not in ("", self.entries[name].kind):
            raise MotjusteError(f"The source {name} is not a {kind}.")
        return self.entries[name]


class Registry:
    def __init__(self, home: Home, store: Store, progress: Progress = SILENT) -> None:
        self.home, self.store, self.progress = home, store, progress

    def entries(self) -> list[Entry]:
        return catalogue.entries(self.store)

    def add(self, name: str, language: str, records: Iterable[stored.Stored], kind: str, origin: str = "") -> Entry:
        """Add a private source, or replace the one of this name."""
        with self.change() as change:
            return change.put(name, language, records, kind, origin)

    def remove(self, *names: str, kind: str = "") -> None:
        """Remove sources, and all that was made from them."""
        with self.change() as change:
            for entry in {change.named(name, kind) for name in names}:
                del change.entries[entry.name]

    def share(self, name: str, shared: bool = True) -> None:
        """Let everyone who uses this store see a source, or only its owner again."""
        with self.change() as change:
            if shared and change.named(name).kind == CORPUS:
                raise MotjusteError(f"{name} was learned from your own texts, so it cannot be shared.")
            change.entries[name] = change.named(name)._replace(shared=shared)

    @contextmanager
    def change(self) -> Iterator[Change]:
        catalogue.folder(self.home).mkdir(parents=True, exist_ok=True)
        with catalogue.lock(self.home):
            before = self.entries()
            change = Change(self.home, before)
            try:
                yield change
                self._commit(before, sorted(change.entries.values()))
            finally:
                self._sweep([*before, *change.entries.values()])

    def _commit(self, before: list[Entry], after: list[Entry]) -> None:
        languages = sorted({entry.language for entry in set(before) ^ set(after)})
        if not languages:
            return
        viewers = [viewer for code in languages for viewer in (Viewer(language=code), Viewer("", language=code))]
        indexes, stale = [], set()
        for viewer in viewers:
            old, new = (catalogue.sources_among(viewer, listed, self.home) for listed in (before, after))
            if [(s.fingerprint, s.private) for s in old] != [(s.fingerprint, s.private) for s in new]:
                stale.add(viewer.language + "-private" * viewer.is_owner)
                if new:
                    indexes.append(Index.open(self.home.cache, viewer.language, new, self.progress))
        with self.store.transaction() as connection:
            connection.execute("DELETE FROM sources")
            connection.executemany(f"INSERT INTO sources VALUES ({', '.join('?' * len(Entry._fields))})", after)
        kept = {entry.fingerprint for entry in after}
        forget_vectors(self.home, [entry for entry in before if entry.fingerprint not in kept], indexes)
        shelves = [self.home.cache / kind / name for kind in ("index", "vectors") for name in stale]
        for shelf in (*shelves, *(self.home.cache / "translations").glob("*")):
            if shelf.exists():
                with FileLock(shelf / "build.lock"):
                    clear_unused(shelf)

    def _sweep(self, touched: Iterable[Entry]) -> None:
        """Remove the files and segments that the store does not name, whether the change was made or failed."""
        listed = self.entries()
        for file in set(catalogue.folder(self.home).glob("*.gz")) - {entry.file(self.home) for entry in listed}:
            with suppress(PermissionError):  # Windows keeps a file that is open, until a later sweep
                file.unlink()
        for shelf in _segment_shelves(touched) - _segment_shelves(listed) - {"en"}:
            shutil.rmtree(self.home.cache / "segments" / shelf, ignore_errors=True)


def _segment_shelves(entries: Iterable[Entry]) -> set[str]:
    """Each source's own, and its language's list of words."""
    return {shelf for entry in entries for shelf in (f"{entry.language}-{entry.name}", entry.language)}


def source_name(text: str) -> str:
    """The nearest name that a source may have."""
    return re.sub(r"[\W_]+", "-", text.lower())[:LONGEST_NAME].strip("-") or "source"
