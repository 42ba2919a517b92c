"""From a query to a list of words, for one viewer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from motjuste.errors import QueryError
from motjuste.finding.channels import activate
from motjuste.finding.network_search import NetworkSearch
from motjuste.finding.query import Query, parse
from motjuste.finding.ranker import log_softmax
from motjuste.finding.reading import Reading, read
from motjuste.finding.results import METHODS, MOST_RESULTS, Hints, Result
from motjuste.finding.search import Search
from motjuste.finding.taught import boosted
from motjuste.finding.vocabulary import favoured
from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.view import View
from motjuste.text.encoder import Floats
from motjuste.text.words import spelling_family

TOPIC = 1.5  # log-odds, for a word linked to all of the text around the query


def find(
    view: View, query: str | Query, limit: int = 10, method: str = "default", hints: Hints | None = None
) -> list[Result]:
    """The best words first. Raises QueryError for a query that cannot be understood."""
    if not 1 <= limit <= MOST_RESULTS:
        raise QueryError(f"The limit must be from 1 to {MOST_RESULTS:,}.")
    if method not in METHODS:
        raise QueryError(f"There is no method {method}. The methods are {', '.join(METHODS)}.")
    reading = read(view, parse(query, view.viewer.language) if isinstance(query, str) else query)
    if method == "default":
        ranked = _ranked(view, reading, limit, hints or Hints())
    else:
        from motjuste.finding.papers import rank  # networkx is slow to import

        ranked = rank(view, reading, method)
    results = (_result(view, word, row, score) for word, row, score in ranked)
    return list(islice(_distinct(view, reading, results), limit))


def _ranked(view: View, reading: Reading, limit: int, hints: Hints) -> Iterable[tuple[str, int, float]]:
    """Each word, the row of its best sense, and its share of belief."""
    index, depth = view.index, 1 + limit // 120
    search = (Search if index.language == "en" else NetworkSearch)(view, reading, depth)
    rows = search.candidates
    scores = search.scores() + favoured(view, index.senses["term"][rows])
    terms, best_rows, beliefs = _by_term(index, rows, scores)
    if hints.pos or hints.topic:
        # A hint may be wrong, so the better half of the list without it stays in the list.
        kept = np.argsort(-beliefs)[: limit // 2]
        terms, best_rows, beliefs = _by_term(index, rows, scores + _hinted(view, hints, index.senses.take(rows)))
        if len(others := np.sort(np.delete(beliefs, kept))[: len(kept) - limit]):
            beliefs[kept] = np.logaddexp(beliefs[kept], others[-1])
    found = {
        index.terms[term]: (row, belief)
        for term, row, belief in zip(terms.tolist(), best_rows.tolist(), beliefs.tolist(), strict=True)
    }
    found |= {index.terms[term]: (NONE, belief) for term, belief in search.undefined()}
    found = boosted(view, search, found)
    total = np.logaddexp.reduce([belief for _, belief in found.values()])
    ranked = sorted(found.items(), key=lambda item: -item[1][1])
    return ((word, row, float(np.exp(belief - total))) for word, (row, belief) in ranked)


def _by_term(index: Index, rows: Array, scores: Floats) -> tuple[Array, Array, Array]:
    """The terms of these senses, sorted; the row of each one's best sense; and its log-probability."""
    order = np.argsort(-scores, kind="stable")
    terms, first, owner = np.unique(index.senses["term"][rows[order]], return_index=True, return_inverse=True)
    shares = np.exp(log_softmax(scores[order]), dtype=float) if len(rows) else None
    return terms, rows[order][first], np.log(np.bincount(owner, shares) + 1e-30)


def _hinted(view: View, hints: Hints, senses: Array) -> Floats:
    boosts = np.array([hints.pos.get(pos, 0) for pos in PARTS_OF_SPEECH], np.float32)[senses["pos"]]
    if hints.topic and (cues := read(view, Query(" ".join(hints.topic))).cues[:8]):
        boosts += TOPIC * np.sqrt(activate(view.index, cues).reached[senses["term"]])
    return np.asarray(boosts)


def _result(view: View, word: str, row: int, score: float) -> Result:
    if row != NONE:
        sense = view.index.sense(row)
        return Result(sense.word, sense.pos, sense.gloss, score, sense)
    term = view.index.term(word)
    return Result(word if term is None else view.index.spellings[term], "", "", score)


def _distinct(view: View, reading: Reading, results: Iterable[Result]) -> Iterator[Result]:
    """Leaves out other spellings and bare inflections of the query's words and of better results."""
    index = view.index
    seen = {spelling_family(word) for word in (*(cue.word for cue in reading.cues), *reading.query.excluded)}
    for result in results:
        families, lemmas = {spelling_family(result.word)}, set()
        if not (result.sense and result.sense.texts.situation):  # `painting` is a word in its own right
            lemmas = {spelling_family(index.terms[lemma]) for lemma in index.lemmas_of(result.word)}
        if result.sense and result.sense.concept and not result.word.islower():
            families.add(result.sense.concept)  # one name is enough for a person or place
        if seen.isdisjoint(families | lemmas):
            seen |= families
            is_free = not reading.query.required  # a respelling might break a hard filter
            yield replace(result, word=view.respelled(result.word)) if is_free else result
