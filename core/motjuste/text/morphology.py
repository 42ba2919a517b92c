"""English inflection, from LemmInflect's tables and the regular rules."""

import gzip
import re
from functools import cache

from motjuste.text.packaged import packaged

# Penn Treebank tags, in the order of the table's columns.
TAGS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ"), "adj": ("JJR", "JJS"), "adv": ("RBR", "RBS")}
BASE = ""  # the tag of a word as a dictionary lists it
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_INFLECTED = {"noun": "(?<![siua])s$|people$|children$", "verb": "[aeiou].*(ing|[^e]ed)$"}
_PREFIXED = re.compile(r"(over|under|out|re|un|mis|fore|pre)(\w{3,})")  # `overthought`, as `thought`
_BE = {"VBD": ["was", "were"], "VBN": ["been"], "VBG": ["being"], "VBZ": ["is", "am", "are"]}


def inflections(lemma: str, pos: str) -> dict[str, list[str]]:
    """A single word's spellings for each tag, commonest first. Adjectives that take `more` have none."""
    if (lemma, pos) == ("be", "verb"):
        return _BE
    tags = TAGS.get(pos, ())
    if (row := _table().get(f"{lemma},{pos}")) is None:
        if pos == "verb" and (parts := _PREFIXED.fullmatch(lemma)) and f"{parts[2]},verb" in _table():
            return {tag: [parts[1] + form for form in forms] for tag, forms in inflections(parts[2], pos).items()}
        return {tag: [_regular(lemma, _ENDINGS[tag])] for tag in tags if tag in _ENDINGS}
    forms = {tag: cell.split("/") for tag, cell in zip(tags, row.split(","), strict=False) if cell}
    return {"VBN": forms["VBD"], **forms} if "VBD" in forms else forms


def tags_of(form: str, lemma: str, pos: str) -> set[str]:
    """The tags under which a word or phrase takes this form: VBD for `gave up` and `give up`."""
    said, own = form.lower().split(), lemma.lower().split()
    if len(said) != len(own) or not own:
        return set()
    head = _head(own, pos)
    tags = {tag for tag, forms in inflections(own[head], pos).items() if said[head] in forms}
    if pos == "noun" and said == own and inflections(own[head], pos).get("NNS", [])[:1] != [said[head]]:
        return {BASE}  # the table lets any noun be a mass noun
    return tags | {BASE} if said == own else tags


def inflect(lemma: str, pos: str, tag: str) -> str:
    """A word or phrase in the form that a tag names: `gave up`, `points of view`, `more careful`."""
    parts = lemma.split()
    if tag not in TAGS.get(pos, ()):
        return lemma
    head = _head(parts, pos)
    word = parts[head]
    if pos in ("adj", "adv"):
        forms = inflections(lemma, pos).get(tag) if len(re.findall("[aeiou]+(?!$)", lemma)) < 3 else None
        return forms[0] if forms else f"{'more' if tag.endswith('R') else 'most'} {lemma}"
    if f"{word},{pos}" not in _table() and re.search(_INFLECTED[pos], word):
        return lemma
    # `double-check` and `mother-in-law` inflect one of their parts.
    pieces = [word] if f"{word},{pos}" in _table() else word.split("-")
    piece = _head(pieces, "noun")
    pieces[piece] = inflections(pieces[piece], pos).get(tag, [pieces[piece]])[0]
    return " ".join([*parts[:head], "-".join(pieces), *parts[head + 1 :]])


def _head(parts: list[str], pos: str) -> int:
    """Which word of a phrase inflects."""
    if pos == "verb":
        return 0
    return next((place for place, part in enumerate(parts[1:-1]) if part in ("of", "in", "at", "on")), len(parts) - 1)


@cache
def _table() -> dict[str, str]:
    with gzip.open(packaged("lemminflect", "resources/infl_lu.csv.gz"), "rt", encoding="utf-8") as file:
        rows = (line.rstrip().split(",", 2) for line in file)
        return {f"{lemma},{pos}": forms for lemma, pos, forms in rows}


def _regular(lemma: str, ending: str) -> str:
    if ending != "ing" and re.search("[^aeiou]y$", lemma):
        return lemma[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return lemma + ("es" if re.search("(s|x|z|ch|sh)$", lemma) else "s")
    if re.fullmatch("[^aeiou]*[aeiou][bdgklmnprtv]", lemma):
        return lemma + lemma[-1] + ending
    return (lemma if ending == "ing" and lemma.endswith("ee") else lemma.removesuffix("e")) + ending
