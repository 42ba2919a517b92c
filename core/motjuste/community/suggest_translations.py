"""How many translations any two of the network's words share. It is worked out once for each set of sources."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from motjuste.child import run_in_child
from motjuste.community import suggest_methods as methods
from motjuste.folders import Folder, digest
from motjuste.network.arrays import Strings, Tables, save
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.view import View
from motjuste.progress import SILENT, Progress
from motjuste.sources import catalogue, stored
from motjuste.text.words import term_key

Translated = tuple[tuple[Path, str], ...]  # the file and the name of each source that has translations


def translated_sources(view: View) -> Translated:
    listed = catalogue.visible(view.viewer, catalogue.entries(view.store))
    return tuple((entry.file(view.home), entry.name) for entry in listed if entry.translations)


@per_index
def shared_translations(index: Index, cache: Path, translated: Translated, size: int) -> csr_array:
    if not translated:
        return methods.symmetric(none := np.zeros(0, np.int32), none, none, size)

    def build(folder: Path) -> None:
        run_in_child(partial(_compare_translations, translated, folder), SILENT)

    shelf = cache / "translations" / digest(name for _, name in translated)
    folder = Folder(shelf, digest(file.name for file, _ in translated), build)
    tables, rows = Tables(folder.path), {term: row for row, term in enumerate(index.terms.all)}
    terms = np.array([rows.get(word, -1) for word in tables.strings("words").all], np.int32)
    pairs = terms[tables.array("pairs")]
    known = (pairs >= 0).all(axis=0) & (pairs[0] != pairs[1])
    pairs, shares = pairs[:, known], tables.array("shares")[known]
    order = np.argsort(-shares)  # of a word's parts of speech, the closest counts
    first = order[np.unique(pairs[0, order].astype(np.int64) * size + pairs[1, order], return_index=True)[1]]
    return methods.symmetric(pairs[0, first], pairs[1, first], shares[first], size)


def _compare_translations(translated: Translated, folder: Path, progress: Progress) -> None:
    records = (record for source in translated for record in stored.translations(*source))
    words, similarity = methods.jaccard(
        (((term_key(word), pos), hash((pos, language, other))) for word, pos, language, other in records),
    )
    pairs = similarity.tocoo()
    save(folder, {"words": Strings.of(w for w, _ in words), "pairs": np.stack(pairs.coords), "shares": pairs.data})
