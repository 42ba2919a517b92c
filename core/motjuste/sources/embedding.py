"""Giving imported definitions their vectors, and taking them away with their source."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.network import vectors
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.view import View
from motjuste.progress import SILENT, Progress
from motjuste.settings import Home
from motjuste.sources import stored
from motjuste.sources.catalogue import Entry
from motjuste.text.encoder import Encoder

TEXTS_A_MINUTE = 5_000  # on two cores


def embed(view: View, encoder: Encoder, names: Iterable[str], progress: Progress = SILENT) -> int:
    """Give these sources' texts the vectors that they lack, and say how many. An interrupted run resumes."""
    index, cache = view.index, view.home.cache
    wanted = np.array(_texts_by_need(index, names), int)
    lacking = wanted[vectors.unembedded(index.text_keys[wanted], vectors.shards(cache))]
    if (minutes := len(lacking) // TEXTS_A_MINUTE) > 1:
        progress.note(
            f"Embedding {len(lacking):,} definitions takes about {minutes} minutes, new words first. You can search"
            " meanwhile, or press Ctrl-C and go on later with `motjuste sources embed`."
        )
    if texts := [index.texts[text] for text in lacking.tolist()]:
        vectors.embed(texts, encoder, vectors.local_shards(cache), progress)
    return len(texts)


def _texts_by_need(index: Index, names: Iterable[str]) -> list[int]:
    """First those of the words that nothing else defines, the commonest first."""
    sources = [index.sources.index(name) for name in names if name in index.sources]
    is_own = np.isin(index.senses["source"], sources)
    terms, documents = index.senses["term"][is_own], index.senses["document"][is_own]
    order = np.lexsort((-index.facts["zipf"][terms], np.isin(terms, index.senses["term"][~is_own])))
    return [text for text in dict.fromkeys(index.documents[documents[order]].ravel().tolist()) if text != NONE]


def forget_vectors(home: Home, gone: Iterable[Entry], remaining: Sequence[Index]) -> None:
    keys: list[int] = []
    for entry in (entry for entry in gone if entry.senses):
        with suppress(MotjusteError):  # a damaged source must be removable
            senses = stored.senses(entry.file(home), entry.name)
            keys += (vectors.text_key(text) for sense in senses for text in sense.texts if text)
    if not keys:
        return
    unwanted = np.array(keys, np.uint64)
    for index in remaining:
        unwanted = np.setdiff1d(unwanted, index.text_keys)
    for shard in sorted(vectors.local_shards(home.cache).glob("shard-*")):
        rows = vectors.read_shard(shard)
        if not (wanted := ~np.isin(rows["key"], unwanted)).all():
            if wanted.any():
                vectors.write_shard(shard.parent, rows[wanted])
            shard.unlink()
