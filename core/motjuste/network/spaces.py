"""Keeps each open index's vectors up to date with what has been embedded."""

import threading
import time
from pathlib import Path
from weakref import WeakKeyDictionary

from motjuste.folders import is_intact
from motjuste.network import vectors
from motjuste.network.index import Index
from motjuste.network.space import Space, place_of
from motjuste.progress import Progress
from motjuste.text.encoder import Encoder

MOST_EMBEDDED_UNASKED = 3_000  # a lexicon edit is embedded at once; a large import, by the command that brought it
SECONDS_BETWEEN_LAYOUTS = 300  # while that command adds shard after shard


class Spaces:
    def __init__(self, cache: Path, progress: Progress) -> None:
        self._cache, self._progress = cache, progress
        self._lock = threading.Lock()
        self._opened = WeakKeyDictionary[Index, tuple[Space, list[Path], float]]()

    def of(self, index: Index, encoder: Encoder) -> Space:
        with self._lock:
            if index not in self._opened or self._is_behind(index):
                shards = self._completed(index, encoder)
                self._opened[index] = Space(index, shards, self._progress), shards, time.monotonic()
            return self._opened[index][0]

    def _is_behind(self, index: Index) -> bool:
        space, shards, opened = self._opened[index]
        if not len(space.missing) or not (new := sorted(set(vectors.shards(self._cache)) - set(shards))):
            return False
        is_complete = not len(vectors.unembedded(index.text_keys[space.missing], new))
        return is_complete or time.monotonic() - opened > SECONDS_BETWEEN_LAYOUTS

    def _completed(self, index: Index, encoder: Encoder) -> list[Path]:
        """The shards, after embedding what they lack if that is little."""
        shards = vectors.shards(self._cache)
        if is_intact(place_of(index, shards)):
            return shards
        if 0 < len(missing := vectors.unembedded(index.text_keys, shards)) <= MOST_EMBEDDED_UNASKED:
            texts = [index.texts[text] for text in missing.tolist()]
            vectors.embed(texts, encoder, vectors.local_shards(self._cache), self._progress)
        return vectors.shards(self._cache)
