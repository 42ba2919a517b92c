"""Tables and lists as spreadsheets and people save them."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from motjuste.sources.files import File
from motjuste.sources.formats.reading import Reading

SEPARATORS, MOST_TITLE_LINES = "\t,;|", 40
LIST = "list"  # in place of a separator, for lines such as `nit: a remark`, `- nit - a remark` or `owl :isa bird`
LONGEST_HEADING, LONGEST_NUMBER = 200, 40  # the expressions that read them are slow on long cells
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # from the full-width forms of East Asian keyboards
_ITEM = re.compile(r'(?:[-*•] |\d+[.)] )?([^\t,;|"]{1,90}?)(?: :(\w+) |: | [-–=] |—)(.+)')
_EMPHASIS = re.compile(r"(\*\*?|`)([^*`]+)\1")
_REMARK = re.compile(r"#+ |\|?(?: ?:?-{3,}:? ?\|?)++\s*\Z")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d\d?)?%?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[., '’])\d{3}((?P=mark)\d{3})*(?P<fraction>(?!(?P=mark))[.,]\d+)?")


class Header(NamedTuple):
    separator: str
    line: int  # 0 if the table has none
    names: list[str]


def heading(cell: str) -> str:
    """`partofspeech` for `Part of speech`, `weight` for `Weight (0-1)`."""
    return re.sub(r"\(.*\)|[^\w#]|_", "", cell[:LONGEST_HEADING].lower())


def is_remark(line: str) -> bool:
    """A comment, or one of Markdown's headings or rules."""
    return bool(_REMARK.match(line))


def cells_of(line: str, separator: str) -> list[str]:
    if separator == LIST:
        item = _ITEM.fullmatch(re.sub(r":(\*\*?) ", r"\1: ", line.replace("\xa0", " ").strip(), count=1))
        return [cell.strip() for cell in item.groups() if cell] if item else [line.strip()]
    return [cell.strip() for cell in next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])]


def find_header(head: str, fits: Callable[[list[str]], object]) -> Header | None:
    for number, line in enumerate(head.split("\n")[:MOST_TITLE_LINES], 1):
        for separator in SEPARATORS:
            if fits(names := [heading(cell) for cell in cells_of(line, separator)]):
                return Header(separator, number, names)
    return None


def rows(reading: Reading, file: File, header: Header, any_bytes: bool = False) -> Iterator[list[str]]:
    """Those below the header that are not empty, comments or the header again."""

    def parsed(quoted: bool) -> Iterator[list[str]]:
        below = islice(reading.lines(file, any_bytes), header.line, None)
        lines = ("\n" if is_remark(line) else line.rstrip(" \n") + "\n" for line in below)
        if header.separator == LIST:
            return (cells_of(line, LIST) for line in lines)
        quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        return csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True, quoting=quoting)  # type: ignore[arg-type]

    def is_quoted() -> bool:
        """Spreadsheets quote tab-separated cells, and most programs do not."""
        try:
            return header.separator != "\t" or sum(1 for _ in parsed(True)) >= 0
        except csv.Error:
            return False

    last = header.line
    try:
        for row in parsed(is_quoted()):
            last, cells = reading.line, list(map(_tidy, row))
            if any(cells) and not _repeats(cells, header):
                yield cells
    except csv.Error as error:
        reading.line = last + 1
        raise reading.error(f"a quote is misplaced or never closed ({error}). Is the file truncated?") from error


def _tidy(cell: str) -> str:
    cell = " ".join((cell if cell.isascii() else cell.translate(_NARROW)).split())
    return emphasised[2] if (emphasised := _EMPHASIS.fullmatch(cell)) else cell


def _repeats(cells: list[str], header: Header) -> bool:
    if not header.line or heading(cells[0]) != header.names[0]:
        return False
    return [heading(cell) for cell in cells] == header.names


def number(cell: str) -> float | None:
    """None if it is not one. Raises ValueError if it could be either of two."""
    if len(cell) > LONGEST_NUMBER:
        return None
    text = cell.lower().replace("\u2212", "-").replace(" %", "%")
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text) if text.endswith((")", "-")) else text
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped["mark"]
        if grouped["fraction"] or mark not in ".," or text.count(mark) > 1:
            text = text.replace(mark, "")
        elif mark == ",":
            raise ValueError(
                f"{cell} could be {cell.replace(',', '')} or {cell.replace(',', '.')}. Write one of those."
            )
    if not _NUMBER.fullmatch(text):
        return None
    return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
