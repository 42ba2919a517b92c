"""The papers' own rankers, run on whichever network is loaded. See docs/papers.md."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import prod

import networkx as nx
import numpy as np

from motjuste.finding.channels import match_text
from motjuste.finding.forms import PASS, grades
from motjuste.finding.query import Clue
from motjuste.finding.reading import Reading
from motjuste.finding.typed import linked
from motjuste.network.arrays import Array, best
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.memo import per_index
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View

Scores = Mapping[str, float]
STRONGEST_LINKS, WEAKEST_SHARE = 30, 0.01  # pruning: what is kept of each word's links
MOST_SOURCES, MOST_SCORED, SHORTEST_LINK = 10, 2_000, 0.01


def rank(view: View, reading: Reading, method: str) -> Iterator[tuple[str, int, float]]:
    """Each word that passes the query's filters, the row of its sense, and its score."""
    index, query = view.index, reading.query
    scores: Scores
    if method == "aki":
        words = [cue.word for cue in reading.cues if all(cue.word not in clue.word.split() for clue in query.clues)]
        clues = [*(Clue(ASSOCIATION, word) for word in words), *query.clues]
        scores = aki([signature(view, clue) for clue in clues])
    elif method == "bm25":
        scores = _bm25(index, reading)
    else:
        sources = [cue.terms[-1] for cue in reading.cues if " " not in cue.word or reading.is_list][:MOST_SOURCES]
        scores = _central(index, sources, method)
    for word, score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
        term = index.term(word)
        if term in reading.echoes or (view.is_rude(word) and not query.wants_rude):
            continue
        if query.required and (term is None or any(grades(index, form)[term] < PASS for form in query.required)):
            continue
        rows = [] if term is None else index.senses_of(term)
        rows = [row for row in rows if query.required_pos in ("", PARTS_OF_SPEECH[index.senses["pos"][row]])]
        if rows or not query.required_pos:
            yield word, next((row for row in rows if not index.senses["rude"][row]), NONE), score


def signature(view: View, clue: Clue) -> dict[str, float]:
    """The words that a clue activates, with their summed weights."""
    index = view.index
    names = [index.terms[term] for term in index.readings(clue.word)] or [clue.word]
    weights: Counter[str] = Counter()
    if clue.relation == ASSOCIATION:
        for name in names:
            weights.update(view.neighbours(name))
            weights.update(view.neighbours(name, incoming=True))
    else:
        fit = linked(index, clue)
        weights.update({index.terms[term]: float(fit[term]) for term in np.flatnonzero(fit).tolist()})
        taught = (link for link in view.taught(names) if link.relation == clue.relation and link.end in names)
        weights.update({link.start: link.weight for link in taught})
    return {word: weight for word, weight in weights.items() if weight > 0}


def intersection(signatures: Sequence[Scores]) -> dict[str, float]:
    """The words in every signature, each with the geometric mean of its weights."""
    shared = (word for word in min(signatures, key=len, default={}) if all(word in each for each in signatures))
    return {word: prod(each[word] for each in signatures) ** (1 / len(signatures)) for word in shared}


def union(signatures: Sequence[Scores]) -> dict[str, float]:
    """The words in any signature. Each signature is a vote, and weights break ties."""
    votes, weights = Counter[str](), Counter[str]()
    for each in signatures:
        votes.update(each.keys())
        weights.update(each)
    return {word: count + weights[word] / (1 + weights[word]) for word, count in votes.items()}


def aki(signatures: Sequence[Scores]) -> dict[str, float]:
    """The intersection, and after it the rest of the union."""
    signatures = [each for each in signatures if each]
    return union(signatures) | {word: len(signatures) + 1 + mean for word, mean in intersection(signatures).items()}


def _bm25(index: Index, reading: Reading) -> Scores:
    """Over definitions, or, in a network of links alone, over each word's associates."""
    scores: Counter[str] = Counter()
    if len(index.documents):
        bm25 = match_text(index, reading.stems).bm25
        documents = best(bm25, MOST_SCORED)
        rows, places = index.document_senses.rows(documents[np.argsort(bm25[documents])])
        ordered = np.sort(bm25[documents])[places]
        return {index.terms[t]: s for t, s in zip(index.senses["term"][rows].tolist(), ordered.tolist(), strict=True)}
    lengths = np.diff(index.forward.offsets)
    for cue in reading.cues:
        holders = index.backward.rows(np.array(cue.terms))[0]
        rarity = np.log1p((np.count_nonzero(lengths) - len(holders) + 0.5) / (len(holders) + 0.5))
        counts = 10 * holders["weight"]
        gains = rarity * counts * 2.2 / (counts + 0.3 + 0.9 * lengths[holders["id"]] / lengths[lengths > 0].mean())
        scores.update({index.terms[t]: gain for t, gain in zip(holders["id"].tolist(), gains.tolist(), strict=True)})
    return scores


def _central(index: Index, sources: list[int], method: str) -> Scores:
    graph = _neighbourhood(index, sources, by_strength=method.endswith("-ias"))
    sources = [term for term in dict.fromkeys(sources) if term in graph]
    if not sources:
        return {}
    if method.startswith("pagerank"):
        scores = nx.pagerank(graph, personalization=dict.fromkeys(sources, 1))
    else:
        scores = nx.betweenness_centrality_subset(graph, sources, sources, weight="length")
    return {index.terms[term]: score for term, score in scores.items() if score > 0}


def _neighbourhood(index: Index, sources: list[int], by_strength: bool) -> "nx.Graph[int]":
    """The pruned, undirected graph within two links of the query's words, and every word that two of them share."""
    touching = [
        set(np.concatenate([side.row(term)["id"] for side in (index.forward, index.backward)]).tolist())
        for term in sources
    ]
    shared = set[int]().union(*(one & other for one, other in combinations(touching, 2)))
    near = np.array(sources, np.int32)
    near = np.r_[near, *(side.rows(near, STRONGEST_LINKS)[0]["id"] for side in (index.forward, index.backward))]
    starts = np.unique(np.r_[near, np.array(sorted(shared), np.int32)])
    pairs, owners = index.forward.rows(starts, STRONGEST_LINKS)
    starts = starts[owners]
    totals = _totals(index)[starts]
    strengths = pairs["weight"] / totals  # association strength: a link's share of its word's
    kept = strengths >= WEAKEST_SHARE
    graph: nx.Graph[int] = nx.Graph()
    weights = (strengths if by_strength else pairs["weight"])[kept].tolist()
    lengths = (np.maximum(1 - strengths, SHORTEST_LINK) if by_strength else 1 / pairs["weight"])[kept].tolist()
    edges = sorted(zip(lengths, weights, starts[kept].tolist(), pairs["id"][kept].tolist(), strict=True), reverse=True)
    graph.add_edges_from((start, end, {"weight": weight, "length": length}) for length, weight, start, end in edges)
    return graph


@per_index
def _totals(index: Index) -> Array:
    sums = np.r_[0, index.forward.values["weight"].cumsum(dtype=float)]
    return np.asarray(np.diff(sums[index.forward.offsets]))
