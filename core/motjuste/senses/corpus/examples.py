"""Examples of each sense of a word, gathered with no labels (Mihalcea and Moldovan 1999)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import Sentence, Texts, any_of, quoted
from motjuste.text.words import words

SYNONYM, KIND, GLOSS, GLOSS_WORDS = "monosemous synonym", "monosemous kind", "gloss phrase", "gloss words"
SEED, NEARBY, BOOTSTRAPPED = "seed", "near a tagged use", "new seed"
NEAR, MOST_GLOSS_WORDS = 6, 4


class Example(NamedTuple):
    sentence: Sentence
    phrase: str  # the lemmas in it that stand for the sense
    way: str  # how it was found


def gather(texts: Texts, senses: Sequence[Described], most: int) -> list[list[Example]]:
    """For each sense, up to `most`, the surest ways first. A sentence that two senses claim goes to neither."""
    synonyms, kinds = (unshared([sense.relatives([name], 1) for sense in senses]) for name in ("syn", "hypo"))
    glosses = unshared([list(_gloss_phrases(sense)) for sense in senses])
    found = []
    for sense, *own in zip(senses, synonyms, kinds, glosses, strict=True):
        examples: dict[Sentence, Example] = {}
        for way, query, phrases in _searches(sense, *own):
            for sentence in texts.find(query, most - len(examples)):
                phrase = next((each for each in phrases if f" {each} " in f" {sentence.lemmas} "), sense.word)
                examples.setdefault(sentence, Example(sentence, phrase, way))
        found.append(examples)
    kept = unshared([[sentence.lemmas for sentence in examples] for examples in found])
    return [
        [example for example in examples.values() if example.sentence.lemmas in own]
        for examples, own in zip(found, map(set, kept), strict=True)
    ]


def _searches(
    sense: Described, synonyms: list[str], kinds: list[str], glosses: list[str]
) -> Iterator[tuple[str, str, list[str]]]:
    for way, phrases in ((SYNONYM, synonyms), (KIND, kinds), (GLOSS, glosses)):
        yield way, any_of(map(quoted, phrases)), phrases
    content = (lemmas_of(sense.index).content(phrase.split()) for phrase in glosses)
    near = any_of(f"NEAR({' '.join(map(quoted, each))}, {NEAR})" for each in content)
    yield GLOSS_WORDS, near and f"{quoted(sense.word)} AND {near}", []


def _gloss_phrases(sense: Described) -> Iterator[str]:
    """Each part of the gloss that is short enough to be met in a text, and long enough to mean one thing.

    A part that is a set phrase has senses of its own, so it is left out.
    """
    lemmas = lemmas_of(sense.index)
    for part in re.sub(r"\([^)]*\)", "", sense.gloss).split(";"):
        parts = lemmas.of(part)
        if 2 <= len(content := lemmas.content(parts)) <= MOST_GLOSS_WORDS and sense.word not in content:
            first, last = parts.index(content[0]), parts.index(content[-1]) + 1
            if not sense.index.readings(" ".join(words(part.replace("-", " "), sense.index.language)[first:last])):
                yield " ".join(parts[first:last])
