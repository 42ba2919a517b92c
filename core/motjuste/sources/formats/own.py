"""A person's own table of links, or glossary, in CSV or TSV. See docs/importing.md."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import median

from motjuste.errors import MotjusteError
from motjuste.network.records import Link, Record
from motjuste.network.relations import ASSOCIATION, RELATIONS
from motjuste.sources.files import File
from motjuste.sources.formats import conceptnet
from motjuste.sources.formats.definitions import PARTS, Definitions, is_form_of, part_of_speech
from motjuste.sources.formats.delimited import SEPARATORS, Header, cells_of, find_header, heading, number, rows
from motjuste.sources.formats.reading import Format, Reading, scaled

UNWEIGHTED, LONGEST_WORD, SHORTEST_MEANING = 0.8, 2, 4  # the last two in words, as a column's median
_HEADINGS = {  # the likeliest first
    "word": "word term start cue stimulus headword word1 worda term1 from subject head source mot terme entry lemma"
    " words terms name concept phrase expression acronym abbreviation keyword jargon front",
    "other": "other end response target word2 wordb term2 to object tail otherword associate association related"
    " relatedword relatedterm linkedword clue cible autre",
    "meaning": "meaning definition description gloss définition explanation sens meanings definitions back",
    "type": "relation type rel relationship relationtype linktype predicate link kind",
    "weight": "weight strength count frequency score poids freq value",
    "pos": "pos partofspeech wordclass class",
    "example": "example examples exemple",
    "synonyms": "synonyms synonym synonymes aliases alsoknownas",
}
_TYPE_NAMES = {
    "syn": "synonym synonyms synonyme",
    "anto": "antonym antonyms opposite contraire",
    "isa": "hypernym kindof isan typeof",
    "hypo": "hyponym",
    "part": "haspart meronym has",
    "partof": "holonym",
    "loc": "location",
    ASSOCIATION: "association associated associate related",
}
TYPES = (
    {name.lower(): relation for name, relation in conceptnet.RELATIONS.items()}
    | {heading(relation.label): name for name, relation in RELATIONS.items()}
    | {name: relation for relation, names in _TYPE_NAMES.items() for name in names.split()}
    | {name: name for name in (*RELATIONS, *conceptnet.RELATIONS.values(), "feeling", "wiki")}
    | {"": ASSOCIATION}
)
Columns = dict[str, int]


def _named_columns(names: list[str]) -> Columns:
    found = {
        role: names.index(present[0])
        for role, headings in _HEADINGS.items()
        if (present := [name for name in headings.split() if name in names])
    }
    if "other" not in found and "meaning" not in found:
        return found if {"word", "synonyms"} <= found.keys() else {}
    return found if "word" in found else {}


def _layout(head: str, wanted: str = "") -> tuple[Header, Columns] | None:
    if header := find_header(head, _named_columns):
        return header, _named_columns(header.names)
    lines = [line for line in head.split("\n") if line.strip(" " + SEPARATORS) and not line.startswith("# ")][:200]
    for separator in SEPARATORS:
        table = [cells for cells in (cells_of(line, separator) for line in lines) if sum(map(bool, cells)) > 1]
        if len(table) > 0.6 * len(lines):
            columns = _guessed_columns(table, wanted)
            return (Header(separator, 0, []), columns) if columns else None
    return None


def _guessed_columns(table: list[list[str]], wanted: str) -> Columns:
    """With no header, each column must show by its contents what it is."""
    width = Counter(map(len, table)).most_common(1)[0][0]
    found, texts = Columns(), []
    for place in range(width):
        cells = [row[place] for row in table if place < len(row) and row[place]]
        tests = {
            "weight": sum(bool(re.fullmatch(r"[-+\u2212]?[\d., ]+%?", cell)) for cell in cells),
            "type": sum(bool(heading(cell)) and heading(cell) in TYPES for cell in cells),
            "pos": sum(cell.lower() in PARTS for cell in cells) * (width > 2),
        }
        if not cells:
            continue
        if (role := max(tests, key=tests.__getitem__)) not in found and tests[role] > len(cells) / 2:
            found[role] = place
        else:
            texts.append((place, median(len(cell.split()) for cell in cells)))
    if len(texts) != 2 or texts[0][1] > SHORTEST_MEANING:
        return {}
    (first, _), (second, length) = texts
    is_meaning = "type" not in found and ("pos" in found or length >= SHORTEST_MEANING)
    if not (wanted or is_meaning or found or length <= LONGEST_WORD):
        return {}
    return found | {"word": first, wanted or ("meaning" if is_meaning else "other"): second}


def _read(reading: Reading, wanted: str) -> Iterator[Record]:
    for file in reading.files:
        if not (layout := _layout(file.head, wanted)):
            raise MotjusteError(f"{file.name}: {HEADER_NEEDED}")
        header, columns = layout
        if doubled := [
            header.names[at] for at in columns.values() if header.line and header.names.count(header.names[at]) > 1
        ]:
            raise MotjusteError(f"{file.name}, line {header.line}: two columns are called {doubled[0]}. Rename one.")
        if not header.line:
            roles = ", ".join(sorted(columns, key=columns.__getitem__))
            reading.notes.append(f"{file.name} has no header that I know, so its columns were read as: {roles}.")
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
    _, columns = _layout(head) or (None, {})
    return "other" in columns and ("meaning" not in columns or "type" in columns or "weight" in columns)


HEADER_NEEDED = (
    "a table needs a header row, such as `word,type,other,weight` for links or `term,meaning` for a glossary."
)
LINKS = Format("links", "a table of links", _is_links, partial(_read, wanted="other"))
GLOSSARY = Format("glossary", "a glossary", _layout, partial(_read, wanted="meaning"))
