"""The file that keeps a source's records: gzipped lines of names, which outlive any index.

After the header, a line is `L`, `S` or `T`, then a link's fields, a sense in JSON or a translation's fields, all
parted by tabs.
"""

import gzip
import hashlib
import json
import os
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.network.records import Link, Record, Sense, Texts

HEADER = "motjuste source 1\n"


class Translation(NamedTuple):
    """No part of the network, where a foreign word would be offered as an answer. It suggests synonyms."""

    word: str
    pos: str
    language: str
    translation: str


Stored = Record | Translation


class Written(NamedTuple):
    fingerprint: str
    senses: int
    links: int
    translations: int


def write(file: Path, name: str, records: Iterable[Stored]) -> Written:
    hashed, counts, lines = hashlib.sha256(name.encode()), Counter[str](), map(_line, records)
    with file.open("wb") as raw:
        with gzip.GzipFile("", "wb", 1, raw, mtime=0) as packed:
            packed.write(HEADER.encode())
            while batch := list(islice(lines, 10_000)):
                block = "".join(batch).encode(errors="replace")
                counts.update(line[0] for line in batch)
                hashed.update(block)
                packed.write(block)
        raw.flush()
        os.fsync(raw.fileno())
    return Written(hashed.hexdigest()[:16], counts["S"], counts["L"], counts["T"])


def records(file: Path, name: str) -> Iterator[Record]:
    for line in _lines(file, name):
        if line[0] == "L":
            _, start, relation, end, weight, start_sense, end_sense = line[:-1].split("\t")
            yield Link(start, relation, end, float(weight), name, start_sense, end_sense)
        elif line[0] == "S":
            yield _sense(line, name)


def senses(file: Path, name: str) -> Iterator[Sense]:
    return (_sense(line, name) for line in _lines(file, name) if line[0] == "S")


def translations(file: Path, name: str) -> Iterator[Translation]:
    return (Translation(*line[2:-1].split("\t")) for line in _lines(file, name) if line[0] == "T")


def verify(file: Path, name: str) -> None:
    """Raises MotjusteError unless it can be read to its end."""
    deque(_lines(file, name), 0)


def _line(record: Stored) -> str:
    if isinstance(record, Sense):
        given = {field: value for field, value in record._asdict().items() if value != Sense._field_defaults.get(field)}
        return f"S\t{json.dumps(given, ensure_ascii=False)}\n"
    fields = ("L", *record[:3], f"{record.weight:.4g}", *record[5:]) if isinstance(record, Link) else ("T", *record)
    line = "\t".join(fields)
    if line.count("\t") >= len(fields) or "\n" in line:
        line = "\t".join(" ".join(field.split()) for field in fields)
    return line + "\n"


def _sense(line: str, name: str) -> Sense:
    sense = Sense(**json.loads(line[2:]))
    return sense._replace(
        texts=Texts(*sense.texts), examples=tuple(sense.examples), marks=tuple(sense.marks), source=name
    )


def _lines(file: Path, name: str) -> Iterator[str]:
    try:
        with gzip.open(file, "rt", encoding="utf-8", newline="\n") as lines:
            if lines.readline() != HEADER:
                raise MotjusteError(f"The source {name} was written by a newer motjuste. Upgrade motjuste to read it.")
            yield from lines
    except (OSError, EOFError, zlib.error) as error:
        cure = f"Run `motjuste sources remove {name}`, then import or learn it again."
        raise MotjusteError(f"The file of the source {name} is missing or damaged ({file}). {cure}") from error
