"""ConceptNet's assertions, and the bare triples of its subsets."""

import json
import math
import re
from collections.abc import Iterator

from motjuste.network.records import Link
from motjuste.network.relations import ASSOCIATION
from motjuste.sources.formats.definitions import part_of_speech
from motjuste.sources.formats.reading import Format, Reading, scaled
from motjuste.sources.stored import Stored, Translation

TYPICAL_WEIGHT = 2.0  # 1 is one person's word for it
RELATIONS = {
    name: relation
    for relation, names in {
        "isa": "IsA InstanceOf MannerOf InheritsFrom DefinedAs",
        "syn": "Synonym",
        "anto": "Antonym DistinctFrom",
        "similar": "SimilarTo",
        "subst": "MadeOf",
        "loc": "AtLocation LocatedNear LocationOfAction",
        "carac": "HasProperty",
        "part": "HasA",
        "partof": "PartOf",
        "do": "CapableOf",
        "patientof": "ReceivesAction",
        "cause": "Causes CausesDesire",
        "hascause": "CreatedBy MotivatedByGoal",
        "use": "UsedFor",
        "entails": "Entails HasPrerequisite HasSubevent HasFirstSubevent HasLastSubevent",
        "domain": "HasContext",
        "family": "DerivedFrom",
        ASSOCIATION: "RelatedTo SymbolOf Desires DesireOf ObstructedBy",
    }.items()
    for name in names.split()
}
_ASSERTION = re.compile(r"/a/\[[^\t]*\t/r/(\S+)\t(\S+)\t(\S+)\t(\{.*\})")
_TRIPLE = re.compile(r"([A-Z]\w+)\t([^\t]+)\t([^\t]+)(?:\t(\d{1,12}(?:\.\d+)?))?")


def _read(reading: Reading) -> Iterator[Stored]:
    mine = f"/c/{reading.language}/"
    for file in reading.files:
        for line in filter(None, map(str.strip, reading.lines(file))):
            if triple := _TRIPLE.fullmatch(line):
                yield from _link(reading, triple[1], triple[2], triple[3], float(triple[4] or 1))
            elif not (assertion := _ASSERTION.fullmatch(line)):
                reading.malformed()
            elif (start := assertion[2]).startswith(mine) & (end := assertion[3]).startswith(mine):
                if (weight := _weight(assertion[4])) is None:
                    reading.malformed()
                else:
                    yield from _link(reading, assertion[1], _term(start)[1], _term(end)[1], weight)
            elif assertion[1] == "Synonym" and (start.startswith(mine) or end.startswith(mine)):
                (_, word, pos), (language, other, _) = map(_term, sorted((start, end), key=lambda uri: mine not in uri))
                yield Translation(word, pos, language, other)
            else:
                reading.skip(f"not between two words in the language {reading.language} (--lang chooses)")


def _link(reading: Reading, name: str, start: str, end: str, weight: float) -> Iterator[Link]:
    if relation := RELATIONS.get(name.removeprefix("Not")):
        yield Link(start, relation, end, scaled(-weight if name.startswith("Not") else weight, TYPICAL_WEIGHT))
    else:
        reading.skip("of a type that says nothing of meaning, such as FormOf")


def _term(uri: str) -> tuple[str, str, str]:
    """Language, word and part of speech."""
    language, word, pos, *_ = *uri.split("/")[2:], "", "", ""
    return language, word.replace("_", " "), part_of_speech(pos)


def _weight(details: str) -> float | None:
    try:
        weight = float(json.loads(details).get("weight", 1))
    except (ValueError, TypeError, OverflowError, RecursionError):
        return None
    return weight if math.isfinite(weight) else None


def _recognises(head: str) -> bool:
    first = head.lstrip().partition("\n")[0]
    triple = _TRIPLE.fullmatch(first.strip())
    return first.startswith("/a/[/r/") or bool(triple and triple[1].removeprefix("Not") in RELATIONS)


CONCEPTNET = Format("conceptnet", "ConceptNet", _recognises, _read, "CC BY-SA 4.0, ConceptNet", is_inflected=True)
