"""Learning from folders, and undoing it. What is learned always follows from the texts that are kept."""

import pickle
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from motjuste.child import run_in_child
from motjuste.errors import MotjusteError
from motjuste.folders import digest
from motjuste.network.index import Index
from motjuste.network.records import Source
from motjuste.network.view import View
from motjuste.progress import SILENT, Progress
from motjuste.senses.corpus import lessons
from motjuste.senses.corpus.lemmas import Lemmas
from motjuste.senses.corpus.lessons import Files, Lessons, source_name
from motjuste.senses.corpus.texts import Changes, Root, Texts
from motjuste.sources.catalogue import CORPUS, sources_for
from motjuste.sources.registry import Registry

METHOD = "2"  # change it with anything that changes what is worked out from the texts
COUNTING = "Counting words"


class Learner:
    """For the owner's view. With `for_games`, texts go to the sense game instead, and teach nothing by themselves."""

    def __init__(self, view: View, progress: Progress = SILENT, for_games: bool = False) -> None:
        # The view is not kept: an index that is held cannot be cleared away, and it may have terms to be forgotten.
        self._home, self._store, self._viewer = view.home, view.store, view.viewer
        self._progress, self._for_games = progress, for_games
        self._files, self.source = Files.of(view.home, view.index.language), source_name(view.index.language)
        self._file = self._files.for_games if for_games else self._files.texts
        self._registry = Registry(view.home, view.store, progress)

    def roots(self) -> list[Root]:
        if not self._file.exists():
            return []
        with Texts.open(self._file) as texts:
            return texts.roots()

    def learn(self, paths: Sequence[Path] = ()) -> Changes:
        """Read these files and folders, or else again those that were learned before and are still there."""
        with self._alone():
            roots = [path.resolve(True) for path in paths] or [r.path for r in self.roots() if r.path.exists()]
            if not roots:
                raise MotjusteError("Name the files or folders to learn from.")
            with Texts.open(self._file) as texts:
                known = [root.path for root in texts.roots()]
                changes = texts.update(roots, Lemmas(self._opener()(self._progress)), self._progress)
                barren = [root.path for root in texts.roots() if not root.words and root.path not in known]
            for path in barren:
                self._progress.note(f"{path} has no text to learn from.")
            if barren:
                self._remove(barren)
            self._settle()
            return changes

    def undo(self, paths: Sequence[Path] = ()) -> None:
        """Forget these files and folders, or else everything."""
        with self._alone():
            self._remove([path.resolve() for path in paths])
            self._settle()

    def _remove(self, roots: Sequence[Path]) -> None:
        if roots and not self._file.exists():
            raise MotjusteError("Nothing is learned from texts.")
        if roots:
            with Texts.open(self._file) as texts:
                texts.remove(roots)
        if not roots or not self.roots():
            for file in self._file.parent.glob(f"{self._file.name}*"):
                file.unlink()

    def _settle(self) -> None:
        """Bring the lessons and the source of new terms into line with the texts."""
        if self._for_games:
            return
        is_registered = any(entry.name == self.source for entry in self._registry.entries())
        records = []
        if not self._file.exists():
            self._files.lessons.unlink(missing_ok=True)
        elif _marked(inputs := self._inputs(), is_registered) == self._inputs_studied():
            return
        else:
            with TemporaryDirectory(prefix="draft", dir=self._file.parent) as folder:
                job = partial(_study, self._file, self._opener(), inputs, Path(folder))
                run_in_child(job, self._progress)
                records = pickle.loads(Path(folder, "terms").read_bytes())
                if records:
                    self._registry.add(self.source, self._viewer.language, records, CORPUS)
                Path(folder, "lessons").replace(self._files.lessons)
        if is_registered and not records:
            self._registry.remove(self.source)

    def _sources(self) -> list[Source]:
        return sources_for(self._viewer, self._store, self._home)

    def _opener(self) -> Callable[[Progress], Index]:
        return partial(Index.open, self._home.cache, self._viewer.language, self._sources())

    def _inputs(self) -> str:
        network = (each.fingerprint for each in self._sources() if each.name != self.source)
        with Texts.open(self._file) as texts:
            return digest([METHOD, *network, *texts.stamps()])

    def _inputs_studied(self) -> str:
        with suppress(MotjusteError), Lessons.open(self._files.lessons) as studied:
            return studied.inputs()
        return ""

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with FileLock(self._file.parent.with_suffix(".lock"), timeout=0):
                for left in self._file.parent.glob("draft*"):  # by a run that was killed
                    shutil.rmtree(left)
                yield
        except Timeout as error:
            raise MotjusteError("Another `motjuste learn` is running. Wait for it to end.") from error


def _marked(inputs: str, has_terms: bool) -> str:
    """So that new terms come back if their source was removed, as a damaged one must be."""
    return inputs + " and terms" * has_terms


def _study(file: Path, open_index: Callable[[Progress], Index], inputs: str, folder: Path, progress: Progress) -> None:
    """Runs in a child, which alone should pay for scipy, wordfreq and the tables of counts."""
    from motjuste.senses.corpus import terms
    from motjuste.senses.corpus.counting import Counts
    from motjuste.senses.corpus.study import study

    progress.step(COUNTING, 0)
    index = open_index(progress)
    with Texts.open(file) as texts:
        counts = Counts(texts, index)
        records = list(terms.new_terms(texts, counts, index))
        (folder / "terms").write_bytes(pickle.dumps(records))
        progress.step(COUNTING, 1)
        studied = study(texts, counts, index, progress)
        favourites = terms.favourites(counts, index)
        lessons.write(folder / "lessons", _marked(inputs, bool(records)), counts.vocabulary, studied, favourites)
