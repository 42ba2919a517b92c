"""One person teaches, and takes it back."""

import json
from dataclasses import replace

from motjuste.community import ledger
from motjuste.community.claims import Claim, claim, filed
from motjuste.community.rules import Act, Manner
from motjuste.finding.query import parse
from motjuste.finding.reading import read
from motjuste.network.relations import ASSOCIATION, relation_named
from motjuste.network.view import View
from motjuste.text.words import content_words, term_key

ACCEPTED = "accepted"
MOST_KEYWORDS = 30


def teach(view: View, word: str, relation: str, other: str, *, sense: str = "", false: bool = False) -> Claim:
    """Add a link for this viewer, or with `false` hide one from them. Gives the link as it was filed."""
    link = claim(view, word, relation, other, sense)
    ledger.record(view.store, view.viewer, [link], Manner.TAUGHT, "teach", Act.DENY if false else Act.ASSERT)
    return link


def learn_accepted(view: View, query: str, word: str, sense_key: str = "") -> list[Claim]:
    """Link a chosen word to its query's keywords, for this viewer alone, so that they find it first next time."""
    language, word = view.viewer.language, term_key(word)
    understood = read(view, parse(query, language)).query
    types = {part: clue.relation for clue in understood.clues for part in content_words(clue.word, language)}
    ends = {filed(view, said): types.get(said, ASSOCIATION) for said in understood.keywords(language)[:MOST_KEYWORDS]}
    links = [Claim(word, relation, end, sense_key) for end, relation in ends.items() if end != word]
    with view.store.transaction():
        _fade_rivals(view, word, [link.end for link in links])
        ledger.record(view.store, replace(view.viewer, server=""), links, Manner.TAUGHT, ACCEPTED)
    return links


def forget(view: View, word: str = "", relation: str = "", other: str = "", *, origin: str = "") -> int:
    """Delete what this viewer said of one link, of all of a word's links, or of everything. Counts the links."""
    conditions = [
        "language = :language",
        *(["relation = :relation"] if relation else []),
        *(['"end" IN (:other, :other_filed)'] if other else []),
        *([f'(start IN (:word, :word_filed) OR {int(not other)} AND "end" IN (:word, :word_filed))'] if word else []),
    ]
    return ledger.delete(
        view.store,
        f"""person = :person AND act IN ('assert', 'deny') AND :origin IN ('', origin)
            AND EXISTS (SELECT 1 FROM claims WHERE id = claim AND {" AND ".join(conditions)})""",
        {
            "person": view.viewer.person,
            "language": view.viewer.language,
            "origin": origin,
            "relation": relation and relation_named(relation),
            "word": term_key(word),
            "word_filed": filed(view, word),
            "other": term_key(other),
            "other_filed": filed(view, other),
        },
    )


def _fade_rivals(view: View, word: str, ends: list[str]) -> None:
    """A word accepted earlier for all of the same keywords gives way to the new choice."""
    rows = view.store.rows(
        """WITH own AS (
               SELECT ledger.id, start, "end" FROM ledger JOIN claims ON claims.id = claim
               WHERE person = ? AND origin = ? AND language = ? AND start != ?
                 AND "end" IN (SELECT value FROM json_each(?)))
           UPDATE ledger SET manner = ? WHERE id IN (
               SELECT id FROM own WHERE start IN (SELECT start FROM own GROUP BY 1 HAVING count(DISTINCT "end") = ?))
           RETURNING claim""",
        (view.viewer.person, ACCEPTED, view.viewer.language, word, json.dumps(ends), Manner.HINTED, len(ends)),
    )
    ledger.refresh(view.store, [each for (each,) in rows])
