"""A word's usages, found as cliques among its neighbours and named, as JeuxDeMots does."""

from dataclasses import dataclass
from itertools import combinations, permutations
from math import log, sqrt
from typing import NamedTuple

import networkx as nx
import numpy as np

from motjuste.network.view import View
from motjuste.text.words import term_key

MOST_NEIGHBOURS, MOST_CLIQUES = 24, 40
WEAKEST_JOIN = 0.3  # the papers merge while anything is shared, which in a dense network leaves one usage
SMALLEST_SHARE = 0.03
Pair = tuple[str, str]
Weights = dict[Pair, float]


class Usage(NamedTuple):
    name: str
    words: tuple[str, ...]  # the most strongly linked first
    relevance: float
    share: float


@dataclass(frozen=True)
class _Cluster:
    links: frozenset[Pair]
    relevance: float


def relevance(size: int, weight: float) -> float:
    """Of a clique of `size` words whose links, in both directions, weigh `weight` in all."""
    return log(size) * weight / (size * (size - 1))


def usages(view: View, word: str) -> list[Usage]:
    """The most relevant first."""
    word = term_key(word)
    ties = view.neighbours(word, limit=4 * MOST_NEIGHBOURS)
    for other, weight in view.neighbours(word, incoming=True, limit=4 * MOST_NEIGHBOURS).items():
        ties[other] = ties.get(other, 0) + weight
    ranked = sorted(ties, key=lambda other: (-ties[other], other))[: 2 * MOST_NEIGHBOURS]
    members = [other for other in ranked if not view.is_rude(other)][:MOST_NEIGHBOURS]
    weights = _weights_among(view, [word, *members])
    # The papers ask for links both ways, which a newly taught word, or one of a sparse network, seldom has.
    cliques = _cliques(word, weights, mutual=True)
    if len({start for clique in cliques for start, _ in clique.links}) <= len(members) / 2:
        cliques = _cliques(word, weights, mutual=False)
    clusters = sorted(_merged(cliques, weights), key=lambda cluster: -cluster.relevance)
    named: dict[str, tuple[tuple[str, ...], float]] = {}
    for cluster in clusters:
        held = {end for pair in cluster.links for end in pair}
        words = tuple(member for member in members if member in held)
        if name := next((member for member in words if member not in named), None):
            named[name] = words, cluster.relevance
    total = sum(figure for _, figure in named.values())
    found = (Usage(name, words, figure, figure / total) for name, (words, figure) in named.items())
    return [usage for usage in found if usage.share >= SMALLEST_SHARE]


def _weights_among(view: View, words: list[str]) -> Weights:
    index, weights = view.index, Weights()
    names = {term: word for word in words if (term := index.term(word)) is not None}
    wanted = np.zeros(len(index.terms), bool)
    wanted[list(names)] = True
    for term, word in names.items():
        row = index.forward.row(term)
        weights |= {(word, names[other]): weight for other, weight in row[wanted[row["id"]]].tolist()}
    for link in view.taught(words):
        if link.start in words and link.end in words:
            weights[link.start, link.end] = weights.get((link.start, link.end), 0) + link.weight
    return {pair: weight for pair, weight in weights.items() if weight > 0}


def _cliques(word: str, weights: Weights, mutual: bool) -> list[_Cluster]:
    graph: nx.Graph[str] = nx.Graph(sorted(pair for pair in weights if not mutual or pair[::-1] in weights))
    clusters = []
    for clique in sorted(map(sorted, nx.find_cliques(graph, [word]) if word in graph else ())):
        if len(clique) > 2:
            links = frozenset(pair for pair in permutations(clique, 2) if pair in weights)
            clusters.append(_Cluster(links, relevance(len(clique), _weight(links, weights))))
    return sorted(clusters, key=lambda cluster: -cluster.relevance)[:MOST_CLIQUES]


def _merged(clusters: list[_Cluster], weights: Weights) -> list[_Cluster]:
    """The two most alike become one, again and again."""

    def likeness(one: _Cluster, other: _Cluster) -> float:
        shared = _weight(one.links & other.links, weights)
        return shared and shared / sqrt(_weight(one.links, weights) * _weight(other.links, weights))

    pairs = {pair: likeness(*pair) for pair in combinations(clusters, 2)}
    while pairs and pairs[closest := max(pairs, key=pairs.__getitem__)] >= WEAKEST_JOIN:
        joined = _Cluster(closest[0].links | closest[1].links, closest[0].relevance + closest[1].relevance)
        clusters = [cluster for cluster in clusters if cluster not in closest]
        pairs = {pair: value for pair, value in pairs.items() if pair[0] not in closest and pair[1] not in closest}
        pairs |= {(cluster, joined): likeness(cluster, joined) for cluster in clusters}
        clusters.append(joined)
    return clusters


def _weight(links: frozenset[Pair], weights: Weights) -> float:
    return sum(weights[pair] for pair in links)
