"""Inputs drawn at random from WordNet, so that nothing was tuned to them. `size` is 1 for the usual, or 10."""

import re
from random import Random
from typing import NamedTuple

import numpy as np

from motjuste.sources import wordnet

USUAL_LINKS = 60  # of a word that someone would look up


class Drawn(NamedTuple):
    query: str
    text: str
    start: int  # where `word` is in `text`
    word: str
    hub: str  # a word with `size` times the usual links


class Inputs:
    def __init__(self, index):
        self._random, self._glosses, self._uses = Random(8), [], []
        for sense in wordnet.senses().values():
            if re.fullmatch("[a-z ,]{30,70}", sense.gloss):
                self._glosses.append(sense.gloss)
            if sense.tagged and sense.word.isalpha():
                self._uses += [(sense.word, example) for example in sense.examples if f" {sense.word} " in example]
        self._index, self._degrees = index, np.diff(index.forward.offsets) + np.diff(index.backward.offsets)

    def draw(self, size):
        (word, sentence), *others = self._random.sample(self._uses, size)
        text = ", and ".join([sentence, *(other for _, other in others)])
        fitting = abs(self._degrees / (size * USUAL_LINKS) - 1) < 0.2
        hub = self._random.choice(np.flatnonzero(fitting & self._index.facts["everyday"] & ~self._index.facts["rude"]))
        query = ", ".join(self._random.sample(self._glosses, size))
        return Drawn(query, text, text.index(f" {word} ") + 1, word, self._index.terms[hub])

    def table(self, file, links):
        return _written(file, ["word,type,other", *(f"{a},assoc,{b}" for a, b in self._pairs(links))])

    def pack(self, file, links):
        lines = (f"{a} :assoc {b}" for a, b in self._pairs(links))
        return _written(file, ["motjuste pack 1", f"name: {file.stem}", "language: en", "", *lines, "", "end"])

    def prose(self, file, words):
        rows = (self._random.sample(self._uses, 3) for _ in range(words // 20))
        return _written(file, (f"{a}, and {b}, but {c}." for (_, a), (_, b), (_, c) in rows))

    def _pairs(self, count):
        pairs = {tuple(word.lower() for word, _ in self._random.sample(self._uses, 2)) for _ in range(count)}
        return sorted(pair for pair in pairs if pair[0] != pair[1] and all(map(self._is_decent, pair)))

    def _is_decent(self, word):
        return not self._index.facts["rude"][self._index.term(word)]


def _written(file, lines):
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return file
