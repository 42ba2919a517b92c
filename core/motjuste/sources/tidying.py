"""What is done to every reader's records before they are kept."""

import re
from collections.abc import Iterator
from functools import lru_cache

from motjuste.errors import MotjusteError
from motjuste.network.index import Index
from motjuste.network.records import Link, Sense
from motjuste.network.relations import ASSOCIATION
from motjuste.sources.formats.reading import Format, Reading
from motjuste.sources.stored import Stored
from motjuste.sources.wordnet import GLOSS_WEIGHT, prominence
from motjuste.text.words import content_words

LONGEST_TERM, MOST_RECORDS = 80, 30_000_000
_TERM = re.compile(rf"(?=.*[^\W_])[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]{{1,{LONGEST_TERM}}}")
NOT_A_WORD = f"with a word that is empty, unreadable or over {LONGEST_TERM} characters"


def tidied(reading: Reading, kind: Format, known: Index | None, least_weight: float = 0) -> Iterator[Stored]:
    """`known` is the network so far. Raises MotjusteError if nothing is left, or most lines are unreadable."""
    seen: set[int] = set()
    is_term, kept = lru_cache(1 << 18)(_TERM.fullmatch), 0
    lemma = lru_cache(1 << 18)(lambda word: _lemma(known, word) if known else None)
    for record in kind.read(reading):
        if isinstance(record, Link):
            ends, name = (record.start, record.end), 0 if kind.is_network else hash((*record[:3], *record[5:]))
        else:
            ends, name = (record.word, record.word), hash(record.key if isinstance(record, Sense) else record)
        if not (is_term(ends[0]) and is_term(ends[1])):
            reading.skip(NOT_A_WORD)
            continue
        if name in seen:
            reading.skip("repeated")
            continue
        if name:
            seen.add(name)
        if isinstance(record, Link):
            if kind.is_inflected:
                record = record._replace(start=lemma(record.start) or record.start, end=lemma(record.end) or record.end)
            if record.start.lower() == record.end.lower():
                reading.skip("that link a word to itself")
                continue
            if abs(record.weight) <= least_weight:
                reading.skip("that weigh too little" if least_weight else "that weigh nothing")
                continue
        if (kept := kept + 1) > MOST_RECORDS:
            raise reading.error(f"a source may have {MOST_RECORDS:,} records at most. Keep fewer with --min-weight.")
        yield record
        if isinstance(record, Sense) and not kind.is_network:
            words = dict.fromkeys(
                map(lemma, content_words(record.texts.definition.partition(": ")[2], reading.language))
            )
            weight = GLOSS_WEIGHT * prominence(record)
            yield from (Link(record.word, ASSOCIATION, word, weight, "", record.key) for word in words if word)
    reading.finish()
    if kept <= reading.skipped.counts["malformed"]:
        skipped = "".join(f"\n  skipped {line}" for line in reading.skipped.lines())
        problem = "Most lines cannot be read" if kept else "There is nothing to import"
        raise MotjusteError(f"{problem} in {reading.files[0].name}, taken as {kind.title}.{skipped}")


def _lemma(index: Index, word: str) -> str | None:
    """The word itself if it has a sense, or else the one that it is an inflection of."""
    defined = (term for term in index.readings(word) if index.senses_of(term))
    return next((index.terms[term] for term in defined), None)
