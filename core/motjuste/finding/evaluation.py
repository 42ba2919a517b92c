"""Accuracy on a file of queries with known answers."""

import statistics
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError, QueryError
from motjuste.finding.finder import find
from motjuste.network.view import View
from motjuste.text.words import term_key

CUTS = (1, 3, 5, 10, 100)
MISSED = CUTS[-1] + 1


class Case(NamedTuple):
    answers: frozenset[str]
    query: str
    kind: str = ""


class Score(NamedTuple):
    queries: int
    accuracy: dict[int, float]  # by cut
    median_rank: float  # MISSED stands for any rank past the last cut


def read_cases(file: Path) -> list[Case]:
    """Each line has the accepted answers joined by `|`, a tab, the query, and perhaps a tab and its kind."""
    cases = []
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            answers, query, kind, *_ = *map(str.strip, line.split("\t")), "", ""
            if not answers or not query:
                raise MotjusteError(f"{file}, line {number}: expected the answer, a tab and the query.")
            cases.append(Case(frozenset(map(term_key, answers.replace("_", " ").split("|"))), query, kind.lower()))
    if not cases:
        raise MotjusteError(f"{file} has no queries.")
    return cases


def rank_of(view: View, case: Case, method: str = "default") -> int:
    try:
        results = find(view, case.query, CUTS[-1], method)
    except QueryError:
        return MISSED
    return next((rank for rank, result in enumerate(results, 1) if term_key(result.word) in case.answers), MISSED)


def score(ranks: list[int]) -> Score:
    accuracy = {cut: sum(rank <= cut for rank in ranks) / len(ranks) for cut in CUTS}
    return Score(len(ranks), accuracy, statistics.median(ranks))


def evaluate(view: View, cases: Iterable[Case], method: str = "default") -> dict[str, Score]:
    """The score of `all`, then of each kind."""
    ranks = defaultdict(list)
    for case in cases:
        rank = rank_of(view, case, method)
        for kind in dict.fromkeys(["all", case.kind or "all"]):
            ranks[kind].append(rank)
    return {kind: score(ranks[kind]) for kind in sorted(ranks, key=lambda kind: (kind != "all", kind))}
