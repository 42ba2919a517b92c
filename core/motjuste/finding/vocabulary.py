"""A small boost for the words that the owner's own texts favour."""

from functools import partial
from pathlib import Path

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.view import View
from motjuste.senses.corpus.lessons import Lessons, lessons_file, source_name
from motjuste.text.encoder import Floats

FAVOURITE = 1.0  # log-odds, at most
NEW_TERM = 2.5  # the ranker takes a word that ordinary text lacks for one that nobody wants


def favoured(view: View, terms: Array) -> Floats:
    """Log-odds for each of these terms; zeros if nothing was learned."""
    if not (file := lessons_file(view)):
        return np.zeros(len(terms), np.float32)
    return _boosts(view.index, file, file.stat().st_mtime_ns)[terms].astype(np.float32)


@partial(per_index, most=1)
def _boosts(index: Index, file: Path, _version: int) -> Array:
    boosts = np.zeros(len(index.terms), np.float16)
    with Lessons.open(file) as lessons:
        for word, share in lessons.favourites().items():
            if (term := index.terms.find(word)) is not None:
                boosts[term] = FAVOURITE * share
    if (source := source_name(index.language)) in index.sources:
        boosts[index.senses["term"][index.senses["source"] == index.sources.index(source)]] = NEW_TERM
    return boosts
