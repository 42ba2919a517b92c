"""From files to sources: which files go together, what each source is called, and what has been imported before."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.folders import digest
from motjuste.network.index import Index
from motjuste.network.view import Viewer
from motjuste.settings import Home, language_code
from motjuste.sources import catalogue
from motjuste.sources.catalogue import Entry
from motjuste.sources.files import File, files_in
from motjuste.sources.formats import FORMATS, format_of
from motjuste.sources.formats.reading import Format, Reading, Skipped
from motjuste.sources.registry import BUILT_IN, LONGEST_NAME, Change, Registry, source_name
from motjuste.sources.tidying import tidied


@dataclass(frozen=True)
class Choices:
    language: str | None = None  # by default the file's own, or else `usual_language`
    usual_language: str = "en"
    name: str | None = None
    format: str | None = None
    least_weight: float = 0
    origin: str = ""  # where the files came from, if not from where they lie


@dataclass
class Outcome:
    entry: Entry
    state: str  # added, replaced or unchanged
    skipped: Skipped = field(default_factory=Skipped)
    notes: list[str] = field(default_factory=list)

    def described(self) -> dict[str, object]:
        counts, places = self.skipped.counts, self.skipped.places
        skipped = [{"reason": reason, "count": count, "first": places[reason]} for reason, count in counts.items()]
        return self.entry.described() | {"state": self.state, "skipped": skipped, "notes": self.notes}


def import_files(registry: Registry, paths: Sequence[Path], choices: Choices) -> tuple[list[Outcome], Skipped]:
    """All or nothing. Gives what became of each source, and the files of folders and archives that were passed over."""
    if choices.format and choices.format not in FORMATS:
        raise MotjusteError(f"There is no format {choices.format}. The formats are {', '.join(FORMATS)}.")
    passed_over = Skipped()
    with registry.change() as change, _scratch(registry.home) as scratch:
        groups = grouped(paths, scratch, choices, passed_over)
        if choices.name and len(groups) > 1:
            raise MotjusteError(f"These files make {len(groups)} sources, and a name is for one. Import them in turn.")
        return [_import(registry, change, *group, choices) for group in groups], passed_over


@contextmanager
def _scratch(home: Home) -> Iterator[Path]:
    """Always the same folder, so that what a killed import unpacked goes with the next."""
    folder = home.cache / f"unpacked-{digest([bytes(home.data)])}"  # homes may share a cache
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def grouped(
    paths: Sequence[Path], scratch: Path, choices: Choices, passed_over: Skipped
) -> list[tuple[Format, str, list[File]]]:
    """Makers split one resource over many files. Each of a person's own is a source, unless they name them as one."""
    groups: defaultdict[tuple[str, str, str], list[File]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        before = sum(map(len, groups.values()))
        for file in files_in(path, scratch):
            try:
                kind = format_of(file, choices.format)
            except MotjusteError:
                if file.is_loose or file.plain_name.suffix in (".csv", ".tsv"):
                    raise
                passed_over.add("files in no known format", file.name)
                continue
            language = language_code(choices.language or kind.language(file.head) or choices.usual_language)
            groups[kind.name, language, "" if kind.terms or choices.name else file.name].append(file)
        if before == sum(map(len, groups.values())):
            raise MotjusteError(f"{path} holds no file in a format that `motjuste import --help` lists.")
    return [
        (FORMATS[kind], language, sorted(files, key=lambda file: file.name))
        for (kind, language, _), files in groups.items()
    ]


def _import(
    registry: Registry, change: Change, kind: Format, language: str, files: list[File], choices: Choices
) -> Outcome:
    origin = choices.origin or "\n".join(sorted({_origin(file, kind) for file in files}))
    origin = origin.encode(errors="replace").decode()  # a file's name may be in another encoding
    others = [entry for entry in change.entries.values() if entry.language == language]
    if choices.name:
        name = choices.name
    else:
        same = (
            entry.name
            for entry in others
            if entry.origin == origin
            and bool(entry.terms) == bool(kind.terms)
            and (entry.kind == kind.name or not kind.terms)
        )
        name = next(same, None) or _free_name(change, kind, language, files[0])
    old = change.entries.get(name)
    holders = {part: entry for entry in others if entry != old for part in entry.parts.split()}
    new = {file.digest: file for file in files if file.digest not in holders}
    if not new and not old:
        return Outcome(holders[files[0].digest], "unchanged")
    new = new or {file.digest: file for file in files}
    parts = [*sorted(new), f"{kind.name}>{choices.least_weight}"]
    if old and old.language == language and old.parts.split() == parts:
        return Outcome(old, "unchanged")
    reading = Reading(list(new.values()), language, registry.progress)
    for file in (file for file in files if new.get(file.digest) != file):
        reading.skipped.add("files that have been imported already", file.name)
    records = tidied(reading, kind, _known(registry, kind, language), choices.least_weight)
    entry = change.put(name, language, records, kind.name, origin, kind.terms, parts)
    state = "added" if not old else "unchanged" if old.fingerprint == entry.fingerprint else "replaced"
    return Outcome(entry, state, reading.skipped, reading.notes)


def _origin(file: File, kind: Format) -> str:
    if kind.terms or file.is_loose:
        return str(file.origin.resolve())
    return str(file.path.resolve() if file.origin.is_dir() else file.origin.resolve().parent / file.name)


def _free_name(change: Change, kind: Format, language: str, file: File) -> str:
    stem = kind.name if kind.terms else source_name(file.plain_name.stem)[: LONGEST_NAME - 4].strip("-")
    names = (
        [stem, f"{stem}-{language}"] if stem in change.entries and change.entries[stem].language != language else [stem]
    )
    numbered = (name for number in count(2) for name in (*names, f"{stem}-{number}"))
    return next(name for name in numbered if name not in change.entries and name not in BUILT_IN)


def _known(registry: Registry, kind: Format, language: str) -> Index | None:
    """What everyone may see of the network, so that a source that is shared later gives nothing private away."""
    sources = catalogue.sources_for(Viewer("", language=language), registry.store, registry.home)
    if not sources or kind.is_network:
        return None
    return Index.open(registry.home.cache, language, sources, registry.progress)
