"""How much a viewer's network holds."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from motjuste.network.view import TAUGHT, View


class Census(NamedTuple):
    language: str
    terms: int
    senses: int
    relations: int
    by_type: dict[str, int]
    by_source: dict[str, int]


def census(view: View) -> Census:
    index, taught = view.index, view.taught()
    words = {word for link in taught for word in (link.start, link.end) if index.term(word) is None}
    types, sources = (
        Counter(dict(zip(names, np.bincount(index.links.values[column], minlength=len(names)).tolist(), strict=True)))
        for column, names in (("relation", index.relations), ("source", index.sources))
    )
    types += Counter(link.relation for link in taught)
    sources += Counter({TAUGHT: len(taught)})
    counts = len(index.terms) + len(words), len(index.senses), types.total()
    return Census(index.language, *counts, dict(types.most_common()), dict(sources.most_common()))
