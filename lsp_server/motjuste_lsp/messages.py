"""What passes between the server and its worker."""

from typing import NamedTuple

from motjuste_lsp.syntax import Kind

LOADING = "Loading"  # the one task that is short enough to wait for


class Passage(NamedTuple):
    """Some text of a document, and what surrounds it."""

    before: str
    text: str
    after: str
    kind: Kind = "prose"
    naming: str = ""  # in code, the style of names


class Word(NamedTuple):
    """One that may replace a passage."""

    label: str
    text: str  # as it is to be written
    meaning: str
    lemma: str
    note: str = ""  # its part of speech, or its register
    key: str = ""
    article: tuple[int, int, str] | None = None  # its span, counted back from the word, and what it must become


class Group(NamedTuple):
    heading: str
    words: list[Word]


class Alternatives(NamedTuple):
    start: int  # of what they replace, from the start of the passage's own text; it may reach into `before`
    end: int
    groups: list[Group]


class Card(NamedTuple):
    """One text, for editors that draw Markdown and for those that do not."""

    markdown: str
    plain: str


class Hint(NamedTuple):
    start: int
    end: int
    card: Card


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rpartition(" ")[0] + "…"
