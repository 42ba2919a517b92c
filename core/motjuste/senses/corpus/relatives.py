"""What the network says of a sense, as lemmas to look for in a corpus."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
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
        terms = [term for relation in relations for term in self._terms(relation)]
        if most_senses:
            senses = polysemy(self.index).data
            terms = [term for term in terms if senses[term] <= most_senses]
        found: dict[str, None] = {}
        for name, lemmas, content in map(self._lemmas.of_term, terms):
            # In the corpus, `painted` cannot be told from `paint`, which has more senses.
            is_blurred = most_senses and " " not in lemmas and lemmas != name
            if content and not is_blurred:
                found[lemmas] = None
        return [each for each in found if each != self.word][:MOST_RELATIVES]

    @cached_property
    def links(self) -> list[tuple[int, int, int]]:
        """The relation, the end and the end's sense of each."""
        links = self.index.link_rows(self.index.senses["term"][self.row])
        own = links[(links["start_sense"] == self.row) & (links["weight"] > 0)]
        return list(zip(*(own[column].tolist() for column in ("relation", "end", "end_sense")), strict=True))

    def ends(self, relation: str) -> list[tuple[int, int]]:
        wanted = self.index.relation_id(relation)
        return [(end, sense) for own, end, sense in self.links if own == wanted]

    def _terms(self, relation: str) -> list[int]:
        """In plain Python: learning asks this of every sense, and NumPy is slow on a handful of rows."""
        index, ends = self.index, self.ends(relation)
        senses = [sense for _, sense in ends if sense != NONE] + [self.row] * (relation == "syn")
        concept, term, (bounds, members) = index.senses["concept"].item, index.senses["term"].item, index.concept_senses
        concepts = sorted(set(map(concept, senses)))
        terms = [term(members.item(at)) for each in concepts for at in range(bounds.item(each), bounds.item(each + 1))]
        # The lexicon lists near synonyms too, whose sentences are seldom examples of the same sense.
        is_exact = relation == "syn" and self.sense.concept
        return terms if is_exact else terms + [end for end, _ in ends]


def described(index: Index, rows: Iterable[int]) -> list[Described]:
    return [Described(index, row) for row in rows]


def unshared(lists: list[list[Thing]]) -> list[list[Thing]]:
    """Each sense's words, less those that another sense has too."""
    distinct = [dict.fromkeys(words) for words in lists]
    owners = Counter(chain.from_iterable(distinct))
    return [[word for word in words if owners[word] == 1] for words in distinct]


@per_index
def polysemy(index: Index) -> Array:
    """For each term, the most senses that one source gives it: sources overlap, so their sum would be too many."""
    senses = index.senses
    is_tied = senses["everyday"] & (index.documents[senses["document"], 0] != NONE)
    sources = np.where(is_tied, index.sources.index("wordnet") if is_tied.any() else 0, senses["source"])
    counts = [np.bincount(senses["term"][sources == each], minlength=len(index.terms)) for each in np.unique(sources)]
    return np.asarray(np.max([np.ones(len(index.terms), int), *counts], axis=0))
