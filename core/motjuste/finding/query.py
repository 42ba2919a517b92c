"""The query language. See docs/queries.md."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from motjuste.errors import QueryError
from motjuste.finding.forms import Form
from motjuste.finding.phrasing import COUNTS, PARTS, read_phrasing
from motjuste.network.relations import RELATIONS
from motjuste.text.words import content_words, term_key, words

LONGEST_QUERY, MOST_FORMS = 1_000, 8
FILTERS = ("spell", "sounds", "rhymes", "syllables", "pos", "not")
_KEYWORD = re.compile(r"(?<![^\s,;(]):([^\W\d_]{2,})(?![^\s,;])")
_STARRED = re.compile(r"(?<![^\s,;])(?=[^\s,;]*\*)(?=[^\s,;]*[^\W\d_])(?:[^\W\d_]|['*-])++(?![^\s,;])")
_EMPHASIS = re.compile(r"(?<!\S)(\*+)([^\s*][^*]*\s[^*]*[^\s*])\1(?!\w)|(?<!\S)\*\*([^*]+)\*\*")
_PATTERN = re.compile(r"(?:[^\W\d]|[*'-])+")


class Clue(NamedTuple):
    relation: str
    word: str

    def __str__(self) -> str:
        return f":{self.relation} {self.word}"


@dataclass
class Query:
    description: str = ""
    clues: list[Clue] = field(default_factory=list)
    remembered: list[Form] = field(default_factory=list)  # soft
    required: list[Form] = field(default_factory=list)  # hard
    likely_pos: str = ""
    required_pos: str = ""
    excluded: list[str] = field(default_factory=list)
    register: str = ""  # fancier, plainer or one of the marks
    wants_rude: bool = False

    @property
    def text(self) -> str:
        """All that the query says of meaning, in words."""
        worded = (RELATIONS[clue.relation].wording.format(clue.word) for clue in self.clues)
        return ", ".join(filter(None, [self.description, *worded]))

    def keywords(self, language: str) -> list[str]:
        """The words that carry its meaning."""
        return content_words(", ".join([self.description, *(clue.word for clue in self.clues)]), language)


def parse(text: str, language: str = "en") -> Query:
    """Raises QueryError, with a message for the user, if there is nothing to search by or a part is malformed."""
    if len(text) > LONGEST_QUERY:
        raise QueryError(f"A query may have {LONGEST_QUERY:,} characters at most. This one has {len(text):,}.")
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).replace("’", "'")
    text = _EMPHASIS.sub(lambda match: match[2] or match[3], " ".join(text.replace("\0", " ").split()))
    query = Query()
    description, *typed = _KEYWORD.split(text)
    rests = [
        _add_typed(query, name.lower(), _without_patterns(query, value) if name.lower() != "spell" else value)
        for name, value in zip(typed[::2], typed[1::2], strict=True)
    ]
    query.description = " ".join(" ".join([_without_patterns(query, description), *rests]).split()).strip(" ,;")
    if language == "en":
        _add_phrasing(query)
    if len(query.remembered) + len(query.required) > MOST_FORMS:
        raise QueryError(f"A query may say {MOST_FORMS} things about a word's form at most.")
    if not (words(query.text) or query.remembered or query.required):
        raise QueryError("Describe the word, or give clues: `fear of spiders`, `cinema, city, India`.")
    return query


def _without_patterns(query: Query, text: str) -> str:
    query.required += [Form("spell", term_key(pattern)) for pattern in _STARRED.findall(text)]
    return _STARRED.sub(" ", text)


def _add_typed(query: Query, name: str, text: str) -> str:
    """Takes what belongs to `:name` from the text after it, and returns the rest."""
    if name not in RELATIONS and name not in FILTERS:
        known = " ".join(f":{known}" for known in (*RELATIONS, *FILTERS))
        raise QueryError(f"There is no type :{name}. The types are {known}.")
    whole_phrase = name in RELATIONS or name == "not"
    value, *rest = re.split("[,;]" if whole_phrase else r"[\s,;]", text.strip(" ,;"), maxsplit=1)
    value = term_key(value).strip("\"'“”‘")
    if not value:
        raise QueryError(f":{name} needs a word after it.")
    match name:
        case "spell" if _PATTERN.fullmatch(value):
            query.required.append(Form("spell", value))
        case "spell":
            raise QueryError(":spell takes letters, with _ for one letter and * for any run: `:spell b__k`.")
        case "syllables" if value in COUNTS:
            query.required.append(Form("syllables", COUNTS[value]))
        case "syllables":
            raise QueryError(":syllables takes a small number: `:syllables 3`.")
        case "pos" if value in PARTS:
            query.required_pos = PARTS[value]
        case "pos":
            raise QueryError(":pos takes noun, verb, adj, adv or phrase.")
        case "sounds" | "rhymes":
            query.required.append(Form(name, value))
        case "not":
            query.excluded.append(value)
        case _:
            query.clues.append(Clue(name, value))
    return "".join(rest)


def _add_phrasing(query: Query) -> None:
    phrasing = read_phrasing(query.description)
    query.description, query.likely_pos, query.register = phrasing.description, phrasing.pos, phrasing.register
    query.remembered += phrasing.forms
    query.excluded += phrasing.excluded
    query.clues += [Clue(*clue) for clue in phrasing.clues]
    query.wants_rude = phrasing.wants_rude
