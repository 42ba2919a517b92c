"""The sense of a word beside another, by counting its relatives beside that word (Mihalcea and Moldovan 1999)."""

from collections.abc import Sequence

from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import Texts, any_of, quoted

JOINTS = ("phrase", "near", "and")
NEAR = 4


def similarity_lists(senses: Sequence[Described]) -> list[list[str]]:
    """Each sense's synonyms and hypernyms."""
    return unshared([sense.relatives(["syn", "isa", "similar"]) for sense in senses])


def pair_counts(texts: Texts, lists: Sequence[Sequence[str]], other: str, joint: str, is_first: bool) -> list[int]:
    """For each sense, the sentences in which a relative takes the word's place. `is_first`: the word comes first."""

    def joined(relative: str) -> str:
        if joint == "phrase":
            return quoted(f"{relative} {other}" if is_first else f"{other} {relative}")
        both = quoted(relative), quoted(other)
        return f"NEAR({' '.join(both)}, {NEAR})" if joint == "near" else f"({' AND '.join(both)})"

    return [texts.count(any_of(joined(each) for each in own if other not in each.split())) for own in lists]
