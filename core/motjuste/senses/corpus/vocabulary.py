"""A corpus's words: how many sentences hold each, and where each lies in Infomap's reduced word space."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from motjuste.network.arrays import Array
from motjuste.text.encoder import Floats, unit

WIDTH = 100


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]  # commonest first
    counts: Array
    keyness: Array  # in log-odds: how much more this corpus uses each word than ordinary text does
    vectors: Floats  # of the first words only
    sentences: int

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def share(self, word: str) -> float:
        """Of the sentences."""
        return (int(self.counts[self.rows[word]]) if word in self.rows else 1) / max(1, self.sentences)

    def vector(self, phrases: Iterable[str]) -> Floats:
        """The direction of these words and phrases together; zeros if the space has none of them."""
        rows = {self.rows.get(word, len(self.words)) for phrase in phrases for word in phrase.split()}
        return unit(self.vectors[sorted(row for row in rows if row < len(self.vectors))].sum(axis=0))
