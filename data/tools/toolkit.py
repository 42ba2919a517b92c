"""What the tools share: an encoder that remembers its work from one run to the next."""

import sqlite3
from functools import cache

import numpy as np

from motjuste.network.model import Model
from motjuste.progress import SILENT
from motjuste.settings import Home, Settings
from motjuste.text.encoder import DIMENSIONS

BATCH = 2_000


class RememberingEncoder:
    def __init__(self, cache_folder):
        self._encoder = Model(cache_folder, Settings(), SILENT).encoder()
        self._memory = sqlite3.connect(cache_folder / "tool-vectors.sqlite", timeout=120)
        self._memory.execute("CREATE TABLE IF NOT EXISTS v (t TEXT PRIMARY KEY, v BLOB)")

    def encode(self, texts):
        new = sorted({text for text in texts if not self._recall(text)}, key=len)
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            rows = zip(batch, map(np.ndarray.tobytes, self._encoder.encode(batch).astype(np.float16)), strict=True)
            with self._memory:
                self._memory.executemany("INSERT OR IGNORE INTO v VALUES (?, ?)", rows)
        stored = b"".join(self._recall(text)[0] for text in texts)
        return np.frombuffer(stored, np.float16).reshape(-1, DIMENSIONS).astype(np.float32)

    def _recall(self, text):
        return self._memory.execute("SELECT v FROM v WHERE t = ?", [text]).fetchone()


@cache
def encoder():
    return RememberingEncoder(Home.locate().cache)
