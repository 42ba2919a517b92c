"""Fits the linear models of `motjuste.senses`: a softmax over each case's candidates, of which some are right."""

import json

import numpy as np
from scipy.optimize import minimize

from motjuste.senses.weights import SHIPPED, weights


def fit(cases, decay, never_negative=()):
    """Each case is its features by name, and which of its candidates are right."""
    cases = [(features, right) for features, right in cases if right.any()]
    names = list(cases[0][0])
    table = np.concatenate([np.stack([features[name] for name in names], axis=1) for features, _ in cases]).astype(
        float
    )
    right = np.concatenate([right for _, right in cases])
    owners = np.repeat(np.arange(len(cases)), [len(right) for _, right in cases])
    centred = (
        table
        - np.stack([np.bincount(owners, column) for column in table.T], axis=1)[owners]
        / np.bincount(owners)[owners, None]
    )
    spread = centred.std(axis=0) + 1e-6
    scaled = centred / spread

    def loss(vector):
        shares = np.exp(scaled @ vector)
        shares /= np.bincount(owners, shares)[owners]
        found = np.bincount(owners, shares * right) + 1e-30
        slope = scaled.T @ (shares - shares * right / found[owners]) / len(cases)
        return decay * vector @ vector - np.log(found).mean(), slope + 2 * decay * vector

    bounds = [(0 if name in never_negative else None, None) for name in names]
    fitted = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x / spread
    return dict(zip(names, fitted.round(3).tolist(), strict=True))


def save(model, with_vectors, without_vectors):
    both = {"with vectors": with_vectors, "without vectors": without_vectors}
    (SHIPPED / f"{model}.json").write_text(json.dumps(both, indent=1) + "\n", encoding="utf-8")
    weights.cache_clear()
