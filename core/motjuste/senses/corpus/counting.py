"""Which words each sentence of a corpus holds, and all that follows from that alone."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
from scipy.sparse import csr_array
from wordfreq import available_languages, get_frequency_dict

from motjuste.network.arrays import Array, spans
from motjuste.network.index import Index
from motjuste.network.segment import Numbering
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.texts import Texts
from motjuste.senses.corpus.vocabulary import WIDTH, Vocabulary
from motjuste.text.encoder import Floats, unit
from motjuste.text.words import stop_words

MOST_VECTORS, FEWEST_FOR_A_VECTOR, CONTENT_BEARING, TOO_COMMON, BLOCK = 25_000, 4, 1_500, 30, 4_000
USUAL_FORMS, RAREST, MOST_COMPANY = 60_000, 1e-7, 2_000


class Counts:
    def __init__(self, texts: Texts, index: Index) -> None:
        lemmas, numbers = lemmas_of(index), Numbering[str]()
        columns, starts, self.length = array("i"), array("q", [0]), 0
        for sentence in _distinct(texts):
            self.length += len(sentence)
            columns.extend(map(numbers.__getitem__, lemmas.content(sentence)))
            starts.append(len(columns))
        names, counts = list(numbers), np.bincount(columns, minlength=len(numbers))
        order = sorted(range(len(names)), key=lambda number: (-int(counts[number]), names[number]))
        cells = np.ones(len(columns), np.float32), np.argsort(order).astype(np.int32)[columns], starts
        self._holds = csr_array(cells, (len(starts) - 1, len(names)))
        self._held_by = self._holds.T.tocsr()
        words, counts = [names[number] for number in order], counts[order]
        forms = lemmas.forms_of([*words, *stop_words(index.language)])
        self.phrases = _phrases(texts, index, forms)
        self.keyness: Array = np.log((counts + 1) / (_usual_rates(words, index, forms) * self.length + 1))
        self.vocabulary = Vocabulary(words, counts, self.keyness, self._word_space(counts), len(starts) - 1)

    def characteristic(self) -> list[int]:
        """Every word, first those that are both frequent here and rarer elsewhere."""
        weights = np.sqrt(self.vocabulary.counts) * (1 + np.maximum(0, self.keyness))
        return list(np.argsort(-weights, kind="stable").tolist())

    def company(self, word: int) -> tuple[Array, int]:
        """For every word, in how many of this one's sentences it stands; and how many of those were looked at."""
        sentences = self._held_by.indices[self._held_by.indptr[word] : self._held_by.indptr[word + 1]]
        sentences = sentences[:: len(sentences) // MOST_COMPANY + 1]
        others = self._holds.indices[spans(self._holds.indptr, sentences)[0]]
        return np.bincount(others[others != word], minlength=self._holds.shape[1]), len(sentences)

    def _word_space(self, counts: Array) -> Floats:
        """Each word's co-occurrence with content-bearing words, reduced by singular value decomposition."""
        size = min(MOST_VECTORS, int(np.count_nonzero(counts >= FEWEST_FOR_A_VECTOR)))
        first = min(TOO_COMMON, size // 20)
        last = min(size, first + CONTENT_BEARING)
        bearing, table = self._holds[:, first:last], np.zeros((size, last - first), np.float32)
        for start in range(0, size, BLOCK):
            rows = slice(start, min(size, start + BLOCK))
            expected = np.outer(counts[rows], counts[first:last] / self._holds.shape[0]).astype(np.float32)
            together = (self._held_by[rows] @ bearing).toarray()
            table[rows] = unit(np.log(np.maximum(1, together / (expected + 0.3))))
        table -= table.sum(axis=0) / max(1, size)
        directions = np.linalg.eigh(table.T @ table).eigenvectors[:, ::-1][:, :WIDTH]
        return unit(np.pad(table @ directions, ((0, 0), (0, WIDTH - directions.shape[1]))))


def _phrases(texts: Texts, index: Index, forms: set[str]) -> Counter[str]:
    """How often each of the network's two-word terms stands in the corpus."""
    names = (name for name in index.terms.all if name.count(" ") == 1 and forms.issuperset(name.split()))
    known = {tuple(lemmas_of(index).of(name)): name for name in names}
    pairs = (pair for sentence in _distinct(texts) for pair in pairwise(sentence))
    return Counter(filter(None, map(known.get, pairs)))


def _distinct(texts: Texts) -> Iterator[list[str]]:
    """The lemmas of each sentence. One that is repeated, as a licence or a page's footer is, counts once."""
    seen = set[int]()
    for sentence in texts.every():
        if hash(sentence) not in seen:
            seen.add(hash(sentence))
            yield sentence.split()


def _usual_rates(words: list[str], index: Index, forms: set[str]) -> Array:
    """For each word, its share of ordinary text."""
    if index.language not in available_languages():
        return np.full(len(words), 1 / max(1, len(words)))
    lemmas, usual, by_lemma = lemmas_of(index), get_frequency_dict(index.language), defaultdict[str, float](float)
    for form in islice(usual, USUAL_FORMS):
        if form.removesuffix("'s") in forms:
            by_lemma[lemmas[form]] += usual[form]
    return np.array([max(RAREST, by_lemma.get(word, 0), usual.get(word, 0)) for word in words], float)
