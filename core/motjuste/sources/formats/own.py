"""A person's own table of links, or glossary, as a table or a list. See docs/importing.md."""

import re
from collections.abc import Iterator
from functools import partial
from statistics import median

from motjuste.errors import MotjusteError
from motjuste.network.records import Link, Record
from motjuste.network.relations import ASSOCIATION, RELATIONS
from motjuste.sources.files import File
from motjuste.sources.formats.columns import TYPES, Columns, layout
from motjuste.sources.formats.definitions import Definitions, is_form_of, part_of_speech
from motjuste.sources.formats.delimited import Header, heading, number, rows
from motjuste.sources.formats.reading import Format, Reading, scaled

UNWEIGHTED = 0.8
HEADER_NEEDED = (
    "a table needs a header row, such as `word,type,other,weight` for links or `term,meaning` for a glossary,"
    " and a list needs more than the word on each line, as in `nit: a small remark in a review`."
)


def _read(reading: Reading, wanted: str) -> Iterator[Record]:
    for file in reading.files:
        if not (found := layout(file.head, wanted)):
            raise MotjusteError(f"{file.name}: {HEADER_NEEDED}")
        header, columns = found
        if doubled := [
            header.names[at] for at in columns.values() if header.line and header.names.count(header.names[at]) > 1
        ]:
            raise MotjusteError(f"{file.name}, line {header.line}: two columns are called {doubled[0]}. Rename one.")
        if not header.line:
            roles = ", ".join(sorted(columns, key=columns.__getitem__))
            reading.notes.append(f"{file.name} has no known header, so its columns were read as: {roles}.")
        elif unused := [name for at, name in enumerate(header.names) if name and at not in columns.values()]:
            reading.notes.append(f"Columns left out of {file.name}: {', '.join(unused)}.")
        if wanted == "other" and "other" in columns:
            yield from _links(reading, file, header, columns)
        else:
            yield from _glossary(reading, file, header, columns)


def _named_rows(reading: Reading, file: File, header: Header, columns: Columns) -> Iterator[dict[str, str]]:
    width = max(len(header.names), max(columns.values()) + 1)
    for cells in rows(reading, file, header):
        if any(cells[width:]) and columns.get("meaning") == width - 1 and header.separator != "\t":
            cells = [*cells[: width - 1], f"{header.separator} ".join(filter(None, cells[width - 1 :]))]
        if any(cells[width:]):
            reading.skip("with more cells than the table has columns")
            continue
        cells += [""] * (width - len(cells))
        yield {role: re.sub(r"^'(?=[-=+@])", "", cells[at]) for role, at in columns.items()}


def _weight(reading: Reading, row: dict[str, str]) -> float | None:
    try:
        return number(row.get("weight", ""))
    except ValueError as error:
        raise reading.error(f"the weight {error}") from error


def _typical_weight(reading: Reading, header: Header, columns: Columns) -> float:
    """The median; or 0 if all are from -1 to 1, and so on our scale already."""
    sizes, doubtful, has_decimal_point = [], None, False
    for row in _named_rows(reading, reading.file, header, columns):
        if row["word"] and row["other"] and (size := _weight(reading, row)):
            sizes.append(abs(size))
            if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", given := row["weight"]):
                doubtful = doubtful or reading.error(
                    f"the weight {given} could be {given.replace('.', '')} or {given}0. Write one of those."
                )
            else:
                has_decimal_point |= "." in given
    if doubtful and not has_decimal_point:
        raise doubtful
    return median(sizes) if max(sizes, default=0) > 1 else 0


def _links(reading: Reading, file: File, header: Header, columns: Columns) -> Iterator[Link]:
    typical = _typical_weight(Reading([file], reading.language), header, columns) if "weight" in columns else 0
    for row in _named_rows(reading, file, header, columns):
        relation, weight = TYPES.get(heading(row.get("type", ""))), _weight(reading, row)
        if not row["word"] or not row["other"]:
            reading.skip("with a word missing")
        elif not relation:
            reading.skip(f"with an unknown type: use one of {', '.join(RELATIONS)}")
        elif weight is None and row.get("weight"):
            reading.skip("with a weight that is not a number")
        else:
            weight = UNWEIGHTED if weight is None else scaled(weight, typical) if typical else weight
            yield Link(row["word"], relation, row["other"], weight)


def _glossary(reading: Reading, file: File, header: Header, columns: Columns) -> Iterator[Record]:
    definitions = Definitions()
    for row in _named_rows(reading, file, header, columns):
        word, meaning = row["word"], row.get("meaning", "")
        if not word or not (meaning or row.get("synonyms")):
            reading.skip("with a word or its meaning missing")
            continue
        if is_form_of(meaning):
            reading.skip("that only name another form of a word")
        elif meaning:
            pos = part_of_speech(row.get("pos") or row.get("type", ""))
            yield definitions.sense(word, pos, meaning, examples=[row.get("example", "")])
        for role, relation in (("synonyms", "syn"), ("other", ASSOCIATION)):
            others = filter(None, map(str.strip, re.split("[,;|]", row.get(role, ""))))
            yield from (Link(word, relation, other, UNWEIGHTED) for other in others)


def _is_links(head: str) -> bool:
    _, columns = layout(head) or (None, {})
    return "other" in columns and ("meaning" not in columns or "type" in columns or "weight" in columns)


LINKS = Format("links", "a table of links", _is_links, partial(_read, wanted="other"))
GLOSSARY = Format("glossary", "a glossary", layout, partial(_read, wanted="meaning"))
