"""Which terms and senses satisfy a typed clue."""

import numpy as np

from motjuste.finding.query import Clue
from motjuste.network.arrays import Array, scattered, spans
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.relations import RELATIONS
from motjuste.text.encoder import Floats
from motjuste.text.words import content_words

FULL_WEIGHT, INDIRECT, DEEPEST_KIND = 0.5, 0.6, 12


def linked(index: Index, clue: Clue) -> Floats:
    """For every term, from 0 to 1: how surely the network links it to the clue's word in this way."""
    grades = np.zeros(len(index.terms), np.float32)
    terms = np.array(clue_terms(index, clue), np.int32)
    _spread(index, grades, terms, clue.relation, 1)
    if clue.relation == "anto":
        _spread(index, grades, np.flatnonzero(grades >= 0.9), "syn", INDIRECT)
    return grades


def inherited(index: Index, clue: Clue, senses: Array) -> Floats:
    """For these senses: whether the clue holds of them through what they are kinds of."""
    if clue.relation != "isa":
        return np.zeros(len(senses), np.float32)
    named = spans(index.sense_offsets, np.array(clue_terms(index, clue), np.int32))[0]
    is_named = np.isin(index.ancestors(senses, DEEPEST_KIND), index.senses["concept"][named])
    return np.asarray(is_named.any(axis=1), np.float32)


def clue_terms(index: Index, clue: Clue) -> list[int]:
    parts = content_words(clue.word, index.language)
    return index.readings(clue.word) or [term for part in parts for term in index.readings(part)]


def _spread(index: Index, grades: Floats, terms: Array, relation: str, share: float) -> None:
    incoming, outgoing = scattered(index.links.values, index.incoming.rows(terms)[0]), index.links.rows(terms)[0]
    for links, name, end in ((incoming, relation, "start"), (outgoing, RELATIONS[relation].inverse, "end")):
        if (wanted := index.relation_id(name)) != NONE:
            found = links[(links["relation"] == wanted) & (links["weight"] > 0)]
            np.maximum.at(grades, found[end], share * np.sqrt(np.minimum(1, found["weight"] / FULL_WEIGHT)))
