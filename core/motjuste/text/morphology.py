"""English inflection, from LemmInflect's tables and the regular rules."""

import gzip
import re
from functools import cache

from motjuste.text.packaged import packaged

# Penn Treebank tags, in the order of the table's columns.
TAGS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ"), "adj": ("JJR", "JJS"), "adv": ("RBR", "RBS")}
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_BE = {"VBD": ["was", "were"], "VBN": ["been"], "VBG": ["being"], "VBZ": ["is", "am", "are"]}


def inflections(lemma: str, pos: str) -> dict[str, list[str]]:
    """A single word's spellings for each tag, commonest first. Adjectives that take `more` have none."""
    if (lemma, pos) == ("be", "verb"):
        return _BE
    tags = TAGS.get(pos, ())
    if (row := _table().get(f"{lemma},{pos}")) is None:
        return {tag: [_regular(lemma, _ENDINGS[tag])] for tag in tags if tag in _ENDINGS}
    forms = {tag: cell.split("/") for tag, cell in zip(tags, row.split(","), strict=False) if cell}
    return {"VBN": forms["VBD"], **forms} if "VBD" in forms else forms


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
