"""What the wording of an English description says of the word that it stands for."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile

from motjuste.text.grammar import is_passed_over
from motjuste.text.morphology import BASE, tags_of
from motjuste.text.words import stop_words, words

Readings = Callable[[str], Sequence[tuple[str, str]]]  # each lemma and part of speech of a form, likeliest first

_AFTER_A_NOUN = {"of", "who", "whose", "which", "where"}
_BEFORE_A_NOUN = {"a", "an", "the", "some", "very", "and", "or"}
_SOMEONE = {"someone", "somebody", "something"}
_ENDS_A_PHRASE = stop_words("en") - _BEFORE_A_NOUN - _SOMEONE
_MANNER = re.compile(r"in an? .*\b(?:way|manner|fashion)\b|with(?:out)? |by ")


class Description:
    def __init__(self, text: str, readings: Readings) -> None:
        self._readings, self._text = readings, text
        self.words = words(text)
        self._first = next((word for word in self.words if not is_passed_over(word)), "")

    @property
    def verb_tags(self) -> set[str]:
        """Of the word that it opens with, adverbs apart: VBD and VBN for `slowly walked home`."""
        return self._tags(self._first, "verb")

    def part_of_speech(self) -> str:
        """Empty if its shape does not tell."""
        if _MANNER.match(" ".join(self.words)):
            return "adv"
        if self._head:
            return "noun"
        return "verb" if self._usual(self._first) == "verb" or self.words[:1] == ["to"] else ""

    def is_plural(self) -> bool:
        """True of `people who collect stamps` and `small birds`, and not of `collects stamps` or `fear of spiders`."""
        head = self._head
        return head == "people" or next((lemma for lemma, pos in self._readings(head) if pos == "noun"), head) != head

    def degree(self, pos: str) -> str:
        """The tag of `more tired`, `heavier` or `most ugly`, for an adjective or an adverb."""
        first, second, *_ = *self.words, "", ""
        if first in ("more", "most"):
            ending = {"more": "R", "most": "S"}[first] if self._usual(second) in ("adj", "adv", "verb") else ""
        else:
            ending = min(self._tags(first, "adj"), default=BASE)[-1:] if self._usual(first) == "adj" else ""
        return ending and {"adj": "JJ", "adv": "RB"}[pos] + ending

    @cached_property
    def _head(self) -> str:
        """The noun that it is built on: `spikes` in `frozen spikes hanging from a roof`. Empty if there is none."""
        said, head = words(re.split("[,;:]", self._text)[0]), ""
        phrase = list(takewhile(lambda word: word not in _ENDS_A_PHRASE, said))
        for before, word, after in zip(["", *said], phrase, [*said[1:], ""], strict=False):
            usual = "" if word in _BEFORE_A_NOUN else self._usual(word)
            is_placed = after in _AFTER_A_NOUN or (usual == "verb" and self._usual(before) == "adj")
            if usual == "noun" or word in _SOMEONE or (is_placed and self._tags(word, "noun")):
                head = word
            elif head or (usual == "verb" and not {"VBN", "VBG"} & self._tags(word, "verb")):
                break
            elif word in ("a", "an", "the") and word != phrase[0]:
                break  # what follows is a verb's object
        return head

    def _usual(self, word: str) -> str:
        return next((pos for _, pos in self._readings(word)), "")

    def _tags(self, word: str, pos: str) -> set[str]:
        return {tag for lemma, part in self._readings(word) if part == pos for tag in tags_of(word, lemma, pos)}
