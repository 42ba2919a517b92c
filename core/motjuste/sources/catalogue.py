"""Which sources make up the network that a viewer sees."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from motjuste.network.records import Source
from motjuste.network.view import Viewer
from motjuste.settings import Home
from motjuste.sources import stored
from motjuste.sources.english import english
from motjuste.store import Store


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


def source_of(entry: Entry, home: Home) -> Source:
    read = partial(stored.records, entry.file(home), entry.name)
    return Source(entry.name, entry.fingerprint, read, entry.senses + entry.links, not entry.shared)
