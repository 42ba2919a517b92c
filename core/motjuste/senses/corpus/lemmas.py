"""One dictionary form for each written word, so that a corpus, a query and a sentence can be compared."""

from collections.abc import Iterable
from weakref import proxy

from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.text.words import stop_words, words

OWN_ADVANTAGE = 3  # so that `building` stays itself, while `saw` becomes `see`
MOST_KEPT = 300_000


class Lemmas(dict[str, str]):
    """Works out a word's lemma when it is first looked up."""

    def __init__(self, index: Index) -> None:
        self._index, self._ignored = index, stop_words(index.language)

    def __missing__(self, word: str) -> str:
        if len(self) > MOST_KEPT:
            self.clear()
        self[word] = lemma = word if word in self._ignored else self._likeliest(word.removesuffix("'s"))
        return lemma

    def of(self, text: str) -> list[str]:
        return [self[word] for word in words(text.replace("-", " "), self._index.language)]

    def phrase(self, text: str) -> str:
        return " ".join(self.of(text))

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
