"""The long-tail paper's ablation, with a sentence's own words as the clues."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View
from motjuste.senses.chooser import Choice, Chooser
from motjuste.senses.clues import Clue, Reach, activations, guess
from motjuste.senses.context import Context
from motjuste.senses.links import own_links
from motjuste.senses.locating import candidates

REACHES = {
    "random": None,
    "belly only, no weights": Reach(tail=False, weights=False),
    "belly and tail, no weights": Reach(weights=False),
    "belly only": Reach(tail=False),
    "belly and tail": Reach(),
    "belly only, no types": Reach(tail=False, types=False),
    "belly and tail, no types": Reach(types=False),
}


def choosers() -> dict[str, Chooser]:
    return {name: partial(_choose, reach) for name, reach in REACHES.items()}


def _choose(reach: Reach | None, view: View, context: Context) -> list[Choice]:
    """As in the paper, every sense starts level, so chance settles a tie. The same chance serves every reach."""
    index = view.index
    rows = np.array([row for row in candidates(index, context) if "%" in index.sense_key(row)], int)
    if not len(rows):
        return []
    rows = np.random.default_rng(crc32(f"{context.start} {context.text}".encode())).permutation(rows)
    scores = np.zeros(len(rows))
    if reach and len(rows) > 1:
        words = context.neighbours(index.language)
        clues = [(ASSOCIATION, word) for word in words] + (_typed(index, rows, words) if reach.types else [])
        scores = guess(activations(index, rows, clues, reach))
    return [Choice(index.sense(int(rows[scores.argmax()])), 1.0)]


def _typed(index: Index, rows: Array, words: Sequence[str]) -> list[Clue]:
    """In place of the paper's volunteers: a word is given again under each type that links it to any of the senses."""
    said = {term: word for word in words for term in index.readings(word)}
    links = np.concatenate(own_links(index, rows))[["relation", "end"]].tolist()
    clues = {(index.relations[relation], said[end]) for relation, end in links if end in said}
    return sorted(clue for clue in clues if clue[0] != ASSOCIATION)
