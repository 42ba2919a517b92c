"""A gap in a sentence, and the description that stands in it."""

from dataclasses import dataclass

from motjuste.text.grammar import Lemmas, described_parts, likely_parts, wanted_tag
from motjuste.text.morphology import inflect
from motjuste.text.sentences import sentence_span
from motjuste.text.words import content_words

MOST_TOPIC_WORDS = 8


@dataclass(frozen=True)
class Gap:
    before: str
    description: str
    after: str
    lemmas: Lemmas
    language: str = "en"

    def parts_of_speech(self) -> dict[str, float]:
        """Log-odds for each."""
        if self.language != "en":
            return {}
        own = described_parts(self.description, self.lemmas) if self.before.strip() else {}
        around = likely_parts(self.before)
        return {pos: own.get(pos, 0) + around.get(pos, 0) for pos in own | around}

    def topic(self) -> list[str]:
        """The nearest words of the sentence."""
        text = f"{self.before} {self.after}"
        first, last = sentence_span(text, len(self.before), len(self.before))
        left, right = (
            content_words(side, self.language) for side in (self.before[first:], text[len(self.before) : last])
        )
        return left[-MOST_TOPIC_WORDS // 2 :] + right[: MOST_TOPIC_WORDS // 2]

    def fitted(self, word: str, pos: str) -> str:
        """The word in the form that the sentence calls for."""
        if self.language != "en" or word[:1].isupper():
            return word
        return inflect(word, pos, wanted_tag(pos, self.before, self.description, self.lemmas))
