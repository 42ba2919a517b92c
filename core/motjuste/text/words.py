"""Splitting text into words, and the one spelling under which a term is filed."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*(?:\+\+|#(?!\w))?")
_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)'")
_STOP_WORDS = {
    "en": """a about also am an and any are aren't as at be because been being but by can can't could did didn't do
        does doesn't don't e.g eg either especially etc for from had has have having he her hers herself him himself
        his how i i'd i'll i'm i've if in into is isn't it it's its itself just me might my myself no nor not of on
        one's oneself onto or other our ours shall she should so some somebody someone something such than that that's
        the their theirs them themselves then there these they they're this those to too upon us usually very was
        wasn't we we're were what what's when where whether which while who whom whose why will with won't would you
        you'd you'll you're you've your yours yourself
        arent didnt doesnt dont hes im isnt ive shes thats theyre wasnt whats youre youve""",
    "fr": """a à au aux avec ce celle celui ces cet cette ceux chez chose comme dans de des dont du elle elles en est
        et être il ils je quand
        la le les leur leurs lui ma mais me mes mon ne nos notre nous on ont ou où par pas pour qu que quelqu'un
        quelque qui quoi sa se ses son sont sur ta te tes ton très tu un une vos votre vous y""",
}
_US_SPELLINGS = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=\w\w)our": "or",
        r"(?<=\w\w[iy])s(?=e|ing|ation|able)": "z",
        r"(?<=[btg])re(?=s?\b)": "er",
        r"[ao]e(?=\w\w|a)": "e",
        r"(?<=\w[eao])ll(?=ed|ing|er|or|ous|ist)": "l",
        r"(?<=\w\w)ence\b": "ense",
        r"(?<=\w\w)ogue": "og",
        r"mme\b": "m",
        r"(?<=m)ould": "old",
        r"\bgrey": "gray",
        r"\btyre": "tire",
        r"\bplough": "plow",
        r"\bpyjama": "pajama",
        r"\bsceptic": "skeptic",
        r"\bcheque\b": "check",
        r"\bcosy": "cozy",
        r"\bkerb": "curb",
        r"\bmoustache": "mustache",
        r"\bjewellery": "jewelry",
        r"\baluminium": "aluminum",
        r"\baeroplane|\beroplane": "airplane",
        r"\bmaneuvre": "maneuver",
        r"(?<=judg)ement": "ment",
        r"\b(fulfil|enrol|instil|distil|enthral|skil|wil|instal)(?=\b|ment|ful)": r"\1l",
        r"\bdraught": "draft",
    }.items()
]


def term_key(text: str) -> str:
    """How a term is filed: NFC, lower case, straight apostrophes, single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.lower()).replace("’", "'").split())


def words(text: str, language: str = "en") -> list[str]:
    key = term_key(text)
    return WORD.findall(_ELISION.sub(" ", key) if language == "fr" else key)


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(_STOP_WORDS.get(language, "").split())


def content_words(text: str, language: str = "en") -> list[str]:
    ignored = stop_words(language)
    bare = (word.removesuffix("'s") for word in words(text, language) if word not in ignored)
    return [word for word in bare if word not in ignored]


def stems(text: str, language: str = "en") -> list[str]:
    """What full-text search matches on."""
    parts = content_words(text.replace("-", " "), language)
    try:
        stemmer = Stemmer.Stemmer(language, 0)  # cheap to make, and not safe to share between threads
    except KeyError:
        return parts
    return list(stemmer.stemWords(parts))


def us_spelling(word: str) -> str:
    """A guess, right for British spellings and wrong for some other words: check it against a dictionary."""
    for british, american in _US_SPELLINGS:
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=8_192)
def spelling_family(word: str) -> str:
    """The same for `colour` and `color`, `e-mail` and `email`, `café` and `cafe`."""
    return re.sub(r"[-' .\u0300-\u036f]", "", unicodedata.normalize("NFD", us_spelling(term_key(word))))
