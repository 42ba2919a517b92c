"""What the words before a gap in an English sentence say of the word that fills it."""

import re

from motjuste.text.morphology import BASE
from motjuste.text.words import words

DETERMINERS = ("one", "many", "the")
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
_GROUP = re.compile(
    r"\b(?:(?:flock|herd|pack|swarm|crowd|group|pair|couple|number|series|row|dozen|hundred|thousand|million)s? of"
    r"|(?:one|each|both|many|several|two|three) of(?: the| my| your| his| her| our| their)?|among(?: the)?)\Z"
)
_TAKES_AN_OBJECT = re.compile(
    r"(?:give|make|call|owe|send|show|tell|let|bring|offer|leave)s?|gave|made|sent|told|found"
)
_ASKING = {"", "why", "how", "when", "where", "what"}
_OBJECTS = {"me", "him", "us", "them"}


def is_passed_over(word: str) -> bool:
    """True of adverbs, which say nothing of the word after them."""
    return word not in _CLASS_OF and bool(_PASSED_OVER.fullmatch(word))


def lead(before: str) -> str:
    """The class of the word that governs the gap, looking past adverbs and no further than punctuation."""
    clause = [word for word in words(re.split(r"[^\w\s'’*-]", before[-80:])[-1]) if not is_passed_over(word)]
    *_, previous, word = "", "", *clause
    if word.isdecimal():
        return "many" if 1 < len(word) < 4 or ("1" < word <= "9" and len(word) == 1) else ""
    if _GROUP.search(" ".join(clause)):
        return "many"
    own, earlier = _CLASS_OF.get(word, "the" if word.endswith("'s") else ""), _CLASS_OF.get(previous)
    if own in ("he", "they") and earlier in ("be", "have", "modal") and " ".join(clause[:-2]) in _ASKING:
        return earlier  # `did he`
    is_governed = earlier in ("preposition", "to", "have") or bool(_TAKES_AN_OBJECT.fullmatch(previous))
    return "object" if word in _OBJECTS or (word in ("it", "you") and is_governed) else own


def likely_parts(before: str) -> dict[str, float]:
    """Log-odds for each part of speech."""
    return _PARTS.get(lead(before), {})


def tag_among(tags: set[str], before: str) -> str:
    """Which of a form's possible tags it has here: `walked` is VBN after `had`, and `cut` is VBD after `she`."""
    governor = lead(before)
    if governor in ("be", "have"):
        preferred = ["VBN", "VBG"]
    elif governor == "he" or (governor in ("", "they") and is_past(before)):
        preferred = ["VBD"]
    else:
        preferred = ["NNS"] if governor == "many" else []
    return next((tag for tag in (*preferred, BASE, "VBD") if tag in tags), min(tags, default=BASE))


def is_past(before: str) -> bool:
    return any(_PAST.fullmatch(word) for word in words(before[-120:]))
