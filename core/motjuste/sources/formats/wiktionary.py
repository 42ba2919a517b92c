"""Wiktionary: wiktextract's JSON lines, and Buchmeier's translation tables."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from motjuste.network.records import Link, Sense
from motjuste.network.relations import ASSOCIATION
from motjuste.sources.formats.definitions import Definitions, part_of_speech
from motjuste.sources.formats.reading import Format, Reading
from motjuste.sources.stored import Stored, Translation

Json = dict[str, Any]
TERMS = "CC BY-SA, Wiktionary contributors"
_LINKS = {
    "synonyms": ("syn", 0.5),
    "antonyms": ("anto", 0.6),
    "hypernyms": ("isa", 0.5),
    "hyponyms": ("hypo", 0.2),
    "troponyms": ("hypo", 0.2),
    "instances": ("hypo", 0.1),
    "meronyms": ("part", 0.4),
    "holonyms": ("partof", 0.4),
    "coordinate_terms": ("similar", 0.3),
    "related": (ASSOCIATION, 0.15),
    "derived": ("family", 0.1),
}
FROM_THESAURUS = 0.5  # those pages list far more, and looser, words than an entry does
_ROW = re.compile(
    r"(?P<word>[^#{(:]+?)(?: \{(?P<pos>[^}]*)\}.*?| \(.*?)?(?: SEE: (?P<see>.*?))? ?::(?P<translations>.*)"
)
_ASIDE = re.compile(r"\{[^}]*\}|\[[^]]*\]|\([^)]*\)| /[^/]*/")


def entries(reading: Reading) -> Iterator[Json]:
    for file in reading.files:
        for line in filter(str.strip, reading.lines(file)):
            try:
                entry = json.loads(line)
            except (ValueError, RecursionError):
                entry = None
            if not isinstance(entry, dict):
                reading.malformed()
            elif not _text(entry, "word"):
                reading.skip("redirects and other pages with no word")
            elif entry.get("lang_code", reading.language) != reading.language:
                reading.skip(f"not in the language {reading.language} (--lang chooses)")
            else:
                yield entry


def entry_synonyms(reading: Reading) -> Iterator[tuple[str, str, str]]:
    """Part of speech, word and synonym, with the senses flattened."""
    for entry in entries(reading):
        for holder in (entry, *_items(entry, "senses")):
            for other in _items(holder, "synonyms"):
                yield part_of_speech(_text(entry, "pos")), entry["word"], _text(other, "word")


def _wiktextract(reading: Reading) -> Iterator[Stored]:
    definitions = Definitions()
    for entry in entries(reading):
        word, pos = entry["word"], part_of_speech(_text(entry, "pos"))
        for meaning in _items(entry, "senses"):
            glosses = _strings(meaning, "glosses")
            if "form_of" in meaning or "alt_of" in meaning:
                reading.skip("senses that only name another form of a word")
            elif not glosses:
                reading.skip("senses with no definition")
            else:
                examples = (_text(example, "text") for example in _items(meaning, "examples"))
                sense = definitions.sense(word, pos, " ".join(glosses), _strings(meaning, "tags"), examples)
                yield sense
                yield from _related(word, pos, meaning, sense)
        yield from _related(word, pos, entry)


def _related(word: str, pos: str, holder: Json, sense: Sense | None = None) -> Iterator[Link | Translation]:
    for field, (relation, weight) in _LINKS.items():
        for other in _items(holder, field):
            share = (sense.number**-0.5 if sense else 1) * (FROM_THESAURUS if "source" in other else 1)
            if not {"vulgar", "offensive", "slur"} & set(_strings(other, "tags")):
                yield Link(word, relation, _text(other, "word"), weight * share, "", sense.key if sense else "")
    for other in _items(holder, "translations"):
        if _text(other, "word"):
            yield Translation(word, pos, _text(other, "lang_code") or _text(other, "code"), other["word"])


def _text(holder: Json, field: str) -> str:
    return value if isinstance(value := holder.get(field), str) else ""


def _items(holder: Json, field: str, kind: type = dict) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value := holder.get(field), list) else []


def _strings(holder: Json, field: str) -> list[str]:
    return _items(holder, field, str)


def _only_language(head: str) -> str | None:
    """A file of one language's entries says which. The whole dump mixes them."""
    languages: Counter[str] = Counter()
    for line in head.split("\n"):
        try:
            languages[str(json.loads(line)["lang_code"])] += 1
        except (ValueError, KeyError, TypeError, RecursionError):
            continue
    return next(iter(languages)) if len(languages) == 1 else None


def table_rows(reading: Reading) -> Iterator[tuple[str, str, str, list[str], list[str]]]:
    """Word, part of speech, the table's language, the words that it says to see, and translations."""
    for file in reading.files:
        language = match[1].lower() if (match := re.search(r"(?m)^# \w+ :: (.+) dictionary", file.head)) else file.name
        for line in map(str.strip, reading.short_lines(file)):
            if row := _ROW.fullmatch(line):
                see, translations = (_listed(row[name] or "") for name in ("see", "translations"))
                yield row["word"], part_of_speech(row["pos"] or ""), language, see, translations
            elif line and line[0] != "#":
                reading.malformed()


def table_synonyms(reading: Reading) -> Iterator[tuple[str, str, str]]:
    """A table that sends the reader to another word's takes the two to mean the same."""
    return ((pos, word, other) for word, pos, _, see, _ in table_rows(reading) for other in see)


def _listed(text: str) -> list[str]:
    return [item for item in map(str.strip, re.split("[,;]", _ASIDE.sub("", text))) if item]


def _tables(reading: Reading) -> Iterator[Stored]:
    seen = set()  # every language's table has the same pointers
    for word, pos, language, see, translations in table_rows(reading):
        for pair in ((word, other) for other in see if (word, other) not in seen):
            seen.add(pair)
            yield Link(word, "syn", pair[1], _LINKS["synonyms"][1])
        yield from (Translation(word, pos, language, translation) for translation in translations)


WIKTEXTRACT = Format(
    "wiktionary",
    "Wiktionary (wiktextract)",
    re.compile(r'(?s)\s*\{.*"(senses|lang_code)"\s*:').match,
    _wiktextract,
    TERMS,
    _only_language,
)
TRANSLATIONS = Format(
    "translations",
    "Wiktionary translation tables",
    re.compile(r"(?m)^[^{\n]+ \{\w+\}.* ::").search,
    _tables,
    TERMS,
    lambda head: "en" if "# English ::" in head else None,
)
