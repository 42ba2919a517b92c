"""The network as one viewer may see it: the index, and over it what was taught in their scopes."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.records import Link, Sense
from motjuste.network.space import Space
from motjuste.settings import Home, Settings
from motjuste.store import Store
from motjuste.text.encoder import Encoder
from motjuste.text.words import content_words, term_key, us_spelling

OWNER, EVERYONE, TAUGHT = "owner", "everyone", "taught"


@dataclass(frozen=True)
class Viewer:
    """Who is asking. The default is this machine's owner, in their editor or terminal."""

    person: str = OWNER
    server: str = ""
    language: str = "en"

    @property
    def is_owner(self) -> bool:
        return self.person == OWNER


def person_scope(person: str) -> str:
    return f"person:{person}"


def server_scope(server: str) -> str:
    return f"server:{server}"


@dataclass(frozen=True)
class View:
    """Cheap to make: take a new one for each request. Words go in as typed, and come out as they are filed."""

    viewer: Viewer
    index: Index
    store: Store
    home: Home
    settings: Settings
    encoding: Callable[[], tuple[Encoder, Space] | None]  # loads them; None where there is no encoder

    def senses(self, word: str) -> list[Sense]:
        term = self.index.term(word)
        return [] if term is None else [self.index.sense(row) for row in self.index.senses_of(term)]

    def knows(self, word: str) -> bool:
        return self.index.term(word) is not None or bool(self.taught([word]))

    def is_rude(self, text: str) -> bool:
        """Whether a word or phrase is, or holds, one whose main use is a slur or an obscenity."""
        index = self.index
        if (term := index.term(text)) is not None and index.facts["everyday"][term]:
            return bool(index.facts["rude"][term])
        parts = [text, *content_words(text.replace("-", " "), index.language)]
        return any(index.facts["rude"][term] for part in parts for term in index.readings(part))

    def links(self, word: str, incoming: bool = False, limit: int | None = None) -> list[Link]:
        """A word's links in one direction, strongest first. False ones come last, and denied ones not at all."""
        key, term = term_key(word), self.index.term(word)
        taught = [link for link in self.taught([key]) if (link.end if incoming else link.start) == key]
        built = []
        if term is not None:
            rows = self.index.link_rows(term, incoming)
            built = self.index.named_links(rows[np.argsort(-rows["weight"], kind="stable")[:limit]])
        denied = {link[:3] for link in taught if link.weight < 0}
        return sorted((link for link in taught + built if link[:3] not in denied), key=lambda link: -link.weight)[
            :limit
        ]

    def neighbours(self, word: str, incoming: bool = False, limit: int | None = None) -> dict[str, float]:
        """A word's signature: its neighbours in one direction, strongest first, with all types summed."""
        key, term = term_key(word), self.index.term(word)
        signatures = self.index.backward if incoming else self.index.forward
        pairs = [] if term is None else signatures.row(term)[:limit].tolist()
        weights = {self.index.terms[other]: weight for other, weight in pairs}
        for link in self.taught([key]):
            own, other = (link.end, link.start) if incoming else (link.start, link.end)
            if own == key:
                weights[other] = weights.get(other, 0) + link.weight
        return dict(sorted((pair for pair in weights.items() if pair[1] > 0), key=lambda pair: -pair[1])[:limit])

    def taught(self, words: Iterable[str] | None = None) -> list[Link]:
        """The taught links that touch these words, or all of them. Read afresh, so teaching shows at once."""
        viewer = self.viewer
        places = ["1"] if words is None else [f'"{end}" IN (SELECT value FROM json_each(:words))' for end in _ENDS]
        scopes = ["scope IN (:own, :server, :everyone)", *["scope GLOB 'server:*'"] * viewer.is_owner]
        found = " UNION ALL ".join(  # an OR would keep SQLite from using its indexes
            f"SELECT * FROM weights WHERE language = :language AND {place} AND {scope}"
            for place in places
            for scope in scopes
        )
        rows = self.store.rows(
            f"""SELECT start, relation, "end", sense,
                       coalesce(max(weight) FILTER (WHERE scope = :own), iif(min(weight) < 0, min(weight), max(weight)))
                FROM ({found}) GROUP BY 1, 2, 3, 4""",
            {
                "language": viewer.language,
                "own": person_scope(viewer.person),
                "server": server_scope(viewer.server),
                "everyone": EVERYONE,
                "words": json.dumps([term_key(word) for word in words or ()]),
            },
        )
        return [Link(start, relation, end, weight, TAUGHT, sense) for start, relation, end, sense, weight in rows]

    def suggestions(self, word: str, limit: int = 5) -> list[str]:
        """Known words with nearly this spelling, likeliest first."""
        key, index = term_key(word), self.index
        near = process.extract(key, index.terms.all, scorer=OSA.distance, score_cutoff=1 + len(key) // 5, limit=200)
        costs = {name: 3 * edits - index.facts["zipf"][term] for name, edits, term in near if not self.is_rude(name)}
        return sorted(costs, key=costs.__getitem__)[:limit]

    def respelled(self, word: str) -> str:
        """The word in the chosen spelling, US or UK."""
        return _spellings(self.index, word)[self.settings.spelling == "uk"]


def _spell_both_ways(index: Index, word: str) -> tuple[str, str]:
    """A pair counts only if the dictionary has the two as synonyms: `four` is not British for `for`."""
    if index.language == "en" and word.islower() and (term := index.term(word)) is not None:
        synonyms, _ = index.concept_senses.rows(index.senses["concept"][index.senses_of(term)])
        american = us_spelling(word)
        for other in (index.terms[each] for each in dict.fromkeys(index.senses["term"][synonyms].tolist())):
            if other != word and other[0] == word[0] and abs(len(other) - len(word)) < 3:
                if other == american:
                    return other, word
                if us_spelling(other) == word:
                    return word, other
    return word, word


_spellings = per_index(_spell_both_ways, 8_192)
_ENDS = ("start", "end")
