"""Sentence and word vectors from all-mpnet-base-v2, run by onnxruntime on 8-bit weights."""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

MODEL = "sentence-transformers/all-mpnet-base-v2"
MODEL_FILES = {
    "tokenizer.json": "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
    "model.safetensors": "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
}
DIMENSIONS = 768
MAX_TOKENS = 128
BATCH_TOKENS = 768
MOST_THREADS = 4


class Reading(NamedTuple):
    """What the encoder makes of one text."""

    sentence: Floats  # unit length
    words: Floats  # a unit vector for each span asked about, in its context


class Encoder:
    """Runs a folder made by `encoder_conversion`. Texts are cut at `MAX_TOKENS`."""

    def __init__(self, folder: Path, threads: int = MOST_THREADS) -> None:
        # onnxruntime reports to its makers unless told not to: before it loads, and on Windows after.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(threads, os.cpu_count() or 1)
        options.add_session_config_entry("session.force_spinning_stop", "1")  # no CPU use between keystrokes
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        self._session = onnxruntime.InferenceSession(folder / "graph.onnx", options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._words = folder / "words.f16"
        self._positions = np.load(folder / "positions.npy")
        self._distance_bias = np.load(folder / "distance_bias.npy")

    def encode(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text."""
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        # Batches of one length need neither padding nor a mask.
        by_length = sorted(range(len(texts)), key=lambda row: len(encoded[row]))
        for length, group in groupby(by_length, key=lambda row: len(encoded[row])):
            rows, size = list(group), BATCH_TOKENS // length
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                (last,) = self._run(np.array([encoded[row] for row in batch]), "last")
                vectors[batch] = unit(last.mean(axis=1))
        return vectors

    def read(self, text: str, spans: Sequence[tuple[int, int]]) -> Reading:
        """The vector of a text, and of the words at some spans of it. A span past the cut gets zeros."""
        encoding = self._tokenizer.encode(text)
        last, contextual = self._run(np.array([encoding.ids]), "last", "contextual")
        tokens, words = np.array(encoding.offsets), np.array(spans).reshape(-1, 2)
        overlaps = (tokens[:, 0] < words[:, 1:]) & (tokens[:, 1] > words[:, :1])
        return Reading(unit(last[0].mean(axis=0)), unit(overlaps.astype(np.float32) @ contextual[0]))

    def _run(self, ids: NDArray[np.int64], *outputs: str) -> list[Floats]:
        steps = np.arange(ids.shape[1])
        inputs = {
            "embedded": self._word_vectors(ids) + self._positions[steps],
            "bias": self._distance_bias[None, :, steps[None, :] - steps[:, None]],
        }
        return list(self._session.run(outputs, inputs))

    def _word_vectors(self, ids: NDArray[np.int64]) -> Floats:
        # Mapped afresh for each call, so that the 47 MB table never becomes resident.
        table = np.memmap(self._words, np.float16, "r").reshape(-1, DIMENSIONS)
        return np.array(table[ids], np.float32)


def unit(vectors: Floats) -> Floats:
    """Scale the last axis to length one, leaving zero vectors as they are."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, np.float32(1e-9)), np.float32)
