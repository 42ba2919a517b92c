"""Which of a word's senses a corpus favours, judged by the words that the network ties to each."""

from collections.abc import Sequence

import numpy as np

from motjuste.network.arrays import Array
from motjuste.senses.corpus.counting import Counts
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.relatives import Described
from motjuste.text.encoder import unit

LEANING, MOST_LEANING, FEW_LINKS, HALF_LENGTH = 2.5, 4.0, 3, 5.0
ORDINARY, SPECIAL = 0.45, 1.2  # the mean keyness of a word's company, in a general corpus and in a specialist's


class Profiles:
    """For each sense, a weight for each word that is linked to any of them."""

    def __init__(self, senses: Sequence[Described], counts: Counts) -> None:
        self._counts = counts
        linked = list(map(_linked, senses))
        words = list(dict.fromkeys(word for own in linked for word in own))
        self._weights = np.array([[own.get(word, 0) for word in words] for own in linked], np.float32)
        self._weights /= np.maximum(1, np.count_nonzero(self._weights, axis=0))
        self._rows = np.array([counts.vocabulary.rows.get(word, -1) for word in words], int)

    def in_word_space(self) -> Array:
        """How each sense differs from the word's others. One with few linked words there has a short vector."""
        vocabulary = self._counts.vocabulary
        has_vector = (self._rows >= 0) & (self._rows < len(vocabulary.vectors))
        rows = self._rows[has_vector]
        rarity = np.log(vocabulary.sentences / vocabulary.counts[rows])
        sums = (self._weights[:, has_vector] * rarity) @ vocabulary.vectors[rows]
        lengths = np.linalg.norm(sums, axis=1, keepdims=True)
        trusts = lengths / (lengths + HALF_LENGTH)
        directions = unit(sums)
        return np.asarray(trusts * (directions - (trusts * directions).sum(axis=0) / max(1e-9, trusts.sum())))

    def leanings(self, word: int) -> Array:
        """In log-odds. Where the word keeps ordinary company they are all zero, so a general corpus moves nothing."""
        keyness, (together, _) = np.maximum(0, self._counts.keyness), self._counts.company(word)
        oddness = together @ keyness / max(1, together.sum())
        own = self._weights @ (keyness[self._rows] * (self._rows >= 0)) / np.sqrt(self._weights.sum(axis=1) + FEW_LINKS)
        odds = LEANING * (own - own.mean())
        return np.asarray(odds * np.interp(oddness, (ORDINARY, SPECIAL), (0, 1)) / max(1, odds.max() / MOST_LEANING))


def _linked(sense: Described) -> dict[str, float]:
    lemmas, weights = lemmas_of(sense.index), dict[str, float]()
    for _, end, _ in sense.links:
        for word in (parts := lemmas.of_term(end).content):
            weights[word] = max(weights.get(word, 0), 1 / len(parts))
    weights.pop(sense.word, None)
    return weights
