"""What a person remembers of a word's shape or sound, graded over the whole vocabulary."""

import fnmatch
import re
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.text.encoder import Floats
from motjuste.text.sounds import respelled, sound_of

Kind = Literal["starts", "ends", "contains", "spell", "sounds", "rhymes", "syllables", "letters", "words"]
NEARLY = 0.35  # the grade of a count that is one off
UNLIKE, ALIKE = 0.5, 0.85  # the similarities of sound that get no marks and full marks
PASS = 0.5  # the grade that an explicit form demands


class Form(NamedTuple):
    kind: Kind
    value: str

    def __str__(self) -> str:
        wording = {"starts": "starts with {}", "ends": "ends in {}", "spell": "is spelled {}"}
        wording |= {"contains": "contains {}", "sounds": "sounds like {}", "rhymes": "rhymes with {}"}
        return wording.get(self.kind, "has {} " + self.kind).format(self.value)


def _grades(index: Index, form: Form) -> Floats:
    """From 0 to 1 for each term."""
    marks = np.zeros(len(index.terms), np.float32)
    value = form.value
    match form.kind:
        case "starts":
            for length, grade in [(1, NEARLY), (len(value), 1)]:
                rows = index.terms.starting(value[:length])
                marks[rows.start : rows.stop] = grade
        case "ends":
            marks[index.terms.ending(value)] = 1
        case "contains":
            marks[_spelled(index, f"*{value}*")] = 1
        case "spell":
            marks[_spelled(index, value)] = 1
        case "sounds":
            marks[:] = np.clip((_likeness(index, value) - UNLIKE) / (ALIKE - UNLIKE), 0, 1)
        case "rhymes":
            rhyme = next((index.facts["rhyme"][term] for term in index.readings(value)[:1]), 0)
            marks[index.terms.ending(_ending(value))] = NEARLY if rhyme else 1
            marks[(index.facts["rhyme"] == rhyme) & bool(rhyme)] = 1
            for joint in " -":  # `sweet orange` is no rhyme for `orange`
                marks[index.terms.ending(joint + value)] = 0
        case "syllables" | "letters" | "words":
            off = np.abs(index.facts[form.kind].astype(np.int16) - int(value))
            marks[:] = (off == 0) + NEARLY * (off == 1) * (form.kind != "words")
    return marks


grades = per_index(_grades, 16)  # a form stays the same while the rest of a query is typed


def fits(index: Index, form: Form, word: str) -> bool:
    """Whether a word that the index lacks, such as a newly taught one, passes an explicit form."""
    match form.kind:
        case "spell":
            return fnmatch.fnmatchcase(word, form.value.replace("_", "?"))
        case "syllables":
            return sound_of(word, index.language).syllables == int(form.value)
        case "rhymes":
            return word.endswith(_ending(form.value))
        case _:
            return Indel.normalized_similarity(respelled(word), respelled(form.value)) >= (UNLIKE + ALIKE) / 2


def _ending(word: str) -> str:
    return match[0] if (match := re.search(r"[aeiouy]+[^aeiouy]*e?$", word)) else word


def _spelled(index: Index, pattern: str) -> Array:
    # fnmatch's expressions never backtrack, whatever the stars.
    matches = re.compile(fnmatch.translate(pattern.replace("_", "?"))).match
    literals = re.split("[*_]", pattern)
    rows, prefixed = index.terms.ending(literals[-1]), index.terms.starting(literals[0])
    terms = index.terms.all
    rows = rows[(rows >= prefixed.start) & (rows < prefixed.stop)]
    return np.array([row for row in rows.tolist() if matches(terms[row])], np.intp)


def _likeness(index: Index, word: str) -> Floats:
    term = index.term(word)
    phones = (term is not None and index.phones[term]) or respelled(word)
    by_sound, by_spelling = (
        process.cdist([query], choices, scorer=Indel.normalized_similarity, score_cutoff=UNLIKE, dtype=np.float32)[0]
        for query, choices in [(phones, index.phones.all), (word, index.terms.all)]
    )
    return np.asarray(np.maximum(by_sound, by_spelling), np.float32)
