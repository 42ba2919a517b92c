"""The fitted models: a projection of the query, and a small network that scores each candidate sense."""

from functools import cache

import numpy as np

from motjuste.text.encoder import Floats, unit
from motjuste_data import FOLDER

WEIGHTS = FOLDER / "weights"


@cache
def fitted(name: str) -> dict[str, Floats]:
    with np.load(WEIGHTS / f"{name}.npz") as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


def project(vector: Floats) -> tuple[Floats, Floats]:
    """Where a query's answer should lie among the stored vectors, and the log-odds of each part of speech."""
    arrays = fitted("projection")
    hidden = np.maximum(vector @ arrays["inner"] + arrays["bias"], 0)
    return unit(vector @ arrays["linear"] + hidden @ arrays["outer"]), log_softmax(hidden @ arrays["pos"])


def score(features: Floats, with_vectors: bool) -> Floats:
    """Log-odds, up to a constant."""
    arrays = fitted("ranker" if with_vectors else "ranker-without-vectors")
    layers = len(arrays) // 2
    for layer in range(layers):
        features = features @ arrays[f"weights{layer}"] + arrays[f"bias{layer}"]
        if layer < layers - 1:
            features = np.maximum(features, 0)
    return features[:, 0]


def log_softmax(scores: Floats) -> Floats:
    shifted: Floats = scores - scores.max()
    return shifted - np.float32(np.log(np.exp(shifted).sum()))
