"""The sentences of a corpus, in a SQLite file of their own, with a full-text index that stands in for the web."""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from motjuste.errors import MotjusteError
from motjuste.progress import Progress
from motjuste.senses.corpus.folders import files_under
from motjuste.senses.corpus.lemmas import Lemmas
from motjuste.store.files import opened

READING, BATCH_BYTES = "Reading", 4 << 20
_SCHEMA = """
CREATE TABLE IF NOT EXISTS roots (path BLOB PRIMARY KEY);
CREATE TABLE IF NOT EXISTS files (
    path BLOB PRIMARY KEY, stamp TEXT, first INTEGER, last INTEGER, words INTEGER, unread TEXT
);
CREATE TABLE IF NOT EXISTS sentences (id INTEGER PRIMARY KEY, lemmas TEXT, text TEXT);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (
    lemmas, content = sentences, content_rowid = id, columnsize = 0,
    tokenize = "ascii tokenchars '''+#'"
);
"""


class Sentence(NamedTuple):
    lemmas: str  # between spaces
    text: str
    place: int


class Root(NamedTuple):
    path: Path
    files: int
    words: int


@dataclass
class Changes:
    read: int = 0
    unchanged: int = 0
    gone: int = 0
    skipped: defaultdict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))  # by what they are


class Texts:
    """Queries are in FTS5's syntax, over lemmas: write their words with `quoted`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    @contextmanager
    def open(cls, file: Path) -> Iterator[Self]:
        with opened(file, "`motjuste learn --undo` clears it.") as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
            yield cls(connection)

    def roots(self) -> list[Root]:
        files = self._connection.execute("SELECT path, words FROM files WHERE unread = ''").fetchall()
        sizes = [(_path(path), words) for path, words in files]
        within = {root: [words for path, words in sizes if path.is_relative_to(root)] for root in self._roots()}
        return [Root(root, len(counts), sum(counts)) for root, counts in within.items()]

    def stamps(self) -> Iterator[bytes]:
        """They change whenever the sentences do."""
        rows = self._connection.execute("SELECT path, stamp FROM files WHERE words ORDER BY path")
        return (path + stamp.encode() for path, stamp in rows)

    def update(self, roots: Sequence[Path], lemmas: Lemmas, progress: Progress) -> Changes:
        """Read what is new or changed, and drop what is gone. An interrupted run keeps most of its work."""
        from motjuste.senses.corpus.prose import UnreadError, sentences_of  # Pygments is slow to import

        self._connection.executemany("INSERT OR IGNORE INTO roots VALUES (?)", [(bytes(root),) for root in roots])
        known, changes = self._files(), Changes()
        every = self._roots()
        walked = [root for root in every if root.exists() and any(map(root.is_relative_to, roots))]
        found = {file: file.stat() for root in walked for file in files_under(root)}
        for file in known.keys() - found.keys():
            if any(map(file.is_relative_to, roots)):
                changes.gone += not known[file][1]
                self._drop(file)
        total, done, kept = sum(status.st_size for status in found.values()), 0, 0
        for file, status in found.items():
            stamp = f"{status.st_size} {status.st_mtime_ns} {file in every:d}"
            old, unread = known.get(file, ("", ""))
            if is_new := old != stamp or unread == "unreadable":
                progress.step(READING, done / (total + 1))
                self._drop(file)
                try:
                    unread = self.add(file, stamp, sentences_of(file, file in every), lemmas)
                except UnreadError as error:
                    unread = self.add(file, stamp, (), lemmas, str(error))
            if unread:
                changes.skipped[unread].append(file)
            changes.read += is_new and not unread
            changes.unchanged += not is_new and not unread
            if (done := done + status.st_size) > kept + BATCH_BYTES:
                self._connection.commit()
                kept = done
        self._connection.commit()
        progress.step(READING, 1)
        return changes

    def add(self, file: Path, stamp: str, sentences: Iterable[str], lemmas: Lemmas, unread: str = "") -> str:
        """Gives back `unread`, which says why a file has no sentences."""
        run, first = self._connection.execute, self._last() + 1
        rows = ((lemmas.phrase(text), text) for text in sentences)
        self._connection.executemany("INSERT INTO sentences VALUES (NULL, ?, ?)", rows)
        run("INSERT INTO search (rowid, lemmas) SELECT id, lemmas FROM sentences WHERE id >= ?", (first,))
        count = "SELECT total(1 + length(lemmas) - length(replace(lemmas, ' ', ''))) FROM sentences WHERE id >= ?"
        words = int(run(count, (first,)).fetchone()[0])
        run("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", (bytes(file), stamp, first, self._last(), words, unread))
        return unread

    def remove(self, roots: Sequence[Path]) -> None:
        """Leaves no trace in the file of what only these brought in."""
        if unknown := [root for root in roots if root not in self._roots()]:
            raise MotjusteError(f"{unknown[0]} was not learned by that name. `motjuste learn --list` shows what was.")
        with self._connection as connection:
            connection.executemany("DELETE FROM roots WHERE path = ?", [(bytes(root),) for root in roots])
            kept = self._roots()
            for file in self._files():
                if not any(map(file.is_relative_to, kept)):
                    self._drop(file)
            # A file that lies in a remaining folder goes too, if that folder alone would not have brought it in.
            nested = [root for root in kept if root.exists() and any(each.is_relative_to(root) for each in roots)]
            inner = [root for root in kept if root not in nested and any(map(root.is_relative_to, roots))]
            wanted = {file for root in nested for file in files_under(root)}
            for file in self._files().keys() - wanted if nested else ():
                if any(map(file.is_relative_to, roots)) and not any(map(file.is_relative_to, inner)):
                    self._drop(file)
            connection.execute("INSERT INTO search (search) VALUES ('rebuild')")
        self._connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")

    def every(self) -> Iterator[str]:
        """The lemmas of each sentence."""
        return (lemmas for (lemmas,) in self._connection.execute("SELECT lemmas FROM sentences"))

    @cached_property
    def size(self) -> int:
        """In sentences, when first asked."""
        return int(self._connection.execute("SELECT total(last - first + 1) FROM files").fetchone()[0])

    def count(self, query: str) -> int:
        sql = "SELECT count(*) FROM search WHERE search MATCH ?"
        return int(self._connection.execute(sql, (query,)).fetchone()[0]) if query else 0

    def find(self, query: str, most: int) -> list[Sentence]:
        """Those that match, each once. Where there are too many, they are taken evenly from the whole corpus."""
        return self.at(self.places(query), most)

    def places(self, query: str) -> list[int]:
        """Of the sentences that match. A file's sentences have consecutive places."""
        sql = "SELECT json_group_array(rowid) FROM search WHERE search MATCH ?"
        return list(json.loads(self._connection.execute(sql, (query,)).fetchone()[0])) if query else []

    def at(self, places: Sequence[int], most: int) -> list[Sentence]:
        if not places:
            return []
        chosen = places if len(places) <= most else [places[step * len(places) // most] for step in range(most)]
        sql = "SELECT lemmas, text, sentences.id FROM json_each(?) JOIN sentences ON sentences.id = value"
        rows = self._connection.execute(sql, (json.dumps(chosen),))
        return list({row[0]: Sentence(*row) for row in rows}.values())

    def _roots(self) -> list[Path]:
        return [_path(path) for (path,) in self._connection.execute("SELECT path FROM roots ORDER BY path")]

    def _files(self) -> dict[Path, tuple[str, str]]:
        rows = self._connection.execute("SELECT path, stamp, unread FROM files")
        return {_path(path): (stamp, unread) for path, stamp, unread in rows}

    def _last(self) -> int:
        return int(self._connection.execute("SELECT coalesce(max(id), 0) FROM sentences").fetchone()[0])

    def _drop(self, file: Path) -> None:
        run = self._connection.execute
        for span in run("DELETE FROM files WHERE path = ? RETURNING first, last", (bytes(file),)).fetchall():
            rows = "FROM sentences WHERE id BETWEEN ? AND ?"
            run(f"INSERT INTO search (search, rowid, lemmas) SELECT 'delete', id, lemmas {rows}", span)
            run(f"DELETE {rows}", span)


def quoted(lemmas: str) -> str:
    return '"' + lemmas.replace('"', '""') + '"'


def any_of(queries: Iterable[str]) -> str:
    """Empty, and so matching nothing, if they all are."""
    joined = " OR ".join(filter(None, queries))
    return joined and f"({joined})"


def _path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))
