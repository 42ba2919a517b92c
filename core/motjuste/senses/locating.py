"""Finds the word or phrase that someone means in a text, and the senses that it may have."""

import re
from collections import Counter

from motjuste.errors import MotjusteError
from motjuste.network.index import Index
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.view import View
from motjuste.senses.context import LONGEST_WORD, PARTS, Context
from motjuste.text.morphology import inflections
from motjuste.text.words import WORD, stop_words, term_key, words

LONGEST_PHRASE = 5
_LETTERS = re.compile(r"[^\W_]+")


def candidates(index: Index, context: Context) -> list[int]:
    """The rows of the senses that the word may have, as it is written or as an inflection."""
    rows = []
    if context.lemma:
        spellings = (re.sub("[_ -]" if joint == "-" else "_", joint, context.lemma) for joint in " -")
        term = next((term for term in map(index.term, spellings) if term is not None), None)
        rows = [] if term is None else list(index.senses_of(term))
    bare = " ".join(words(context.word, index.language)).removesuffix("'s")
    for word in (context.word, bare, bare.replace("-", " ")):
        rows = rows or _senses_of_form(index, term_key(word))
    return [row for row in rows if PARTS_OF_SPEECH[index.senses["pos"][row]] == context.pos] or rows


def readings(index: Index, form: str) -> list[tuple[str, str]]:
    """Each lemma and part of speech that a form may have, likeliest first."""
    uses = Counter[tuple[str, str]]()
    for term, pos, tagged, everyday in index.senses[["term", "pos", "tagged", "everyday"]][
        _senses_of_form(index, form)
    ].tolist():
        uses[index.terms[term], PARTS_OF_SPEECH[pos]] += tagged + 2 * everyday
    return [reading for reading, _ in uses.most_common()]


def _senses_of_form(index: Index, form: str) -> list[int]:
    rows = []
    for term in index.readings(form):
        changed = [
            (said, own) for said, own in zip(form.split(), index.terms[term].split(), strict=False) if said != own
        ]
        parts = [
            pos
            for pos in PARTS
            if all(any(said in forms for forms in inflections(own, pos).values()) for said, own in changed)
        ]
        barred = set(PARTS).difference(parts) if index.language == "en" else set()
        rows += [row for row in index.senses_of(term) if PARTS_OF_SPEECH[index.senses["pos"][row]] not in barred]
    return rows


def phrase_at(view: View, text: str, place: int) -> Context | None:
    """The longest known phrase that touches a place in a text, or else the word there."""
    first = max(0, place - LONGEST_WORD // 2)
    spans = [match.span() for match in _LETTERS.finditer(_marks_as_letters(text[first : place + LONGEST_WORD // 2]))]
    spans = [(first + start, first + end) for start, end in spans]
    own = next((number for number, (start, end) in enumerate(spans) if start <= place <= end), None)
    if own is None:
        return None
    for length in range(LONGEST_PHRASE, 1, -1):
        for start in range(max(0, own - length + 1), min(own, len(spans) - length) + 1):
            phrase = Context(text, spans[start][0], spans[start + length - 1][1])
            if _is_set_phrase(view.index, phrase):
                return phrase
    word = Context(text, *spans[own])
    is_contracted = view.index.language == "en" and re.search(
        r"^['’]t\b|\w['’]\Z", word.after[:3] + " " + word.before[-2:]
    )
    return None if is_contracted else word


def _marks_as_letters(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "a", text)


def _is_set_phrase(index: Index, phrase: Context) -> bool:
    parts = term_key(phrase.word).split()
    if not all(WORD.fullmatch(part) for part in parts) or not (rows := _senses_of_form(index, " ".join(parts))):
        return False
    # WordNet lists many runs of small words, such as `go to`, that seldom mean more than their parts.
    is_plain = index.language != "en" or stop_words("en").isdisjoint(parts) or len(parts) > 2
    senses = index.senses[rows]
    return bool(is_plain or senses["everyday"].any() or (senses["tagged"].sum() > 1 and parts[-1] != "to"))


def locate(view: View, word: str, sentence: str, pos: str = "") -> Context:
    """The first use of a word in a sentence, inflected or not."""
    if not (parts := word.split()):
        raise MotjusteError("Give a word, and a sentence that holds it.")
    if match := re.search(r"(?i)(?<!\w)" + r"\s+".join(map(re.escape, parts)) + r"(?!\w)", sentence):
        return Context(sentence, *match.span(), pos=pos)
    spans, term = [match.span() for match in WORD.finditer(sentence)], view.index.term(word)
    for (start, _), (_, end) in zip(spans, spans[len(parts) - 1 :], strict=False):
        if term in view.index.readings(sentence[start:end]):
            return Context(sentence, start, end, pos=pos)
    raise MotjusteError(f"The sentence does not hold {word[:60]!r}.")


def unknown_word(view: View, word: str) -> MotjusteError:
    near = ", ".join(view.suggestions(word))
    return MotjusteError(f"The network has no sense of {word[:60]!r}." + (near and f" Did you mean: {near}?"))
