"""Tables that are saved as plain arrays and mapped back without parsing."""

import mmap
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_STRIDE = 32


class Strings:
    """Many strings in one block of UTF-8. None may hold a NUL."""

    def __init__(self, data: Array, offsets: Array) -> None:
        self.data, self.offsets = data, offsets
        self._bytes, self._bounds = data.data, offsets.data

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        remaining = iter(strings)  # in batches, since one emoji would make a joined whole four times its size
        return cls.split(b"".join(map(cls.encoded, iter(lambda: list(islice(remaining, 10_000)), []))))

    @staticmethod
    def encoded(strings: Iterable[str]) -> bytes:
        return "\0".join([*(string.replace("\0", "") for string in strings), ""]).encode(errors="replace")

    @classmethod
    def joined(cls, tables: Sequence["Strings"]) -> Self:
        return cls.split(b"".join(table.data.tobytes() for table in tables))

    @classmethod
    def split(cls, block: bytes) -> Self:
        data = np.frombuffer(block, np.uint8)
        return cls(data, np.r_[0, np.flatnonzero(data == 0) + 1].astype(np.uint32))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._bounds[row] : self._bounds[row + 1] - 1], "utf-8")

    def take(self, rows: Array) -> Self:
        return self.split(self.data[spans(self.offsets, rows)[0]].tobytes())

    @cached_property
    def all(self) -> list[str]:
        return str(self._bytes, "utf-8").split("\0")[:-1]

    def find(self, string: str) -> int | None:
        """Its row, in a sorted table."""
        stride = bisect_right(self._signposts, string) * _STRIDE
        row = bisect_left(self, string, max(0, stride - _STRIDE), min(stride, len(self)))
        return row if row < len(self) and self[row] == string else None

    @cached_property
    def _signposts(self) -> list[str]:
        """Enough of the strings to do most of a search in C."""
        return self.take(np.arange(0, len(self), _STRIDE)).all

    def starting(self, prefix: str) -> range:
        """The rows with this prefix, in a sorted table."""
        return range(bisect_left(self, prefix), bisect_left(self, prefix + "\U0010ffff"))

    def ending(self, suffix: str) -> Array:
        """The rows with this suffix."""
        wanted = suffix.encode(errors="replace")
        rows = np.flatnonzero(np.diff(self.offsets) > len(wanted))
        for back, byte in enumerate(reversed(wanted), 2):
            rows = rows[self.data[self.offsets[rows + 1] - back] == byte]
        return rows


class Groups(NamedTuple):
    """A list of values for each of many owners, as in a CSR matrix."""

    offsets: Array
    values: Array

    @classmethod
    def of(cls, owners: Array, values: Array, count: int) -> Self:
        """Values keep their order within each owner."""
        return cls(offsets_of(owners, count), values.take(stable_order(owners)))

    def row(self, owner: int) -> Array:
        return self.values[self.offsets[owner] : self.offsets[owner + 1]]

    def rows(self, owners: Array, most: int | None = None) -> tuple[Array, Array]:
        """The values of these owners, `most` of each, and for each value its owner's place in `owners`."""
        positions, places = spans(self.offsets, owners, most)
        return self.values.take(positions), places


def stable_order(keys: Array) -> Array:
    """A stable `argsort` of 32-bit integers. Sorting each key joined to its place is several times faster."""
    joined = keys.astype(np.int64)
    joined <<= 32
    joined |= np.arange(len(keys), dtype=np.int32)
    joined.sort()
    return joined.astype(np.int32)


def offsets_of(owners: Array, count: int) -> Array:
    return np.asarray(np.r_[0, np.bincount(owners, minlength=count).cumsum()], np.int32)


def spans(offsets: Array, owners: Array, most: int | None = None) -> tuple[Array, Array]:
    """The positions that these owners cover, and for each its owner's place in `owners`."""
    starts = offsets[owners].astype(np.intp)
    lengths = offsets[owners + 1] - starts
    if most is not None:
        lengths = np.minimum(lengths, most)
    places = np.repeat(np.arange(len(owners)), lengths)
    return np.arange(len(places)) + (starts - lengths.cumsum() + lengths)[places], places


def best(scores: Array, count: int) -> Array:
    """The places of the highest positive scores, in no order."""
    # A sample gives a floor that spares partitioning the whole array.
    sample = scores[::16]
    floor = max(0, np.partition(sample, -count)[-count]) if len(sample) > count else 0
    places = np.flatnonzero(scores >= floor if floor else scores > 0)
    return places if len(places) <= count else places[np.argpartition(scores[places], -count)[-count:]]


def save(folder: Path, tables: Mapping[str, Array | Strings | Groups]) -> None:
    for name, table in tables.items():
        if isinstance(table, Strings):
            save(folder, {name: table.data, f"{name}.offsets": table.offsets})
        elif isinstance(table, Groups):
            save(folder, {name: table.values, f"{name}.offsets": table.offsets})
        else:
            np.save(folder / f"{name}.npy", table)


def shed(*tables: Array) -> None:
    """Stop counting these mapped tables' pages as ours. They stay in the system's cache, and come back on use."""
    for table in tables:
        while isinstance(table.base, np.ndarray):
            table = table.base
        if isinstance(table.base, mmap.mmap) and sys.platform != "win32":
            table.base.madvise(mmap.MADV_DONTNEED)


def scattered(table: Array, rows: Array) -> Array:
    """Rows from all over a large mapped table, which would otherwise leave most of it resident."""
    taken = table.take(rows, axis=0)
    shed(table)
    return np.asarray(taken)


class Tables:
    """Maps what `save` wrote."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def array(self, name: str) -> Array:
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))

    def strings(self, name: str) -> Strings:
        return Strings(self.array(name), self.array(f"{name}.offsets"))

    def groups(self, name: str) -> Groups:
        return Groups(self.array(f"{name}.offsets"), self.array(name))
