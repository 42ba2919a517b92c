"""Word association norms: what people said first on hearing a cue."""

import re
from collections import defaultdict
from collections.abc import Iterator

from motjuste.network.records import Link
from motjuste.network.relations import ASSOCIATION
from motjuste.sources.files import File
from motjuste.sources.formats.delimited import Header, find_header, rows
from motjuste.sources.formats.reading import Format, Reading, scaled

TYPICAL_STRENGTH = 0.1  # the share of people who gave a response
_NO_RESPONSE = ("no more responses", "unknown word")
_VERTEX = re.compile(r'(\d+)(?:\s+(?:"(.*)"|(\S+)).*)?')
_ARC = re.compile(r"(\d+)\s+(\d+)(?:\s+(-?\d{1,12}(?:\.\d+)?))?(?:\s.*)?")
_COUNT = re.compile(r"\d{1,12}")


def _association(cue: str, response: str, strength: float) -> Link:
    return Link(cue.lower(), ASSOCIATION, response.lower(), scaled(strength, TYPICAL_STRENGTH))


def _florida_header(head: str) -> Header | None:
    return find_header(head, lambda names: {"cue", "target", "#g", "#p"} <= set(names))


def _florida(reading: Reading) -> Iterator[Link]:
    for file in reading.files:
        if not (header := _florida_header(file.head)):
            raise reading.error("the columns CUE, TARGET, #G and #P are missing.")
        columns = [header.names.index(name) for name in ("cue", "target", "#g", "#p")]
        is_open = "<pre>" in file.head.lower()
        for cells in rows(reading, file, header, any_bytes=True):  # an unknown value is one byte of an old Mac's
            if cells[0].startswith("<"):
                is_open &= not cells[0].lower().startswith("</pre>")
            elif len(cells) > max(columns) and (link := _counted(*(cells[column] for column in columns))):
                yield link
            else:
                reading.malformed()
        if is_open:
            raise reading.truncated("the table's closing </pre> is missing")


def _counted(cue: str, response: str, asked: str, said: str) -> Link | None:
    if _COUNT.fullmatch(asked) and _COUNT.fullmatch(said) and int(asked):
        return _association(cue, response, int(said) / int(asked))
    return None


def _swow_header(head: str) -> Header | None:
    return find_header(head, lambda names: {"cue", "response", "n"} <= set(names) and {"r1", "r123"} & set(names))


def _swow(reading: Reading) -> Iterator[Link]:
    for file in reading.files:
        if not (header := _swow_header(file.head)):
            raise reading.error("the columns cue, response, N, and R1 or R123 are missing.")
        said = "r123" if "r123" in header.names else "r1"
        columns = [header.names.index(name) for name in ("cue", "response", "n", said)]
        for cells in rows(reading, file, header):
            cells = (
                cells[1:] if len(cells) == len(header.names) + 1 and cells[0].isdecimal() else cells
            )  # R's row names
            if len(cells) < len(header.names) or not (link := _counted(*(cells[column] for column in columns))):
                reading.malformed()
            elif link.end in _NO_RESPONSE or cells[columns[1]] == "NA":
                reading.skip("with no response")
            else:
                yield link


def _pajek(reading: Reading) -> Iterator[Link]:
    for file in reading.files:
        totals = defaultdict[str, float](float)
        for cue, _, count in _arcs(Reading([file], reading.language), file):
            totals[cue] += abs(count)
        for cue, response, count in _arcs(reading, file):
            yield _association(cue, response, count / (totals[cue] or 1))


def _arcs(reading: Reading, file: File) -> Iterator[tuple[str, str, float]]:
    names: dict[str, str] = {}
    section, declared, is_weighted = "", 0, False
    for line in map(str.strip, reading.short_lines(file)):
        if not line or line[0] == "%":
            continue
        if line[0] == "*":
            section, count, *_ = *line.lower().split(), ""
            declared = int(count) if section == "*vertices" and count.isdecimal() else declared
        elif section == "*vertices" and (vertex := _VERTEX.fullmatch(line)):
            names[vertex[1]] = vertex[2] or vertex[3] or ""
        elif section not in ("*arcs", "*edges", "*vertices"):
            reading.skip("outside *Vertices, *Arcs and *Edges")
        elif not (arc := _ARC.fullmatch(line)) or (is_weighted and not arc[3]):
            reading.malformed()
        elif arc[1] in names and arc[2] in names:
            is_weighted, weight = bool(arc[3]), float(arc[3] or 1)
            yield names[arc[1]], names[arc[2]], weight
            if section == "*edges":
                yield names[arc[2]], names[arc[1]], weight
        else:
            reading.skip("with a vertex that is not listed")
    if section == "*vertices":
        raise reading.truncated(f"it has {len(names):,} of {declared:,} vertices, and no arcs")


FLORIDA = Format(
    "florida",
    "the South Florida norms",
    _florida_header,
    _florida,
    "Nelson, McEvoy and Schreiber; for research",
    lambda head: "en",
    is_inflected=True,
)
SWOW = Format(
    "swow", "Small World of Words", _swow_header, _swow, "CC BY-NC-ND; may not be redistributed", is_inflected=True
)
PAJEK = Format(
    "edinburgh",
    "the Edinburgh thesaurus (Pajek)",
    re.compile(r"(?im)^\*vertices\s+\d").search,
    _pajek,
    "Kiss, Armstrong, Milroy and Piper; terms unconfirmed",
    lambda head: "en" if "Edinburgh" in head else None,
    is_inflected=True,
)
