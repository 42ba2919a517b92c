"""What every reader is given: the lines of its files, and somewhere to say what it skipped."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.progress import SILENT, Progress
from motjuste.sources.files import DamagedError, File
from motjuste.sources.stored import Stored

LONGEST_LINE, LONGEST_SHORT_LINE, MOST_PLACES = 16 << 20, 4_000, 5
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class Skipped:
    counts: Counter[str] = field(default_factory=Counter)  # by reason
    places: defaultdict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))  # the first few

    def add(self, reason: str, file: str, line: int = 0) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= MOST_PLACES:
            self.places[reason].append((file, line))

    def lines(self) -> list[str]:
        return [f"{count:,} {reason} ({self._where(reason)})" for reason, count in self.counts.most_common()]

    def _where(self, reason: str) -> str:
        lines = defaultdict(list)
        for file, line in dict.fromkeys(self.places[reason]):
            lines[Path(file).name].append(str(line))
        named = (
            file if each == ["0"] else f"{file}, line{'s' * (len(each) > 1)} {', '.join(each)}"
            for file, each in lines.items()
        )
        return "; ".join(named) + ", ..." * (self.counts[reason] > MOST_PLACES)


class Reading:
    """Goes through the files of one source, and knows at which line it stands."""

    def __init__(self, files: Sequence[File], language: str, progress: Progress = SILENT) -> None:
        self.files, self.language, self._progress = files, language, progress
        self.file, self.line, self._text = files[0], 0, ""
        self.skipped, self.notes = Skipped(), list[str]()
        *ahead, self._size = accumulate((file.path.stat().st_size for file in files), initial=1)
        self._ahead = dict(zip(files, ahead, strict=True))  # how many bytes come before each
        self._task = f"Reading {files[0].name}" + f" and {len(files) - 1} more" * (len(files) > 1)

    def lines(self, file: File, any_bytes: bool = False) -> Iterator[str]:
        """With their ends. With `any_bytes`, those that are not UTF-8 come through as surrogates."""
        self.file = file
        with file.opened() as (stream, tell):
            text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")  # type: ignore[type-var]
            for self.line, self._text in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if not (any_bytes or self._text.isascii()) and _UNDECODED.search(self._text):
                    raise self.error("this is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, CSV UTF-8).")
                if len(self._text) == LONGEST_LINE:
                    raise self.error(f"a line may have {LONGEST_LINE >> 20} MB at most.")
                if self.line % 4_096 == 1:
                    self._progress.step(self._task, 0.99 * (self._ahead[file] + tell()) / self._size)
                yield self._text

    def short_lines(self, file: File, any_bytes: bool = False) -> Iterator[str]:
        """For a reader whose regular expressions could take hours over one long line."""
        for line in self.lines(file, any_bytes):
            if len(line) <= LONGEST_SHORT_LINE:
                yield line
            else:
                self.skip(f"lines of over {LONGEST_SHORT_LINE:,} characters")

    def finish(self) -> None:
        self._progress.step(self._task, 1)

    def skip(self, reason: str) -> None:
        """`reason` follows a count: `12 with an unknown type`."""
        self.skipped.add(reason, self.file.name, self.line)

    def malformed(self) -> None:
        """Skip a line that a program should never have written. If the file stops in it, the file was cut."""
        if not self._text.endswith("\n"):
            raise self.truncated("it stops in the middle of this line")
        self.skip("malformed")

    def truncated(self, sign: str) -> MotjusteError:
        return DamagedError(str(self.error(f"the file is truncated: {sign}. Get it again.")))

    def error(self, message: str) -> MotjusteError:
        return MotjusteError(f"{self.file.name}, line {self.line}: {message}")


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    recognises: Callable[[str], object]  # given the head of a file
    read: Callable[[Reading], Iterable[Stored]]
    terms: str = ""  # of use. A format with none is one of people's own files, each of which is a source
    language: Callable[[str], str | None] = lambda head: None
    is_inflected: bool = False  # its words are as people said them, not as dictionaries file them
    is_network: bool = False  # no link comes twice, and its definitions need not be mined for more


def scaled(weight: float, typical: float) -> float:
    """Every source's weights on one scale: a typical good link of its own weighs 0.5, and none reaches 1."""
    return weight / (abs(weight) + typical)
