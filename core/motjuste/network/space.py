"""The vectors of one index's texts, gathered from the shards and laid out for searching."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numkong
import numpy as np

from motjuste.child import run_in_child
from motjuste.folders import Folder, digest
from motjuste.network.arrays import Array, Tables, save, scattered
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.vectors import ROW, WIDTH, basis, read_shard, unpack
from motjuste.progress import Progress
from motjuste.text.encoder import Floats, unit

SHARES = np.array([0.8, 1.2, 0.8, 0.8, 0.7], np.float32)  # of each of a sense's `Texts` in its centre
_SCALE = 360  # fills a signed byte with the coordinates of a unit vector


class Space:
    def __init__(self, index: Index, shards: Sequence[Path], progress: Progress) -> None:
        def build(folder: Path) -> None:
            run_in_child(partial(_gather, index.folder.path, shards, folder), progress)

        place = place_of(index, shards)
        self._folder = Folder(place.parent, place.name, build, progress)
        tables = Tables(self._folder.path)
        self._codes, self._slots, self._scan = tables.array("codes"), tables.array("slots"), tables.array("scan")
        self.missing = tables.array("missing")  # the texts that no shard has

    def closeness(self, vector: Floats) -> Floats:
        """A rough cosine between a vector and the centre of every document."""
        query = _coarse(vector[None])
        products = np.asarray(numkong.cdist(query, self._scan, metric="dot", out_dtype="float32"))
        return np.asarray(products[0] / _SCALE**2, np.float32)

    def texts(self, documents: Array) -> Floats:
        """A vector for each of the `Texts` of each document; zeros where it has none."""
        return _texts(self._codes, self._slots[documents])

    def centres(self, documents: Array) -> Floats:
        return centres(self.texts(documents))


def place_of(index: Index, shards: Sequence[Path]) -> Path:
    """Sources of links alone change no vector, so an index with no other shares the built-in network's."""
    shelf = index.folder.path.parent
    name = digest([*index.worded, *(f"{shard.name} {shard.stat().st_size}" for shard in shards)])
    return shelf.parent.with_name("vectors") / (shelf.name if len(index.worded) > 1 else index.language) / name


def centres(texts: Floats) -> Floats:
    return unit(SHARES @ texts)


def _texts(codes: Array, slots: Array) -> Floats:
    vectors = np.zeros((*slots.shape, WIDTH), np.float32)
    vectors[slots != NONE] = unpack(scattered(codes, slots[slots != NONE]))
    return vectors


def _coarse(vectors: Floats) -> Array:
    return np.clip(np.rint(unit(vectors @ basis("coarse")) * _SCALE), -127, 127).astype(np.int8)


def _gather(index: Path, shards: Sequence[Path], folder: Path, progress: Progress) -> None:
    progress.step("Laying out vectors", 0)
    tables = Tables(index)
    rows = np.concatenate([np.empty(0, ROW), *map(read_shard, shards)])
    keys, order = tables.array("text_keys"), np.argsort(rows["key"])
    nearest = order[np.minimum(np.searchsorted(rows["key"][order], keys), len(rows) - 1)]
    found = np.r_[rows["key"][nearest] == keys, False]
    codes, documents = rows["code"][nearest], tables.array("documents")
    slots = np.where(found[documents], documents, NONE)
    batches = np.array_split(slots, len(slots) // 2_000 + 1)
    scan = np.concatenate([_coarse(centres(_texts(codes, batch))) for batch in batches])
    save(folder, {"codes": codes, "slots": slots, "scan": scan, "missing": np.flatnonzero(~found[:-1])})
    progress.step("Laying out vectors", 1)
