"""The sense of a word beside another, by counting its relatives beside that word (Mihalcea and Moldovan 1999)."""

from collections.abc import Sequence
from typing import NamedTuple

from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import Texts, any_of, quoted

JOINTS = ("phrase", "near", "and")
NEAR, MOST_SENSES = 4, 6
CHANCES = {"phrase": 0.05, "near": 0.4, "and": 1.0}  # that two words of one sentence stand so


class Paired(NamedTuple):
    sense: Described
    sentences: int
    score: float


def weigh_pair(texts: Texts, senses: Sequence[Described], other: str, joint: str, is_first: bool) -> list[Paired]:
    """The paper takes the highest count, which in less text than the web's goes to the commonest relatives.

    So a score sets the count against chance, and leans to the senses that the dictionary lists first.
    """
    lists, share = similarity_lists(senses), CHANCES[joint] * texts.count(quoted(other)) / max(1, texts.size)
    expected = (share * texts.count(any_of(map(quoted, own))) for own in lists)
    rows = zip(senses, pair_counts(texts, lists, other, joint, is_first), expected, strict=True)
    return [Paired(each, count, (count + 1) / (chance + 1) / each.sense.number**2) for each, count, chance in rows]


def similarity_lists(senses: Sequence[Described]) -> list[list[str]]:
    """Each sense's synonyms and hypernyms, less those that could mean almost anything."""
    return unshared([sense.relatives(["syn", "isa", "similar"], MOST_SENSES) for sense in senses])


def pair_counts(texts: Texts, lists: Sequence[Sequence[str]], other: str, joint: str, is_first: bool) -> list[int]:
    """For each sense, the sentences in which a relative takes the word's place. `is_first`: the word comes first."""

    def joined(relative: str) -> str:
        if joint == "phrase":
            return quoted(f"{relative} {other}" if is_first else f"{other} {relative}")
        both = quoted(relative), quoted(other)
        return f"NEAR({' '.join(both)}, {NEAR})" if joint == "near" else f"({' AND '.join(both)})"

    return [texts.count(any_of(joined(each) for each in own if other not in each.split())) for own in lists]
