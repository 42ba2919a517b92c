"""Text vectors at four bits a dimension, kept in append-only shards and keyed by text and encoder."""

import hashlib
import uuid
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from motjuste.folders import digest
from motjuste.network.arrays import Array
from motjuste.progress import Progress
from motjuste.text.encoder import MODEL, Encoder, Floats, unit
from motjuste_data import FOLDER

SHIPPED = FOLDER / "vectors"
WIDTH = 304
ROW = np.dtype([("key", "<u8"), ("code", "u1", WIDTH // 2)])
SHARD_TEXTS = 2_000
_STEP = 0.335 / WIDTH**0.5  # the best 16 even levels for a normal variable, which the basis makes of each dimension
_LEVELS = ((np.stack(np.divmod(np.arange(256), 16), axis=1) - 7.5) * _STEP).astype(np.float32).view(np.uint64).ravel()


def text_key(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{MODEL}\0{text}".encode(errors="replace"), digest_size=8).digest())


@cache
def basis(name: str = "basis") -> Floats:
    """`basis` takes the encoder's vectors to WIDTH dimensions, and `coarse` takes those to the fewer of the scan."""
    return np.asarray(np.load(SHIPPED / f"{name}.npy"), np.float32)


def reduced(vectors: Floats) -> Floats:
    """The encoder's vectors in the space of the stored ones."""
    return unit(vectors @ basis())


def pack(vectors: Floats) -> Array:
    levels = np.clip(np.floor(vectors / _STEP) + 8, 0, 15).astype(np.uint8)
    return np.asarray(levels[..., ::2] * 16 + levels[..., 1::2], np.uint8)


def unpack(codes: Array) -> Floats:
    return np.asarray(_LEVELS.take(codes)).view(np.float32)


def shards(cache: Path) -> list[Path]:
    """The shipped ones, then those embedded on this machine."""
    return [*sorted(SHIPPED.glob("shard-*")), *sorted(local_shards(cache).glob("shard-*"))]


def local_shards(cache: Path) -> Path:
    return cache / "embedded"


def read_shard(shard: Path) -> Array:
    return np.fromfile(shard, ROW)


def unembedded(keys: Array, shards: Sequence[Path]) -> Array:
    """The places of the texts that no shard has."""
    known = [read_shard(shard)["key"].copy() for shard in shards]
    return np.flatnonzero(~np.isin(keys, np.concatenate(known)))


def write_shard(folder: Path, rows: Array) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"draft-{uuid.uuid4().hex}"
    draft.write_bytes(rows.tobytes())
    draft.replace(folder / f"shard-{digest([rows.tobytes()])}.bin")


def shard_rows(texts: Sequence[str], encoder: Encoder) -> Array:
    rows = np.empty(len(texts), ROW)
    rows["key"], rows["code"] = [text_key(text) for text in texts], pack(reduced(encoder.encode(texts)))
    return rows


def embed(texts: Sequence[str], encoder: Encoder, folder: Path, progress: Progress) -> None:
    """Adds a shard at a time, so that an interrupted run loses little."""
    for start in range(0, len(texts), SHARD_TEXTS):
        progress.step("Embedding new texts", start / len(texts))
        write_shard(folder, shard_rows(texts[start : start + SHARD_TEXTS], encoder))
    progress.step("Embedding new texts", 1)
