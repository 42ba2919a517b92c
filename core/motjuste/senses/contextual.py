"""What the encoder's reading of a sentence says of each sense. `data/tools/fit_sense_vectors.py` fits the network."""

import zlib
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.space import Space
from motjuste.network.vectors import WIDTH, reduced
from motjuste.senses.context import Context
from motjuste.senses.links import Neighbours
from motjuste.senses.weights import SHIPPED
from motjuste.text.encoder import Encoder, Floats, unit

CATEGORIES = 45  # WordNet's lexicographers' files, such as noun.animal
_OF_A_PART = (slice(3, 29), slice(29, 44), slice(0, 2), slice(2, 3), slice(None), slice(None))
MOST_RELATED, UNREMARKABLE = 12, 0.25  # the second is a cosine


@cache
def network() -> dict[str, Array]:
    with np.load(SHIPPED / "network.npz") as arrays:
        return {
            name: array.astype(np.float32) if array.dtype == np.float16 else array for name, array in arrays.items()
        }


def key_number(key: str) -> int:
    return zlib.crc32(key.encode())


@dataclass(frozen=True)
class Setting:
    """What the sense that is meant should look like."""

    index: Index
    space: Space
    sentence: Floats
    definition: Floats
    category: Floats
    concept: Floats

    @classmethod
    def read(cls, index: Index, encoder: Encoder, space: Space, context: Context) -> Self:
        reading, arrays = encoder.read(context.text, [(context.start, context.end)]), network()
        sentence = reduced(reading.sentence)
        hidden = np.maximum(np.r_[reading.words[0], sentence] @ arrays["inner"] + arrays["inner_bias"], 0)
        wanted = hidden @ arrays["outer"] + arrays["outer_bias"]
        return cls(index, space, sentence, *np.split(wanted, [WIDTH, WIDTH + CATEGORIES]))

    def centres(self, rows: Array) -> Floats:
        return self.space.centres(self.index.senses["document"][rows])

    def features(self, rows: Array, links: list[Array]) -> dict[str, Array]:
        ends = [own["end_sense"][own["end_sense"] != NONE][:MOST_RELATED] for own in links]
        *definitions, own = np.split(self._definitions(np.concatenate([*ends, rows])), np.cumsum(list(map(len, ends))))
        related = unit(np.stack([each.sum(axis=0) for each in definitions]) + own)
        return self.fits(rows) | {
            "related fit": related @ self.definition,
            "topic": self.centres(rows) @ self.sentence,
            "related topic": related @ self.sentence,
        }

    def likeness(self, rows: Array, around: Neighbours) -> Array:
        """Between each sense and the main sense of each word around."""
        first, last = self.index.sense_offsets[around.terms], self.index.sense_offsets[around.terms + 1]
        cosines = self.centres(rows) @ self.centres(first[first < last]).T
        by_word = np.zeros((len(around.words), len(rows)))
        np.maximum.at(by_word, around.owners[first < last], cosines.T - UNREMARKABLE)
        return np.asarray(by_word.T * around.rarity)

    def fits(self, rows: Array) -> dict[str, Array]:
        """Log-odds for any senses, of this word or of others."""
        arrays, senses = network(), self.index.senses.take(rows)
        keys = [self.index.sense_key(row) for row in rows.tolist()]
        numbers = np.array(list(map(key_number, keys)), np.uint32)
        places = np.searchsorted(arrays["keys"], numbers).clip(max=len(arrays["keys"]) - 1)
        concepts = arrays["concepts"][arrays["slots"][places]] * (arrays["keys"][places] == numbers)[:, None]
        usual = [self.category[part].mean() for part in _OF_A_PART]  # for senses that are not WordNet's
        categories = [
            self.category[int(key.partition("%")[2][2:4])] if "%" in key else usual[pos]
            for key, pos in zip(keys, senses["pos"].tolist(), strict=True)
        ]
        parents = np.where(senses["parent"] == NONE, rows, senses["parent"])
        own, inherited = np.split(self._definitions(np.concatenate([rows, parents])), 2)
        return {
            "definition fit": (own + inherited / 2) @ self.definition,
            "category fit": np.array(categories),
            "concept fit": concepts @ self.concept,
        }

    def _definitions(self, rows: Array) -> Floats:
        """The dictionary's, or else the lexicon's."""
        texts = self.space.texts(self.index.senses["document"][rows])
        return np.where(texts[:, 0].any(axis=1, keepdims=True), texts[:, 0], texts[:, 1])
