"""Opens the store, the indexes and the encoder once, and hands out each viewer's view of them."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.network.index import Index
from motjuste.network.model import Model
from motjuste.network.records import Source
from motjuste.network.space import Space
from motjuste.network.spaces import Spaces
from motjuste.network.view import View, Viewer
from motjuste.progress import SILENT, Progress
from motjuste.settings import Home, Settings
from motjuste.sources.catalogue import sources_for
from motjuste.store import Store
from motjuste.text.encoder import MOST_THREADS, Encoder


class Engine:
    """Safe to share between threads. Nothing slow happens until the first view."""

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        language: str | None = None,
        spelling: str | None = None,
        low_memory: bool | None = None,
        model_folder: str | None = None,
        progress: Progress = SILENT,
        threads: int = MOST_THREADS,
    ) -> None:
        """Whatever is left as None comes from MOTJUSTE_HOME and `settings.toml`. `threads` is for each query."""
        self.home, self.progress = Home.locate(home), progress
        chosen = {"language": language, "spelling": spelling, "low_memory": low_memory, "model_folder": model_folder}
        given = {name: value for name, value in chosen.items() if value is not None}
        self.settings: Settings = replace(Settings.read(self.home.settings), **given)  # type: ignore[arg-type]
        self.store = Store(self.home.store)
        with suppress(OSError):  # a build will say why
            self.home.cache.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the private index
        self._model = Model(self.home.cache, self.settings, progress, threads)
        self._index_lock = threading.Lock()
        self._indexes: dict[tuple[str, bool], tuple[list[str], Index]] = {}
        self._spaces = Spaces(self.home.cache, progress)

    def view(self, viewer: Viewer | None = None, sources: Sequence[Source] | None = None) -> View:
        """By default the owner's, of every source that they may see. Builds the index if need be."""
        viewer = viewer or Viewer(language=self.settings.language)
        sources = sources_for(viewer, self.store, self.home) if sources is None else sources
        if not sources:
            raise MotjusteError(
                f"There is no network for the language {viewer.language!r}. Add one with `motjuste import`."
            )
        index = self._index(viewer.language, sources)
        index.shed()
        return View(viewer, index, self.store, self.home, self.settings, partial(self._encoding, index))

    def encoder(self) -> Encoder | None:
        """None in low-memory mode, or if the model cannot be had."""
        return self._model.encoder()

    def release(self) -> None:
        """Give back the memory of the encoder and the indexes. They load again when next needed."""
        self._model.release()
        with self._index_lock:
            self._indexes.clear()

    def _index(self, language: str, sources: Sequence[Source]) -> Index:
        slot, inputs = (language, any(source.private for source in sources)), [s.fingerprint for s in sources]
        if (opened := self._indexes.get(slot)) and opened[0] == inputs:
            return opened[1]
        with self._index_lock:
            index = Index.open(self.home.cache, language, sources, self.progress)
            self._indexes[slot] = inputs, index
            return index

    def _encoding(self, index: Index) -> tuple[Encoder, Space] | None:
        if index.language != "en" or not len(index.documents) or not (encoder := self.encoder()):
            return None
        return encoder, self._spaces.of(index, encoder)
