"""The weights of the linear models, by name. `data/tools/fit_senses.py` and `fit_synonyms.py` write them."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from motjuste.network.arrays import Array
from motjuste_data import FOLDER

SHIPPED = FOLDER / "senses"


@cache
def weights(model: str, with_vectors: bool) -> dict[str, float]:
    both = json.loads((SHIPPED / f"{model}.json").read_bytes())
    return dict(both["with vectors" if with_vectors else "without vectors"])


def weighted(features: Mapping[str, Array], by: Mapping[str, float]) -> Array:
    return np.asarray(sum(by.get(name, 0) * np.asarray(values, float) for name, values in features.items()))


def softmax(odds: Array) -> Array:
    shares = np.exp(odds - odds.max())
    return np.asarray(shares / shares.sum())
