"""The one sense chooser: a fitted model of frequency, links and vectors, plus any other evidence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.corpus.evidence import learned
from motjuste.senses.evidence import Evidence, taught_links
from motjuste.senses.features import Case
from motjuste.senses.weights import softmax

EVIDENCE: tuple[Evidence, ...] = (taught_links, learned)
SURE = 0.55
MOST_WORDS = 4


class Choice(NamedTuple):
    sense: Sense
    probability: float
    words: tuple[str, ...] = ()  # those of the context that point to it


Chooser = Callable[[View, Context], list[Choice]]


def choose(view: View, context: Context, evidence: Sequence[Evidence] = EVIDENCE) -> list[Choice]:
    """The senses that a word may have where it stands, likeliest first. Empty if it has none."""
    return weigh(Case(view, context), evidence)


def weigh(case: Case, evidence: Sequence[Evidence] = EVIDENCE) -> list[Choice]:
    if not case.senses:
        return []
    supports = [case.supports(), *(source(case.view, case.context, case.senses) for source in evidence)]
    by_sense = list(zip(*supports, strict=True))
    probabilities = softmax(np.array([sum(support.odds for support in each) for each in by_sense]))
    choices = []
    for sense, probability, each in zip(case.senses, probabilities.tolist(), by_sense, strict=True):
        words = dict.fromkeys(word for support in reversed(each) for word in support.words)
        choices.append(Choice(sense, probability, tuple(words)[:MOST_WORDS]))
    return sorted(choices, key=lambda choice: -choice.probability)


def is_sure(choices: Sequence[Choice]) -> bool:
    return choices[0].probability >= SURE
