"""From a dictionary's or a glossary's definition to a sense."""

import re
from collections import Counter
from collections.abc import Iterable

from motjuste.folders import digest
from motjuste.network.records import MARKS, Sense, Texts

LONGEST_GLOSS, MOST_EXAMPLES = 1_000, 3
_SPELLINGS = {
    "noun": "n, n., nouns, name, prop, proper noun, nom, substantif",
    "verb": "v, v., vb, vi, vt, verbs, verbe, ver",
    "adj": "a, s, adj., adjective, adjectif",
    "adv": "r, adv., adverb, adverbe",
    "phrase": "idiom, proverb, expression, prep_phrase, prepositional phrase, locution",
}
PARTS = {spelling: pos for pos, each in _SPELLINGS.items() for spelling in (pos, *each.split(", "))}
_LABELS = {mark: mark for mark in MARKS} | {
    label: mark
    for mark, each in {
        "informal": "colloquial, familiar, familier, populaire",
        "slang": "argot",
        "dated": "archaic, obsolete, vieilli, désuet",
        "literary": "poetic, littéraire",
        "british": "uk",
        "american": "us",
        "disapproving": "derogatory, pejorative, péjoratif",
        "vulgar": "vulgaire",
        "offensive": "slur, ethnic slur, religious slur, injurieux, raciste",
    }.items()
    for label in each.split(", ")
}
_LEADING_LABELS = re.compile(r"(?:\([^()]*\) ?)+")
_FORM_OF = re.compile(
    r"(?i)(\([^()]*\) )*(plural|simple past|past (tense|participle)|present participle|third-person singular"
    r"|comparative (form|degree)|superlative (form|degree)|misspelling"
    r"|(alternative|obsolete|archaic|dated|nonstandard|rare)( letter-case)? (form|spelling))[a-z -]{0,40} of \S+( \S+)?"
)


def part_of_speech(name: str) -> str:
    return PARTS.get(name.lower(), "")


def is_form_of(gloss: str) -> bool:
    """As `plural of mouse`, which describes nothing."""
    return bool(_FORM_OF.fullmatch(gloss))


class Definitions:
    """Numbers each word's senses in the order that they come."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def sense(self, word: str, pos: str, gloss: str, labels: Iterable[str] = (), examples: Iterable[str] = ()) -> Sense:
        """Its key stays the same for as long as its definition does."""
        gloss = " ".join(gloss.split())[:LONGEST_GLOSS]
        leading = match[0] if (match := _LEADING_LABELS.match(gloss)) else ""
        named = (label.strip().lower() for label in (*labels, *re.split("[(),]", leading)))
        self._counts[f"{word} {pos}"] += 1
        return Sense(
            word,
            pos,
            gloss,
            key=digest([word, pos, gloss.encode(errors="replace")]),
            texts=Texts(f"{word}: {gloss.removeprefix(leading) or gloss}"),
            examples=tuple(example for example in examples if 0 < len(example) < 200)[:MOST_EXAMPLES],
            marks=tuple(dict.fromkeys(_LABELS[label] for label in named if label in _LABELS)),
            number=self._counts[f"{word} {pos}"],
        )
