"""The bot's guesses. It is given clues and wrong guesses, and never the word."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from motjuste.community.claims import filed, is_offensive
from motjuste.finding.finder import find
from motjuste.finding.query import Clue, Query, parse
from motjuste.finding.results import Result
from motjuste.games.clues import bare, is_same, repeats, type_of
from motjuste.games.dealer import CONCRETE
from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.text.words import term_key

CANDIDATES, RECOVERIES = 20, 2
# The ranker serves writers, who block on rare words. Players think of familiar things. These are log-odds.
OBSCURE, NOT_A_NOUN, ABSTRACT, RARER, FAMILIAR_ZIPF = 2.0, 1.5, 1.0, 0.5, 4.0


class Guess(NamedTuple):
    word: str = ""  # empty if it has no idea
    sense: Sense | None = None


def guess(view: View, clues: Sequence[str], wrong: Sequence[str]) -> Guess:
    """By the full ranker."""
    query = Query(excluded=[term_key(word) for word in wrong if word])
    parts = [parse(clue, view.viewer.language) for clue in clues]
    query.description = ", ".join(part.description for part in parts if part.description)
    for part in parts:
        query.clues += part.clues
        query.remembered += part.remembered
        query.excluded += part.excluded
        query.likely_pos = part.likely_pos or query.likely_pos
    said = [*map(bare, clues), *query.keywords(view.viewer.language)]
    taught = {
        end
        for link in view.taught(filed(view, each) for each in said)
        if link.weight > 0
        for end in (link.start, link.end)
    }

    def belief(result: Result) -> float:
        is_taught = term_key(result.word) in taught
        return log(result.score + 1e-30) - (0 if is_taught else _unlikeliness(view, result))

    ranked = sorted(find(view, query, CANDIDATES), key=belief, reverse=True)
    return next((Guess(each.word, each.sense) for each in ranked if _is_fresh(view, each.word, clues, wrong)), Guess())


def guess_as_in_paper(view: View, clues: Sequence[str], wrong: Sequence[str]) -> Guess | None:
    """Lafourcade and Joubert's procedure, or None when it gives up. `wrong` has its guess after each earlier clue."""
    from motjuste.finding.papers import intersection, signature, union  # networkx is slow to import

    signatures: list[dict[str, float]] = []
    left, recoveries = set[str](), 0
    for turn, clue in enumerate(clues):
        signatures.append(signature(view, Clue(type_of(clue), bare(clue))))
        spent = {*map(bare, clues[: turn + 1]), *map(term_key, wrong[:turn])}
        shared = (left & signatures[-1].keys() if turn else set(signatures[0])) - spent
        recoveries += not shared
        left = shared or (left | signatures[-1].keys()) - spent
    if recoveries > RECOVERIES:
        return None
    weights = union(signatures) if recoveries else intersection(signatures)
    ranked = sorted(left, key=lambda word: (-weights[word], word))
    return next((Guess(word) for word in ranked if _is_fresh(view, word, clues, wrong)), Guess())


def _unlikeliness(view: View, result: Result) -> float:
    if (term := view.index.term(result.word)) is None:
        return OBSCURE
    facts, key = view.index.facts[term], result.sense.key if result.sense else ""
    rarity = OBSCURE * (not facts["everyday"]) + RARER * max(0, FAMILIAR_ZIPF - float(facts["zipf"]))
    return rarity + NOT_A_NOUN * (result.pos != "noun") + ABSTRACT * (not CONCRETE.search(key))


def _is_fresh(view: View, word: str, clues: Sequence[str], wrong: Sequence[str]) -> bool:
    key = term_key(word)
    return not (is_offensive(view, key) or repeats(view, key, clues) or any(is_same(view, key, old) for old in wrong))
