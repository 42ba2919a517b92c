"""What the words before a gap in an English sentence say of the word that fills it."""

import re
from collections.abc import Callable, Iterable

from motjuste.text.morphology import BASE, tags_of
from motjuste.text.words import words

Lemmas = Callable[[str], Iterable[str]]  # the dictionary words that a form is an inflection of

_CLASSES = {
    "be": "am is are was were be been being isn't aren't wasn't weren't get gets got getting i'm you're we're they're "
    "he's she's it's that's",
    "have": "have has had having haven't hasn't hadn't i've you've we've they've",
    "modal": "will would can could shall should may might must do does did don't doesn't didn't won't wouldn't can't "
    "cannot couldn't shouldn't let's please i'll you'll he'll she'll we'll they'll i'd you'd he'd she'd we'd they'd",
    "to": "to",
    "one": "a an each every another one this",
    "many": "many several few these those both various numerous two three four five six seven eight nine ten twelve "
    "twenty hundred thousand",
    "the": "the my your his its our their whose no any some",
    "he": "he she it someone somebody everyone everybody nobody",
    "they": "i you we they",
    "preposition": "of in on at by for with from into without about after before through against between while",
    "degree": "very so too quite rather extremely more most less utterly fairly feel feels felt seem seems seemed",
    "keep": "keep keeps kept stop stops stopped start starts started avoid avoids avoided enjoy enjoys enjoyed",
}
_CLASS_OF = {word: name for name, members in _CLASSES.items() for word in members.split()}
_PASSED_OVER = re.compile(r"not|never|always|often|just|still|also|already|then|all|ever|(?!family)\w{3,}[^p]ly")
_PARTS: dict[str, dict[str, float]] = {  # log-odds
    "be": {"adj": 1.5, "verb": 1.2},
    "have": {"verb": 1.5, "noun": 1.0},
    "modal": {"verb": 3.0},
    "to": {"verb": 2.0, "noun": 0.5},
    "one": {"noun": 3.0, "adj": 2.0},
    "many": {"noun": 3.0, "adj": 1.5},
    "the": {"noun": 3.0, "adj": 2.0},
    "he": {"verb": 3.0, "adv": 1.0},
    "they": {"verb": 3.0, "adv": 1.0},
    "preposition": {"noun": 1.5, "adj": 0.5, "verb": 0.5},
    "degree": {"adj": 3.0, "adv": 2.0},
    "keep": {"verb": 2.0},
}
_PAST = re.compile(r"was|were|had|did|said|went|came|took|saw|got|yesterday|ago|\w{2,}[^e]ed")
_AFTER_HEAD = re.compile(r"who|that|which|where|you|used|made|of|in|on|at|for|with|from|to|by|between|over|under")


def lead(before: str) -> str:
    """The class of the word that governs the gap, looking past adverbs and no further than punctuation."""
    for word in reversed(words(re.split(r"[^\w\s'’*-]", before[-80:])[-1])):
        if word.isdecimal():
            return "many" if 1 < len(word) < 4 or ("1" < word <= "9" and len(word) == 1) else ""
        if word in _CLASS_OF or not _PASSED_OVER.fullmatch(word):
            return _CLASS_OF.get(word, "the" if word.endswith("'s") else "")
    return ""


def likely_parts(before: str) -> dict[str, float]:
    """Log-odds for each part of speech."""
    return _PARTS.get(lead(before), {})


def described_parts(description: str, lemmas: Lemmas) -> dict[str, float]:
    """The same, from a description that is written to stand in the sentence: `walked slowly` wants a verb."""
    return {"verb": 1.5} if {"VBD", "VBN"} & _first_tags(description, "verb", lemmas) else {}


def tag_among(tags: set[str], before: str) -> str:
    """Which of a form's possible tags it has here: `walked` is VBN after `had`, and `cut` is VBD after `she`."""
    governor = lead(before)
    if governor in ("be", "have"):
        preferred = ["VBN", "VBG"]
    elif governor == "he" or (governor in ("", "they") and _is_past(before)):
        preferred = ["VBD"]
    else:
        preferred = ["NNS"] if governor == "many" else []
    return next((tag for tag in (*preferred, BASE, "VBD") if tag in tags), min(tags, default=BASE))


def wanted_tag(pos: str, before: str, description: str, lemmas: Lemmas) -> str:
    """The form that a word should take in place of its description."""
    governor, said = lead(before), _first_tags(description, pos, lemmas)
    if pos == "noun":
        is_plural = governor == "many" or (governor != "one" and _has_plural_head(description, lemmas))
        return "NNS" if is_plural else BASE
    if pos != "verb":
        return BASE
    match governor:
        case "modal":
            return BASE
        case "to":
            return "VBG" if "VBG" in said else BASE
        case "be":
            return "VBG" if "VBG" in said else "VBN"
        case "have":
            return "VBN"
        case "preposition" | "keep":
            return "VBG"
        case "he" if any("VBD" in tags_of(first, first, pos) for first in words(description)[:1]):
            return "VBD"  # `he hit`, since the present would be `hits`
        case "he" | "they" if not said - {"VBG"}:
            return "VBD" if _is_past(before) else "VBZ" if governor == "he" else BASE
    # With no sentence around it, `putting things off` asks for the word as a dictionary lists it.
    return tag_among(said, before) if words(before) else BASE


def _first_tags(description: str, pos: str, lemmas: Lemmas) -> set[str]:
    first = next((word for word in words(description) if not _PASSED_OVER.fullmatch(word)), "")
    return {tag for lemma in lemmas(first) for tag in tags_of(first, lemma, pos)}


def _has_plural_head(description: str, lemmas: Lemmas) -> bool:
    """True of `people who collect stamps` and `small birds`, and not of `collects stamps` or `fear of spiders`."""
    said = words(description)
    phrase = said[: next((place for place, word in enumerate(said) if _AFTER_HEAD.fullmatch(word)), len(said))]
    if not 0 < len(phrase) <= 3 or "," in description or any(_first_tags(w, "verb", lemmas) for w in phrase[:-1]):
        return False
    return phrase[-1] == "people" or "NNS" in _first_tags(phrase[-1], "noun", lemmas)


def _is_past(before: str) -> bool:
    return any(_PAST.fullmatch(word) for word in words(before[-120:]))
