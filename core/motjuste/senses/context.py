"""A word or phrase where it stands in a text."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Self

from motjuste.errors import MotjusteError
from motjuste.text.sentences import sentence_span
from motjuste.text.words import content_words

LONGEST_WORD = 200
PARTS = ("noun", "verb", "adj", "adv")


@dataclass(frozen=True)
class Context:
    """`start` and `end` count code points. `lemma` and `pos` narrow the senses, where they are known."""

    text: str
    start: int
    end: int
    lemma: str = ""
    pos: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.text) or self.word.isspace():
            raise MotjusteError(f"start and end must mark a word in the text, which has {len(self.text)} characters.")
        if max(len(self.word), len(self.lemma)) > LONGEST_WORD:
            raise MotjusteError(f"A word or phrase may have {LONGEST_WORD} characters at most.")
        if self.pos and self.pos not in PARTS:
            raise MotjusteError(f"pos must be one of {', '.join(PARTS)}.")

    @classmethod
    def from_json(cls, line: str) -> Self:
        fields: list[Any]
        try:
            given = json.loads(line)
            fields = [given["text"], given["start"], given["end"], given.get("lemma") or "", given.get("pos") or ""]
        except (ValueError, KeyError, TypeError, RecursionError):
            fields = []
        if list(map(type, fields)) != [str, int, int, str, str]:
            raise MotjusteError('A line must be JSON such as {"text": "a river bank", "start": 8, "end": 12}.')
        return cls(*fields)

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def after(self) -> str:
        return self.text[self.end :]

    def sentence(self) -> Self:
        """The same word, with only its own sentence around it."""
        first, last = sentence_span(self.text, self.start, self.end)
        # Half of an emoji, which JSON allows, would stop the tokeniser.
        text = re.sub("[\ud800-\udfff]", "?", self.text[first:last])
        return replace(self, text=text, start=self.start - first, end=self.end - first)

    def neighbours(self, language: str) -> list[str]:
        """The other words that carry meaning, each once."""
        own = content_words(self.word, language)
        return [w for w in dict.fromkeys(content_words(f"{self.before} {self.after}", language)) if w not in own]
