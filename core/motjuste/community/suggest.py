"""Synonyms that the network probably lacks. They are candidates only: people confirm them."""

import random
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from motjuste.child import run_in_child
from motjuste.community import suggest_methods as methods
from motjuste.community.suggest_methods import METHODS
from motjuste.errors import MotjusteError
from motjuste.folders import Folder, digest
from motjuste.network.arrays import Strings, Tables, best, save
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.records import Link
from motjuste.network.view import View
from motjuste.progress import SILENT, Progress
from motjuste.sources import catalogue, stored
from motjuste.text.words import spelling_family, term_key

SYNONYM = "syn"
SPARE = 1_000  # vertices for taught words that the index lacks
COMMON_ZIPFS = 3.0, 5.0
Translated = tuple[tuple[Path, str], ...]  # the file and the name of each source that has translations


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
    index, word, translated = view.index, term_key(word), _translated(view)
    if method == "translations" and not translated:
        raise MotjusteError("No source has translations. Import Wiktionary or its translation tables first.")
    local = _Local(view, word)
    start, similarity = np.array([local.vertex(word)]), _similarity(index, view.home.cache, translated)
    graph = local.over(synonym_graph(index))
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
        set() if term is None else set(index.senses["pos"][index.senses_of(term)].tolist()) - {4, 5}
        for term in map(index.term, (word, other))
    ]
    is_inflection = index.term(word) in index.lemmas_of(other) or index.term(other) in index.lemmas_of(word)
    return not view.is_rude(other) and not is_inflection and (not all(parts) or bool(parts[0] & parts[1]))


def _reason(between: list[str], similarity: float) -> str:
    reasons = [f"both mean {', '.join(between[:3])}"] * bool(between)
    reasons += [f"they share {similarity:.0%} of their translations"] * (similarity >= 0.01)
    return "; ".join(reasons) or "a few synonyms apart"


def _translated(view: View) -> Translated:
    listed = catalogue.visible(view.viewer, catalogue.entries(view.store))
    return tuple((entry.file(view.home), entry.name) for entry in listed if entry.translations)


@per_index
def synonym_graph(index: Index) -> csr_array:
    links = index.links.values
    links = links[(links["relation"] == index.relation_id(SYNONYM)) & (links["weight"] > 0)]
    return methods.symmetric(links["start"], links["end"], links["weight"], len(index.terms) + SPARE)


@per_index
def _dense(index: Index, cache: Path, translated: Translated) -> csr_array:
    return methods.densified(synonym_graph(index), _similarity(index, cache, translated))


@per_index
def _similarity(index: Index, cache: Path, translated: Translated) -> csr_array:
    size = len(index.terms) + SPARE
    if not translated:
        return methods.symmetric(none := np.zeros(0, np.int32), none, none, size)

    def build(folder: Path) -> None:
        run_in_child(partial(_compare_translations, translated, folder), SILENT)

    shelf = cache / "translations" / digest(name for _, name in translated)
    folder = Folder(shelf, digest(file.name for file, _ in translated), build)
    tables, rows = Tables(folder.path), {term: row for row, term in enumerate(index.terms.all)}
    terms = np.array([rows.get(word, -1) for word in tables.strings("words").all], np.int32)
    pairs = terms[tables.array("pairs")]
    known = (pairs >= 0).all(axis=0) & (pairs[0] != pairs[1])
    pairs, shares = pairs[:, known], tables.array("shares")[known]
    order = np.argsort(-shares)  # of a word's parts of speech, the closest counts
    first = order[np.unique(pairs[0, order].astype(np.int64) * size + pairs[1, order], return_index=True)[1]]
    return methods.symmetric(pairs[0, first], pairs[1, first], shares[first], size)


def _compare_translations(translated: Translated, folder: Path, progress: Progress) -> None:
    records = (record for source in translated for record in stored.translations(*source))
    words, similarity = methods.jaccard(
        (((term_key(word), pos), hash((pos, language, other))) for word, pos, language, other in records),
    )
    pairs = similarity.tocoo()
    save(folder, {"words": Strings.of(w for w, _ in words), "pairs": np.stack(pairs.coords), "shares": pairs.data})
