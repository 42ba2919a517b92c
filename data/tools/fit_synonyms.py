"""Fits the ranker of synonyms on the model-written sentences in `substitutes.tsv`. Run it after `fit_senses.py`."""

from dataclasses import replace
from pathlib import Path

import linear
import numpy as np

from motjuste import Motjuste
from motjuste.senses.chooser import weigh
from motjuste.senses.context import Context
from motjuste.senses.features import Case
from motjuste.senses.substitutes import Substitutes
from motjuste.senses.weights import weighted

DECAY, FOLDS = 0.01, 5


def cases(view):
    _, *lines = (Path(__file__).parent / "substitutes.tsv").read_text(encoding="utf-8").splitlines()
    for pos, sentence, answers in (line.split("\t") for line in lines):
        text = sentence.replace("[", "").replace("]", "")
        case = Case(view, Context(text, sentence.index("["), sentence.index("]") - 1, pos=pos))
        if case.senses and len((found := Substitutes(case, weigh(case))).terms):
            offered = [view.index.terms[term] for term in found.terms.tolist()]
            yield found.features(), np.isin(offered, answers.split(", "))


def fitted(view):
    found, hits = list(cases(view)), 0
    for fold in range(FOLDS):
        weights = linear.fit([case for place, case in enumerate(found) if place % FOLDS != fold], DECAY)
        hits += sum(right[weighted(features, weights).argmax()] for features, right in found[fold::FOLDS])
    print(f"Cross-validated, the first synonym is right for {hits} of {len(found)}.")
    return linear.fit(found, DECAY)


if __name__ == "__main__":
    english = Motjuste().view()
    linear.save("synonyms", fitted(english), fitted(replace(english, encoding=lambda: None)))
