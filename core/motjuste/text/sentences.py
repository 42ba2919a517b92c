"""Where sentences begin and end."""

import re

REACH = 160  # characters on each side: more would slow the encoder and tell it little
_ABBREVIATIONS = "".join(
    rf"(?<!\b{short})" for short in ("Mrs", "Mr", "Ms", "Dr", "St", "vs", "cf", r"\w\.\w", "[A-Z]")
)
SENTENCE_BREAK = re.compile(rf"""(?:{_ABBREVIATIONS}(?<!\.)\.(?!\.)|[!?])["'”’)\]*_]*\s+|\n\s*\n\s*""")
_LINE_MARKUP = re.compile(r"(?:\A|\n)[ \t]*(?:#+|[-*+]|\d+[.)])[ \t]+\W*\Z|(?:\A|\n)#+ .*\n\W*\Z")


def sentence_span(text: str, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds a span, cut between words if it is very long."""
    first, last = max(0, start - REACH), min(len(text), end + REACH)
    if breaks := list(SENTENCE_BREAK.finditer(text, first, start)):
        first = breaks[-1].end()
    elif first:
        first = max(first, text.find(" ", first, start) + 1)
    if following := SENTENCE_BREAK.search(text, end, last):
        last = following.start() + len(following[0].rstrip())
    elif last < len(text):
        last = max(end, text.rfind(" ", end, last))
    return first, last


def opens_sentence(before: str) -> bool:
    """Whether the word after this text is the first of a sentence, a heading or an item in a list."""
    first, _ = sentence_span(before, len(before), len(before))
    opens_speech = re.search(r"\w[,:] [\"“]\Z", before)
    return not re.search(r"[^\W_]", before[first:]) or bool(opens_speech or _LINE_MARKUP.search(before[-REACH:]))
