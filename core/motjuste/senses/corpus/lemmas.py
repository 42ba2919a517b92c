"""One dictionary form for each written word, so that a corpus, a query and a sentence can be compared."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import proxy

import numpy as np

from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.text.words import stop_words, words

OWN_ADVANTAGE = 3  # so that `building` stays itself, while `saw` becomes `see`
MOST_KEPT = 300_000


class Term(NamedTuple):
    name: str
    lemmas: str  # between spaces
    content: list[str]


class Lemmas(dict[str, str]):
    """Works out a word's lemma when it is first looked up."""

    def __init__(self, index: Index) -> None:
        self._index, self._ignored = index, stop_words(index.language)
        self._terms: dict[int, Term] = {}

    def __missing__(self, word: str) -> str:
        if len(self) > MOST_KEPT:
            self.clear()
        self[word] = lemma = word if word in self._ignored else self._likeliest(word.removesuffix("'s"))
        return lemma

    def of(self, text: str) -> list[str]:
        return [self[word] for word in words(text.replace("-", " "), self._index.language)]

    def phrase(self, text: str) -> str:
        return " ".join(self.of(text))

    def of_term(self, term: int) -> Term:
        if term not in self._terms:
            lemmas = self.of(name := self._index.terms[term])
            self._terms[term] = Term(name, " ".join(lemmas), self.content(lemmas))
        return self._terms[term]

    def forms_of(self, lemmas: list[str]) -> set[str]:
        """Every word that might have one of these lemmas: a quick sieve, where looking each up would be slow."""
        index, wanted = self._index, set(lemmas)
        is_wanted = np.array([term in wanted for term in index.terms.all], bool)[index.lemmas.values]
        forms = np.repeat(np.arange(len(index.forms)), np.diff(index.lemmas.offsets))[is_wanted]
        return wanted.union(map(index.forms.__getitem__, forms.tolist()))

    def content(self, lemmas: Iterable[str]) -> list[str]:
        """Those that carry meaning, each once."""
        return [each for each in dict.fromkeys(lemmas) if each not in self._ignored and each[1:] and each[0].isalpha()]

    def beside(self, before: list[str], after: list[str]) -> list[str]:
        """The content word next to a gap on each side, looking past one small word."""
        return [*self.content(before[-2:])[-1:], *self.content(after[:2])[:1]]

    def _likeliest(self, word: str) -> str:
        index = self._index
        if not (others := index.lemmas_of(word)):
            return word

        def uses(term: int) -> float:
            tagged = index.senses["tagged"][index.sense_offsets[term] : index.sense_offsets[term + 1]]
            return (int(tagged.sum()) + 1) * (OWN_ADVANTAGE if index.terms[term] == word else 1)

        own = index.terms.find(word)
        return index.terms[max(others if own is None else [own, *others], key=uses)].replace("-", " ")


@per_index
def lemmas_of(index: Index) -> Lemmas:
    return Lemmas(proxy(index))  # or the cache would keep the index alive
