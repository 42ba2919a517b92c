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
LONGEST_MENDED = 400  # one typo in so long a query changes nothing, and each costs time
EDIT, NEVER_A_TYPO = 1.8, 3.2  # in Zipf: how much rarer each slip makes a spelling, and the commonest misspellings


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
        if len(word) < 4 or not word.isalpha() or view.index.readings(word):
            return match[0]
        correction = _correction(view.index, word, is_name=match[0].istitle() and match.start() > 0)
        return correction if correction and not view.taught([word]) else match[0]

    if len(query.text) > LONGEST_MENDED:
        return query
    clues = [Clue(clue.relation, WORD.sub(mend, clue.word)) for clue in query.clues]
    return replace(query, description=WORD.sub(mend, query.description), clues=clues)


@per_index  # a typo stays in the query while the rest is typed
def _correction(index: Index, word: str, is_name: bool) -> str | None:
    """The common word that is so much more frequent as to explain this one as a slip."""
    row = index.written.find(word)
    zipf = 0 if row is None else index.written_zipf[row]
    is_derived = all(index.stems.find(stem) is not None for stem in stems(word, index.language))
    if zipf > NEVER_A_TYPO or word in stop_words(index.language) or (zipf and (is_name or is_derived)):
        return None
    near = process.extract(word, index.common.all, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=20)
    odds = {other: index.common_zipf[row] - zipf - EDIT * edits - (other[0] != word[0]) for other, edits, row in near}
    return max((other for other in odds if odds[other] > -EDIT * (not zipf) / 2), key=odds.__getitem__, default=None)
