"""What the network says of a sense, as lemmas to look for in a corpus."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.memo import per_index
from motjuste.senses.corpus.lemmas import lemmas_of

MOST_RELATIVES = 60
Thing = TypeVar("Thing", str, int)


class Described:
    """One sense of a word."""

    def __init__(self, index: Index, row: int) -> None:
        self.index, self.row, self.sense, self._lemmas = index, row, index.sense(row), lemmas_of(index)
        self.word = self._lemmas.phrase(self.sense.word)

    @property
    def gloss(self) -> str:
        """The dictionary's, where there is one."""
        return self.sense.texts.definition.partition(": ")[2] or self.sense.gloss

    def gloss_words(self, with_stop_words: bool = False) -> list[str]:
        found = self._lemmas.of(self.gloss)
        return [each for each in (found if with_stop_words else self._lemmas.content(found)) if each != self.word]

    def relatives(self, relations: Iterable[str], most_senses: int | None = None) -> list[str]:
        """Those with no more senses than this, if it is given."""
        terms = np.concatenate([np.empty(0, int), *map(self._terms, relations)])
        if most_senses:
            terms = terms[polysemy(self.index)[terms] <= most_senses]
        found: dict[str, None] = {}
        for name in map(self.index.terms.__getitem__, terms.tolist()):
            lemmas = self._lemmas.of(name)
            # In the corpus, `painted` cannot be told from `paint`, which has more senses.
            is_blurred = most_senses and len(lemmas) == 1 and lemmas != [name]
            if self._lemmas.content(lemmas) and not is_blurred:
                found[" ".join(lemmas)] = None
        return [each for each in found if each != self.word][:MOST_RELATIVES]

    @cached_property
    def links(self) -> Array:
        links = self.index.link_rows(self.index.senses["term"][self.row])
        return np.asarray(links[(links["start_sense"] == self.row) & (links["weight"] > 0)])

    def _terms(self, relation: str) -> Array:
        index = self.index
        links = self.links[self.links["relation"] == index.relation_id(relation)]
        ends = np.r_[links["end_sense"][links["end_sense"] != NONE], [self.row] * (relation == "syn")].astype(int)
        members = index.concept_senses.rows(np.unique(index.senses["concept"][ends]))[0]
        # The lexicon lists near synonyms too, whose sentences are seldom examples of the same sense.
        is_exact = relation == "syn" and bool(self.sense.concept)
        return np.asarray(np.r_[index.senses["term"][members], links["end"][: 0 if is_exact else None]])


def described(index: Index, rows: Iterable[int]) -> list[Described]:
    return [Described(index, row) for row in rows]


def unshared(lists: list[list[Thing]]) -> list[list[Thing]]:
    """Each sense's words, less those that another sense has too."""
    owners: dict[Thing, set[int]] = {}
    for place, words in enumerate(lists):
        for word in words:
            owners.setdefault(word, set()).add(place)
    return [[word for word in dict.fromkeys(words) if len(owners[word]) == 1] for words in lists]


@per_index
def polysemy(index: Index) -> Array:
    """For each term, the most senses that one source gives it: sources overlap, so their sum would be too many."""
    senses = index.senses
    is_tied = senses["everyday"] & (index.documents[senses["document"], 0] != NONE)
    sources = np.where(is_tied, index.sources.index("wordnet") if is_tied.any() else 0, senses["source"])
    counts = [np.bincount(senses["term"][sources == each], minlength=len(index.terms)) for each in np.unique(sources)]
    return np.asarray(np.max([np.ones(len(index.terms), int), *counts], axis=0))
