"""Matches a query's words to the terms and stems of an index, forgiving typos."""

import re
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from motjuste.finding.query import Clue, Query
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.view import View
from motjuste.text.words import WORD, stems, stop_words, term_key, words

MOST_CUES, LONGEST_PHRASE = 24, 3


@dataclass(frozen=True)
class Cue:
    """A word or phrase of the query that the network knows."""

    word: str
    terms: list[int]  # itself and its lemmas
    weight: float  # rarer words say more


@dataclass(frozen=True)
class Reading:
    query: Query  # with its typos mended
    cues: list[Cue]
    stems: list[str]
    echoes: list[int]  # terms that would only repeat the query
    is_list: bool


def read(view: View, query: Query) -> Reading:
    index, language = view.index, view.index.language
    query = _mended(view, query)
    said = ", ".join([query.description, *(clue.word for clue in query.clues)])
    ignored, cues = stop_words(language), dict[str, Cue]()
    for clause in re.split("[,;]", said):
        parts = [word.removesuffix("'s") for word in words(clause, language)]
        for start in range(len(parts)):
            for phrase in (parts[start:end] for end in range(start + 1, min(start + LONGEST_PHRASE, len(parts)) + 1)):
                name = " ".join(phrase)
                if phrase[0] not in ignored and name not in cues and (terms := index.readings(name)):
                    zipf = index.facts["zipf"][terms].max()
                    cues[name] = Cue(name, terms, float(np.clip((7.5 - zipf) / 4, 0.2, 1)))
    rarest = sorted(cues.values(), key=lambda cue: -cue.weight)[:MOST_CUES]
    echoes = [term for cue in cues.values() for term in cue.terms]
    echoes += [term for word in query.excluded for term in index.readings(word)]
    pieces = len(re.findall("[^,;]+", query.description))
    is_list = pieces > 1 and len(words(query.description)) < 2 * pieces
    return Reading(query, rarest, list(dict.fromkeys(stems(said, language))), echoes, is_list)


def _mended(view: View, query: Query) -> Query:
    def mend(match: re.Match[str]) -> str:
        word = term_key(match[0])
        if len(word) < 4 or not word.isalpha() or _is_known(view.index, word) or view.taught([word]):
            return match[0]
        return _correction(view.index, word) or match[0]

    if len(query.text) > 400:  # one typo among so many words changes nothing, and each costs time
        return query
    clues = [Clue(clue.relation, WORD.sub(mend, clue.word)) for clue in query.clues]
    return replace(query, description=WORD.sub(mend, query.description), clues=clues)


def _is_known(index: Index, word: str) -> bool:
    return index.common.find(word) is not None or bool(index.readings(word))


@per_index  # a typo stays in the query while the rest is typed
def _correction(index: Index, word: str) -> str | None:
    near = process.extract(word, index.common.all, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=20)
    costs = {other: 2.5 * edits - index.common_zipf[row] + (other[0] != word[0]) for other, edits, row in near}
    return min(costs, key=costs.__getitem__, default=None)
