"""Fits the sense chooser's linear models on the tenth of SemCor that `fit_sense_vectors.py` leaves out."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import linear
import numpy as np
import semcor

from motjuste import Motjuste
from motjuste.senses.context import Context
from motjuste.senses.features import Case
from motjuste.senses.links import WAYS
from motjuste.senses.weights import weighted

DECAY = 1e-3
# SemCor is from 1961, so it would teach that a sense which WordNet lacks is never meant. These are set by hand.
MODERN = {True: -0.5, False: -1.0}


def cases(view, archive):
    """Each tag gives two: with its part of speech known, as in a benchmark, and unknown, as in an editor."""
    held_out = [sentence for sentence in semcor.sentences(archive) if semcor.is_held_out(sentence)]
    in_document = Counter((s.document, key) for s in held_out for tag in s.tags for key in tag.keys)
    _, space = view.encoding()
    for sentence, reading in semcor.readings(held_out):
        for tag, vector in zip(sentence.tags, reading.words, strict=True):
            own = reading._replace(words=vector[None])
            reader = SimpleNamespace(read=lambda *_, own=own: own)
            case = Case(replace(view, encoding=lambda r=reader: (r, space)), Context(sentence.text, tag.start, tag.end))
            right = np.array([sense.key in tag.keys for sense in case.senses])
            if len(right) < 2 or not right.any() or not vector.any():
                continue
            # WordNet's counts come from SemCor, and new text is not among them.
            case.tagged = np.maximum(case.tagged - [in_document[sentence.document, s.key] for s in case.senses], 0)
            features, parts = case.features(), np.array([sense.pos for sense in case.senses])
            in_wordnet = np.array([bool(sense.wordnet_key) for sense in case.senses])
            for kept in (in_wordnet & (parts == parts[right.argmax()]), in_wordnet):
                yield {name: values[kept] for name, values in features.items()}, right[kept]


def fitted(found, with_vectors):
    weights = linear.fit(found, DECAY, never_negative=WAYS) | {"modern": MODERN[with_vectors]}
    known, unknown = np.reshape([right[weighted(f, weights).argmax()] for f, right in found], (-1, 2)).mean(axis=0)
    print(f"{len(found) // 2:,} tags: {known:.1%} right given the part of speech, and {unknown:.1%} without it.")
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path, help="SemCor 3.0, as a tar archive")
    view = Motjuste().view()
    found = list(cases(view, parser.parse_args().semcor))
    plain = Case(replace(view, encoding=lambda: None), Context("bank", 0, 4)).features()
    bare = [({name: features[name] for name in plain}, right) for features, right in found]
    linear.save("chooser", fitted(found, True), fitted(bare, False))


if __name__ == "__main__":
    main()
