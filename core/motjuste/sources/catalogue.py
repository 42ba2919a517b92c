"""Which sources make up the network that a viewer sees."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from motjuste.network.arrays import Array
from motjuste.network.records import Link, Source
from motjuste.network.view import View, Viewer
from motjuste.settings import Home
from motjuste.sources import stored
from motjuste.sources.english import english
from motjuste.store import Store

PACK, CORPUS, OWN_LINKS, GLOSSARY = "pack", "corpus", "links", "glossary"  # kinds of source
MOST_BY_HAND = 5_000  # a longer table was made by a program


class Entry(NamedTuple):
    """A row of the store's `sources`."""

    name: str
    language: str
    kind: str
    fingerprint: str
    senses: int
    links: int
    translations: int
    origin: str
    parts: str
    terms: str
    shared: bool

    def file(self, home: Home) -> Path:
        return folder(home) / f"{self.name}.{self.fingerprint}.gz"

    def described(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name not in ("fingerprint", "parts")}


def folder(home: Home) -> Path:
    return home.data / "sources"


def lock(home: Home) -> FileLock:
    """Held while the sources change."""
    return FileLock(folder(home).with_suffix(".lock"))


def entries(store: Store) -> list[Entry]:
    return [Entry._make((*row[:-1], bool(row[-1]))) for row in store.rows("SELECT * FROM sources ORDER BY name")]


def visible(viewer: Viewer, listed: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in listed if entry.language == viewer.language and (entry.shared or viewer.is_owner)]


def sources_for(viewer: Viewer, store: Store, home: Home) -> list[Source]:
    """Asked at every request, so it must be quick."""
    return sources_among(viewer, entries(store), home)


def sources_among(viewer: Viewer, listed: Iterable[Entry], home: Home) -> list[Source]:
    built_in = [english()] if viewer.language == "en" else []
    return built_in + [source_of(entry, home) for entry in visible(viewer, listed) if entry.senses or entry.links]


def vouched_links(view: View, words: Iterable[str]) -> list[Link]:
    """Those that touch these words in packs and in short tables. People chose each, so they count as taught ones do."""
    index, listed = view.index, visible(view.viewer, entries(view.store))
    names = (e.name for e in listed if e.kind == PACK or (e.kind == OWN_LINKS and e.links <= MOST_BY_HAND))
    if not (sources := [index.sources.index(name) for name in names if name in index.sources]):
        return []
    words = list(words)
    terms = np.array([term for word in words if (term := index.term(word)) is not None], np.int32)
    rows = np.concatenate([index.links.rows(terms)[0], index.links.values.take(index.incoming.rows(terms)[0])])
    taught = {link[:3] for link in view.taught(words)}  # which has the last word, as when it denies one
    return [link for link in index.named_links(rows[np.isin(rows["source"], sources)]) if link[:3] not in taught]


def vouched_senses(view: View) -> Array:
    """The rows of short glossaries' senses. Their words may be unheard of, yet this viewer is likely to want them."""
    index, listed = view.index, visible(view.viewer, entries(view.store))
    names = (entry.name for entry in listed if entry.kind == GLOSSARY and entry.senses <= MOST_BY_HAND)
    sources = [index.sources.index(name) for name in names if name in index.sources]
    return np.flatnonzero(np.isin(index.senses["source"], sources)) if sources else np.zeros(0, np.intp)


def source_of(entry: Entry, home: Home) -> Source:
    read = partial(stored.records, entry.file(home), entry.name)
    return Source(entry.name, entry.fingerprint, read, entry.senses + entry.links, not entry.shared)
