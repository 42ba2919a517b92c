"""Synonymy graphs, their figures, and how often each method's suggestions are right. After Navarro and others."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy.sparse import csgraph, csr_array, triu, vstack

from motjuste.community import suggest_methods as methods
from motjuste.sources import wordnet
from motjuste.sources.formats.definitions import part_of_speech
from motjuste.text.words import term_key

SAMPLED_PATHS, ROWS_AT_ONCE, FAINTEST = 200, 1_000, 0.02


class SmallWorld(NamedTuple):
    """Of the largest connected part, but for the first two."""

    words: int
    links: int
    connected: int
    mean_path: float
    clustering: float
    random_clustering: float  # in a random graph of the same size
    degree_exponent: float
    degree_fit: float  # r squared


class Overlap(NamedTuple):
    own: int
    gold: int
    shared: int

    @property
    def precision(self) -> float:
        return self.shared / max(1, self.own)

    @property
    def recall(self) -> float:
        return self.shared / max(1, self.gold)


def graphs_of(synonyms: Iterable[tuple[str, str, str]]) -> "dict[str, nx.Graph[str]]":
    """One for each part of speech, with senses flattened and links made symmetric."""
    graphs: defaultdict[str, nx.Graph[str]] = defaultdict(nx.Graph)
    for pos, word, other in synonyms:
        ends = term_key(word), term_key(other)
        graphs[pos].add_nodes_from(ends)
        if ends[0] != ends[1]:
            graphs[pos].add_edge(*ends)
    return dict(graphs)


def wordnet_synonyms() -> Iterable[tuple[str, str, str]]:
    """The words of each synset; and a word alone in a synset with no hyponyms, with the words of its hypernym."""
    synsets = wordnet.synsets()
    for synset in synsets.values():
        words = synset.words
        pairs = [(words[0], words[0]), *combinations(words, 2)]
        if len(words) == 1 and not any(pointer.symbol[0] == "~" for pointer in synset.pointers):
            above = (word for each in synset.pointers if each.symbol == "@" for word in synsets[each.target].words)
            pairs += product(words, above)
        yield from ((part_of_speech(synset.id[-1]), *pair) for pair in pairs)


def small_world(graph: "nx.Graph[str]", rng: random.Random) -> SmallWorld:
    largest = max(nx.connected_components(graph), key=len)
    core = sorted(largest)
    links, count = _matrix(graph, core), len(core)
    starts = rng.sample(range(count), min(count, SAMPLED_PATHS))
    paths = csgraph.shortest_path(links, unweighted=True, indices=starts).sum() / (len(starts) * (count - 1))
    degrees = np.diff(links.indptr)
    triangles = np.asarray((links @ links).multiply(links).sum(axis=1))
    clustering = float(np.mean(triangles / np.maximum(1, degrees * (degrees - 1.0))))
    x, y = np.log(np.unique(degrees, return_counts=True))
    slope, fit = (np.polyfit(x, y, 1)[0], np.corrcoef(x, y)[0, 1] ** 2) if len(set(y)) > 1 else (np.nan, np.nan)
    figures = float(paths), clustering, float(degrees.mean() / count), float(slope), float(fit)
    return SmallWorld(len(graph), graph.number_of_edges(), count, *figures)


def overlap(graph: "nx.Graph[str]", gold: "nx.Graph[str]") -> tuple[Overlap, Overlap]:
    """Of words, and of the links between the words that both have."""
    shared = sorted(set(graph) & set(gold))
    own, right = (_matrix(each, shared) for each in (graph, gold))
    links = Overlap(own.nnz // 2, right.nnz // 2, own.multiply(right).nnz // 2)
    return Overlap(len(graph), len(gold), len(shared)), links


def hiding(graph: "nx.Graph[str]", share: float, rng: random.Random) -> "nx.Graph[str]":
    """The graph without this share of its links."""
    rest, links = graph.copy(), sorted(graph.edges)
    rest.remove_edges_from(rng.sample(links, round(share * len(links))))
    return rest


def precision_curves(
    graph: "nx.Graph[str]", gold: "nx.Graph[str]", translations: Iterable[tuple[str, object]] = (), most: int = 10_000
) -> dict[str, list[float]]:
    """For each method, the share of the links added so far that `gold` has. Only its words can be judged."""
    words = sorted(gold)
    rows = {word: row for row, word in enumerate(words)}
    known, right = _matrix(graph, words), _matrix(gold, words)
    scores = {"neighbours": methods.neighbours(known, np.arange(len(words))), "prox": _prox(known)}
    names, shares = methods.jaccard(pair for pair in translations if pair[0] in rows)
    if names:
        pairs, places = shares.tocoo(), np.array([rows[name] for name in names])
        scores["translations"] = methods.symmetric(places[pairs.row], places[pairs.col], pairs.data, len(words))
        scores["combined"] = _prox(methods.densified(known, scores["translations"]))
    curves = {}
    for method, found in scores.items():
        found = csr_array(found.maximum(found.T))
        new = triu(found - found.multiply(known), 1).tocoo()
        chosen = np.lexsort((np.random.default_rng(0).random(new.nnz), -new.data))[:most]  # ties fall at random
        hits = right[new.row[chosen], new.col[chosen]] if len(chosen) else np.zeros(0)
        curves[method] = (np.cumsum(hits) / np.arange(1, len(chosen) + 1)).tolist()
    return curves


def _prox(graph: csr_array) -> csr_array:
    """From every vertex, without the faint traces that would fill memory.

    Each sends out a particle for each of its links. With one apiece, the words about which least is known would lead.
    """
    blocks, particles = [], graph.sum(axis=1) + 1
    for rows in np.array_split(np.arange(graph.shape[0]), graph.shape[0] // ROWS_AT_ONCE + 1):
        block = csr_array(methods.prox(graph, rows).multiply(particles[rows, None]))
        block.data[block.data < FAINTEST] = 0
        block.eliminate_zeros()
        blocks.append(block)
    return csr_array(vstack(blocks))


def _matrix(graph: "nx.Graph[str]", words: Sequence[str]) -> csr_array:
    rows = {word: row for row, word in enumerate(words)}
    pairs = np.array([(rows[a], rows[b]) for a, b in graph.edges if a in rows and b in rows], np.int32).reshape(-1, 2)
    return methods.symmetric(pairs[:, 0], pairs[:, 1], np.ones(len(pairs)), len(words))
