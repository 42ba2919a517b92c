"""What was worked out from a corpus. It is a small file that is replaced whole, so readers never wait."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from math import log1p
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.view import View
from motjuste.senses.corpus.vocabulary import WIDTH, Vocabulary
from motjuste.settings import Home
from motjuste.store.files import opened
from motjuste.text.encoder import Floats

CORPORA = "corpora"  # their folder, in the data folder
TYPICAL_SHARE = 1e-4  # of ordinary sentences that hold a given content word
_SCHEMA = """
CREATE TABLE about (inputs TEXT, sentences INTEGER);
CREATE TABLE words (word TEXT UNIQUE, sentences INTEGER, keyness REAL, vector BLOB);
CREATE TABLE senses (key TEXT PRIMARY KEY, leaning REAL, trust REAL, vector BLOB, signature TEXT, pairs TEXT);
CREATE TABLE favourites (word TEXT, boost REAL);
"""


class Files(NamedTuple):
    """Those of one language."""

    texts: Path
    lessons: Path
    for_games: Path  # other texts, whose sentences players may see

    @classmethod
    def of(cls, home: Home, language: str) -> Self:
        return cls(*(home.data / CORPORA / f"{language}-{name}.sqlite" for name in cls._fields))


class Lesson(NamedTuple):
    """About one sense."""

    key: str
    leaning: float  # how far the corpus favours it over the word's other senses, whatever the sentence
    trust: float  # from 0 to 1, by how often the corpus has the word
    vector: Floats  # its place in the word space, less the mean of the word's senses
    signature: dict[str, float]  # of the examples that were gathered and bootstrapped
    pairs: dict[str, float]  # the words that stand next to it or to its relatives there


class Lessons:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    @contextmanager
    def open(cls, file: Path) -> Iterator[Self]:
        with opened(file, "Run `motjuste learn` to make it again.", "ro") as connection:
            yield cls(connection)

    def inputs(self) -> str:
        return str(self._connection.execute("SELECT inputs FROM about").fetchone()[0])

    def about(self, keys: Iterable[str]) -> dict[str, Lesson]:
        return {
            key: Lesson(key, leaning, trust, _vectors([vector])[0], json.loads(signature), json.loads(pairs))
            for key, leaning, trust, vector, signature, pairs in self._among("senses", "key", keys)
        }

    def words(self, words: Sequence[str]) -> tuple[Array, Floats]:
        """Each one's keyness, and its place in the word space or else zeros."""
        found = {row[0]: row[2:] for row in self._among("words", "word", words)}
        # The larger a corpus, the more it says that it lacks a word.
        lacking = -log1p(self._sentences() * TYPICAL_SHARE), None
        rows = [found.get(word, lacking) for word in words]
        return np.array([row[0] for row in rows]), _vectors([row[1] or bytes(2 * WIDTH) for row in rows])

    def favourites(self) -> dict[str, float]:
        return dict(self._connection.execute("SELECT word, boost FROM favourites"))

    def vocabulary(self) -> Vocabulary:
        rows = self._connection.execute("SELECT * FROM words ORDER BY rowid").fetchall()
        counts, keyness = (np.array([row[column] for row in rows]) for column in (1, 2))
        vectors = _vectors([row[3] for row in rows if row[3]])
        return Vocabulary([row[0] for row in rows], counts, keyness, vectors, self._sentences())

    def _sentences(self) -> int:
        return int(self._connection.execute("SELECT sentences FROM about").fetchone()[0])

    def _among(self, table: str, column: str, values: Iterable[str]) -> list[Any]:
        sql = f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"
        return self._connection.execute(sql, (json.dumps(list(values)),)).fetchall()


def source_name(language: str) -> str:
    """Of the private source that holds the terms which the network lacked."""
    return f"learned-{language}"


def lessons_file(view: View) -> Path | None:
    """None if nothing was learned, and for anyone but the owner."""
    file = Files.of(view.home, view.viewer.language).lessons
    return file if view.viewer.is_owner and file.exists() else None


def write(
    file: Path, inputs: str, vocabulary: Vocabulary, lessons: Iterable[Lesson], favourites: Mapping[str, float]
) -> None:
    columns = (
        vocabulary.words,
        vocabulary.counts.tolist(),
        vocabulary.keyness.tolist(),
        map(_stored, vocabulary.vectors),
    )
    words = (row for row in zip_longest(*columns) if row[1] > 1)
    senses = ((*each[:3], _stored(each.vector), json.dumps(each.signature), json.dumps(each.pairs)) for each in lessons)
    with opened(file) as connection, connection:
        connection.executescript(_SCHEMA)
        connection.execute("INSERT INTO about VALUES (?, ?)", (inputs, vocabulary.sentences))
        connection.executemany("INSERT INTO words VALUES (?, ?, ?, ?)", words)
        connection.executemany("INSERT OR IGNORE INTO senses VALUES (?, ?, ?, ?, ?, ?)", senses)
        connection.executemany("INSERT INTO favourites VALUES (?, ?)", favourites.items())


def _stored(vector: Floats) -> bytes:
    return vector.astype("<f2").tobytes()


def _vectors(stored: Sequence[bytes]) -> Floats:
    return np.frombuffer(b"".join(stored), "<f2").reshape(-1, WIDTH).astype(np.float32)
