"""The bot's guesses. It is given clues and wrong guesses, and never the word."""

from collections.abc import Sequence
from typing import NamedTuple

from motjuste.community.claims import is_offensive
from motjuste.finding.finder import find
from motjuste.finding.query import Clue, Query, parse
from motjuste.games.clues import bare, is_same, repeats
from motjuste.network.records import Sense
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View
from motjuste.text.words import term_key

CANDIDATES, RECOVERIES = 12, 2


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
    found = (result for result in find(view, query, CANDIDATES) if _is_fresh(view, result.word, clues, wrong))
    return next((Guess(result.word, result.sense) for result in found), Guess())


def guess_as_in_paper(view: View, clues: Sequence[str], wrong: Sequence[str]) -> Guess | None:
    """Lafourcade and Joubert's procedure, or None when it gives up. `wrong` has its guess after each earlier clue."""
    from motjuste.finding.papers import intersection, signature, union  # networkx is slow to import

    signatures: list[dict[str, float]] = []
    left, recoveries = set[str](), 0
    for turn, clue in enumerate(clues):
        relation = clue.split()[0][1:] if clue.startswith(":") else ASSOCIATION
        signatures.append(signature(view, Clue(relation, bare(clue))))
        spent = {*map(bare, clues[: turn + 1]), *map(term_key, wrong[:turn])}
        shared = (left & signatures[-1].keys() if turn else set(signatures[0])) - spent
        recoveries += not shared
        left = shared or (left | signatures[-1].keys()) - spent
    if recoveries > RECOVERIES:
        return None
    weights = union(signatures) if recoveries else intersection(signatures)
    ranked = sorted(left, key=lambda word: (-weights[word], word))
    return next((Guess(word) for word in ranked if _is_fresh(view, word, clues, wrong)), Guess())


def _is_fresh(view: View, word: str, clues: Sequence[str], wrong: Sequence[str]) -> bool:
    key = term_key(word)
    return not (is_offensive(view, key) or repeats(view, key, clues) or any(is_same(view, key, old) for old in wrong))
