"""A link as the ledger names it, and what people may type for its ends."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.network.relations import RELATIONS, relation_named
from motjuste.network.view import View
from motjuste.text.words import term_key, words

LONGEST_TERM, LONGEST_OWN_TERM = 40, 100
_PLAIN = re.compile(r"[^\W_]+(?:(?:[ '-]|' )[^\W_]+)*(?:'|\+\+|#)?")
_PUNCTUATION = re.compile(r'[.,!?]+(?!\S)|["“”]|(?<=\b\w)\.(?=\w\b)')  # as in `Dr. Who?` and `U.S.A.`


class Claim(NamedTuple):
    start: str
    relation: str
    end: str
    sense: str = ""  # of start

    def __str__(self) -> str:
        return f"{self.start} :{self.relation} {self.end}"


def in_words(links: Iterable[Claim], most: int = 30) -> str:
    """For those who do not know the types: `lion can roar, hunt; lion is found in zoo`."""
    ends, links = defaultdict[str, list[str]](list), list(links)
    for link in links[:most]:
        ends[f"{link.start} {label_of(link.relation)}"].append(link.end)
    more = f"; and {len(links) - most} more" * (len(links) > most)
    return "; ".join(f"{opening} {', '.join(others)}" for opening, others in ends.items()) + more


def label_of(relation: str) -> str:
    """A pack or an import may bring types of its own."""
    return RELATIONS[relation].label if relation in RELATIONS else relation


def public_term(view: View, text: str) -> str:
    """A word or phrase that is safe to show to anyone: it cannot ping, link, format or offend."""
    key = term_key(_PUNCTUATION.sub("", unicodedata.normalize("NFKC", text)))
    if len(key) > LONGEST_TERM:
        raise MotjusteError(f"A word or phrase may have {LONGEST_TERM} characters at most.")
    if not _PLAIN.fullmatch(key):
        raise MotjusteError("Use letters, digits, spaces, hyphens and apostrophes only.")
    if is_offensive(view, key):
        raise MotjusteError("That word is not played here. Try another.")
    return key


def is_offensive(view: View, text: str) -> bool:
    """Rude, or unsuitable for a server open to teenagers. Sees through accents, digits and stretched letters."""
    if view.index.term(text) is not None:
        return _is_listed(view, text)
    bare = "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    bare = bare.translate(str.maketrans("013457", "oieast"))
    joined = re.sub(r"(?<=\b\w)[ '-](?=\w\b)", "", bare)
    shortened = (re.sub(r"(\w)\1\1+", run, joined) for run in (r"\1", r"\1\1"))
    return any(_is_listed(view, spelling) for spelling in {text, bare, *shortened})


def filed(view: View, text: str) -> str:
    """The name under which a word is learned, so that `geese` agrees with `goose`."""
    index, key = view.index, term_key(text)
    readings = index.readings(key)
    everyday = (term for term in readings if index.facts["everyday"][term])
    return index.terms[next(everyday, readings[0])] if readings else key


def claim(view: View, word: str, relation: str, other: str, sense: str = "") -> Claim:
    """Checks a link as typed. The owner's words may be any printable text, such as `C++`."""
    check = _own_term if view.viewer.is_owner else lambda text: public_term(view, text)
    start, end = check(word), check(other)
    start, end = (text if view.index.term(text) is not None else filed(view, text) for text in (start, end))
    if start == end:
        raise MotjusteError("A link joins two different words.")
    if sense and view.index.sense_named(start, sense) is None:
        raise MotjusteError(f"{start} has no sense with the key {sense[:80]!r}.")
    return Claim(start, relation_named(relation), end, sense)


def _own_term(text: str) -> str:
    key = term_key(text)
    if not (key.isprintable() and any(map(str.isalnum, key)) and len(key) <= LONGEST_OWN_TERM):
        raise MotjusteError(f"A word or phrase needs a letter, and may have {LONGEST_OWN_TERM} characters at most.")
    return key


def _is_listed(view: View, text: str) -> bool:
    index = view.index
    parts = {text, *words(text.replace("-", " "), index.language)}
    parts |= {index.terms[term] for part in parts for term in index.readings(part)}
    unknown = [part for part in parts if " " not in part and not index.readings(part)]
    parts |= {part.removesuffix("s") for part in unknown}
    is_coined = any(root in part for part in unknown for root in unsuitable()["roots"])
    return is_coined or view.is_rude(text) or not parts.isdisjoint(unsuitable().get(index.language, ()))


@cache
def unsuitable() -> dict[str, set[str]]:
    lists = tomllib.loads(Path(__file__).with_name("unsuitable.toml").read_text(encoding="utf-8"))
    return {language: {term_key(word) for word in text.split(",")} for language, text in lists.items()}
