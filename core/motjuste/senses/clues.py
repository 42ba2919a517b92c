"""A word's sense from clues, as Lafourcade and Joubert choose it (section 3.2 of the long-tail paper)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.records import Sense, belly_size
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.evidence import Evidence, Support
from motjuste.senses.links import own_links
from motjuste.text.words import content_words

Clue = tuple[str, str]  # a type and a word; ASSOCIATION fits a link of any type
DEEPEST_KIND, INHERITED = 12, 0.3
BEST_FIT, TYPED = 3.0, 5.0  # log-odds: for the sense that the paper's method prefers, and for each typed clue it meets


@dataclass(frozen=True)
class Reach:
    """How much of the network is used. The paper's ablation takes each away."""

    tail: bool = True
    weights: bool = True
    types: bool = True


def activations(index: Index, rows: Array, clues: Sequence[Clue], reach: Reach) -> Array:
    """For each sense and each clue, the weight of the links between them."""
    table = np.zeros((len(rows), len(clues)))
    terms = [_terms(index, word) for _, word in clues]
    places, ends = np.array([(place, end) for place, own in enumerate(terms) for end in own], int).reshape(-1, 2).T
    is_plain = np.array([not reach.types or relation == ASSOCIATION for relation, _ in clues], bool)[places]
    types = np.array([index.relation_id(relation) for relation, _ in clues], int)[places]
    for own, links in zip(table, own_links(index, rows), strict=True):
        links = links[links["weight"] > 0][: None if reach.tail else belly_size(links["weight"].tolist())]
        meets = (links["end"][:, None] == ends) & (is_plain | (links["relation"][:, None] == types))
        own += np.bincount(places, links["weight"] @ meets if reach.weights else meets.any(axis=0), len(clues))
    for place, (relation, _) in enumerate(clues):
        if reach.types and reach.tail and relation == "isa":
            kinds = index.senses["concept"][[row for term in terms[place] for row in index.senses_of(term)]]
            inherited = INHERITED * np.isin(index.ancestors(rows, DEEPEST_KIND), kinds).any(axis=1)
            table[:, place] = np.maximum(table[:, place], inherited)
    return table


def guess(table: Array) -> Array:
    """The senses that every useful clue reaches, by the geometric mean; or, if there are none, all by the sum."""
    table = table[:, table.any(axis=0)]
    if table.size and table.all(axis=1).any():
        return np.asarray(table.prod(axis=1) ** (1 / table.shape[1]))
    return np.asarray(table.sum(axis=1))


def clue_evidence(clues: Sequence[Clue]) -> Evidence:
    """For the chooser, whose own model still decides where no link meets a clue."""

    def fit(view: View, context: Context, senses: Sequence[Sense]) -> list[Support]:
        rows = np.array([view.index.sense_named(sense.word, sense.key) for sense in senses], int)
        table = activations(view.index, rows, clues, Reach())
        scores, is_typed = guess(table), np.array([relation != ASSOCIATION for relation, _ in clues], bool)
        odds = BEST_FIT * scores / max(scores.max(), 1e-9) + TYPED * np.count_nonzero(table[:, is_typed], axis=1)
        words = (tuple(clues[place][1] for place in np.flatnonzero(own).tolist()) for own in table)
        return list(map(Support, odds.tolist(), words))

    return fit


def _terms(index: Index, text: str) -> list[int]:
    parts = content_words(text, index.language)
    return index.readings(text) or [term for part in parts for term in index.readings(part)]
