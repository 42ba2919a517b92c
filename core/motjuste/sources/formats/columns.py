"""Which column of a person's own table holds what, by its heading or else by its contents."""

import re
from collections import Counter
from statistics import median

from motjuste.network.relations import ASSOCIATION, RELATIONS
from motjuste.sources.formats import conceptnet
from motjuste.sources.formats.definitions import PARTS
from motjuste.sources.formats.delimited import LIST, SEPARATORS, Header, cells_of, find_header, heading, is_remark

LONGEST_WORD, SHORTEST_MEANING = 2, 4  # in words, as a column's median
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


def layout(head: str, wanted: str = "") -> tuple[Header, Columns] | None:
    if header := find_header(head, _named_columns):
        return header, _named_columns(header.names)
    lines = [line for line in head.split("\n") if line.strip(" " + SEPARATORS) and not is_remark(line)][:200]
    for separator in (LIST, *SEPARATORS):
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
