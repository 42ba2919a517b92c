"""Navarro and others' ways to find the synonyms that a graph lacks, on sparse matrices."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from motjuste.network.arrays import Array

METHODS = ("combined", "prox", "neighbours", "translations")
STEPS = 3
DENSIFYING_JACCARD = 0.1  # pairs that share this much of their translations count as links
LEAST_TRANSLATIONS = 3  # with fewer, sharing them all means little
Vertex = TypeVar("Vertex", bound=Hashable)


def symmetric(starts: Array, ends: Array, weights: Array, size: int) -> csr_array:
    graph = coo_array((weights.astype(np.float32), (starts, ends)), (size, size)).tocsr()
    return csr_array(graph.maximum(graph.T))


def neighbours(graph: csr_array, rows: Array) -> csr_array:
    """For each of these vertices, how many neighbours it shares with each other."""
    linked = graph.sign()
    return csr_array(linked[rows] @ linked)


def prox(graph: csr_array, rows: Array, steps: int = STEPS) -> csr_array:
    """Where a particle that sets out from each of these vertices stands after some steps. It may also stay put."""
    leaving = 1 / (graph @ np.ones(graph.shape[0], np.float32) + 1)
    walk = csr_array((np.ones(len(rows), np.float32), rows, np.arange(len(rows) + 1)), (len(rows), graph.shape[0]))
    for _ in range(steps):
        walk.data *= leaving[walk.indices]
        walk = csr_array(walk + walk @ graph)
    return walk


def jaccard(translated: Iterable[tuple[Vertex, Hashable]]) -> tuple[list[Vertex], csr_array]:
    """From each word with each of its translations: the words, and the share of translations that any two share."""
    words, features = dict[Vertex, int](), dict[Hashable, int]()
    pairs = {(words.setdefault(w, len(words)), features.setdefault(f, len(features))) for w, f in translated}
    rows, columns = np.array(list(pairs), np.int32).reshape(-1, 2).T
    has = coo_array((np.ones(len(rows), np.float32), (rows, columns)), (len(words), len(features))).tocsr()
    has = csr_array(diags_array((np.diff(has.indptr) >= LEAST_TRANSLATIONS).astype(np.float32)) @ has)
    shared = has @ has.T
    sizes = shared.diagonal()
    both = coo_array(shared - diags_array(sizes))
    both.data /= np.add(sizes[both.row], sizes[both.col]) - both.data
    return list(words), csr_array(both)


def densified(graph: csr_array, similarity: csr_array) -> csr_array:
    return csr_array(graph + similarity.multiply(similarity >= DENSIFYING_JACCARD))
