"""Synonyms that the network probably lacks. They are candidates only: people confirm them."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from motjuste.community import suggest_methods as methods
from motjuste.community.suggest_methods import METHODS
from motjuste.community.suggest_translations import Translated, shared_translations, translated_sources
from motjuste.errors import MotjusteError
from motjuste.network.arrays import best
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.records import PARTS_OF_SPEECH, Link
from motjuste.network.view import View
from motjuste.text.words import spelling_family, term_key

SYNONYM = "syn"
SPARE = 1_000  # vertices for taught words that the index lacks
COMMON_ZIPFS = 3.0, 5.0
_ANY_PART = {PARTS_OF_SPEECH.index(pos) for pos in ("phrase", "")}


class Suggestion(NamedTuple):
    start: str
    relation: str
    end: str
    score: float
    reason: str

    @property
    def link(self) -> Link:
        return Link(self.start, self.relation, self.end, self.score)


def suggest(view: View, word: str, limit: int = 10, method: str = METHODS[0]) -> list[Suggestion]:
    """Best first. Never a link that the viewer has, or has denied, nor a rude word."""
    if method not in METHODS:
        raise MotjusteError(f"There is no method {method}. The methods are {', '.join(METHODS)}.")
    index, word, translated = view.index, term_key(word), translated_sources(view)
    if method == "translations" and not translated:
        raise MotjusteError("No source has translations. Import Wiktionary or its translation tables first.")
    local = _Local(view, word)
    start, graph = np.array([local.vertex(word)]), local.over(synonym_graph(index))
    similarity = shared_translations(index, view.home.cache, translated, graph.shape[0])
    if method == "translations":
        scores = similarity[start]
    elif method == "neighbours":
        scores = methods.neighbours(graph, start)
    else:
        is_dense = method == "combined" and translated
        scores = methods.prox(local.over(_dense(index, view.home.cache, translated)) if is_dense else graph, start)
    own, found = set(graph[start].indices.tolist()), list[Suggestion]()
    barred = {spelling_family(other) for other in (word, *local.settled, *map(local.name, own))}
    places = best(scores.data, len(barred) + 4 * limit + 20)
    for place in places[np.lexsort((scores.indices[places], -scores.data[places]))].tolist():
        other = local.name(vertex := int(scores.indices[place]))
        if len(found) < limit and spelling_family(other) not in barred and _could_stand_for(view, word, other):
            barred.add(spelling_family(other))
            between = own.intersection(graph.indices[graph.indptr[vertex] : graph.indptr[vertex + 1]].tolist())
            names = [name for name in sorted(map(local.name, between)) if not view.is_rude(name)]
            reason = _reason(names, float(similarity[start[0], vertex]))
            found.append(Suggestion(word, SYNONYM, other, float(scores.data[place]), reason))
    return found


def suggest_any(
    view: View, limit: int = 10, rng: random.Random | None = None, method: str = METHODS[0]
) -> list[Suggestion]:
    """The best candidate of each of some common words, drawn at random."""
    index, found = view.index, dict[frozenset[str], Suggestion]()
    zipf = index.facts["zipf"]
    usable = (np.diff(synonym_graph(index).indptr)[: len(zipf)] > 0) & ~index.facts["rude"]
    common = usable & (zipf >= COMMON_ZIPFS[0]) & (zipf <= COMMON_ZIPFS[1]) & (index.facts["words"] == 1)
    terms = np.flatnonzero(common if common.sum() > 10 * limit else usable)
    for place in (rng or random.Random()).sample(range(len(terms)), min(len(terms), 2 * limit + 3)):
        found |= {frozenset((s.start, s.end)): s for s in suggest(view, index.terms[int(terms[place])], 1, method)}
    return sorted(found.values(), key=lambda suggestion: -suggestion.score)[:limit]


class _Local:
    """What has been taught around a word, to lay over the built graph."""

    def __init__(self, view: View, word: str) -> None:
        self._index, self._extra = view.index, dict[str, int]()
        built = [link for side in (False, True) for link in _built_links(view.index, word, side)]
        near = {word, *(end for link in built if link.weight > 0 for end in (link.start, link.end))}
        self._taught: list[Link] = []
        for _ in range(methods.STEPS):
            self._taught = [link for link in view.taught(near) if link.relation in (SYNONYM, "anto")][: SPARE // 2 - 1]
            if near == (near := near.union(*((link.start, link.end) for link in self._taught))):
                break
        touching = (link for link in (*built, *view.taught([word])) if link.relation in (SYNONYM, "anto"))
        self.settled = {end for link in touching for end in (link.start, link.end)}

    def vertex(self, word: str) -> int:
        term = self._index.term(word)
        return len(self._index.terms) + self._extra.setdefault(word, len(self._extra)) if term is None else term

    def name(self, vertex: int) -> str:
        terms = self._index.terms
        return terms[vertex] if vertex < len(terms) else list(self._extra)[vertex - len(terms)]

    def over(self, graph: csr_array) -> csr_array:
        links = [link for link in self._taught if link.relation == SYNONYM and link.weight > 0]
        if not links:
            return graph
        starts, ends = np.array([(self.vertex(link.start), self.vertex(link.end)) for link in links]).T
        return csr_array(graph + methods.symmetric(starts, ends, np.array([e.weight for e in links]), graph.shape[0]))


def _built_links(index: Index, word: str, incoming: bool) -> list[Link]:
    if (term := index.term(word)) is None:
        return []
    rows = index.link_rows(term, incoming)
    return index.named_links(rows[np.isin(rows["relation"], [index.relation_id(SYNONYM), index.relation_id("anto")])])


def _could_stand_for(view: View, word: str, other: str) -> bool:
    index = view.index
    parts = [
        set() if term is None else set(index.senses["pos"][index.senses_of(term)].tolist()) - _ANY_PART
        for term in map(index.term, (word, other))
    ]
    is_inflection = index.term(word) in index.lemmas_of(other) or index.term(other) in index.lemmas_of(word)
    return not view.is_rude(other) and not is_inflection and (not all(parts) or bool(parts[0] & parts[1]))


def _reason(between: list[str], similarity: float) -> str:
    reasons = [f"both mean {', '.join(between[:3])}"] * bool(between)
    reasons += [f"they share {similarity:.0%} of their translations"] * (similarity >= 0.01)
    return "; ".join(reasons) or "a few synonyms apart"


@per_index
def synonym_graph(index: Index) -> csr_array:
    links = index.links.values
    links = links[(links["relation"] == index.relation_id(SYNONYM)) & (links["weight"] > 0)]
    return methods.symmetric(links["start"], links["end"], links["weight"], len(index.terms) + SPARE)


@per_index
def _dense(index: Index, cache: Path, translated: Translated) -> csr_array:
    graph = synonym_graph(index)
    return methods.densified(graph, shared_translations(index, cache, translated, graph.shape[0]))
