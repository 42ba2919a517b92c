"""What the owner's corpus tells the sense chooser."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.lessons import Lesson, Lessons, lessons_file
from motjuste.senses.evidence import Support

# In log-odds. Fitted on SemCor beside the chooser without its encoder, then lowered: the encoder knows much of this.
WEIGHTS = {"word space": 1.0, "signature": 0.1, "pair": 0.5}
KEENEST, AT_HOME, RESEMBLANCE = 2.0, -2.5, 2.5
LEAST_POINTING, MOST_POINTING = 0.1, 2


class Pointers(NamedTuple):
    words: list[str]  # those around, as written
    keyness: Array
    tables: dict[str, Array]  # for each kind of evidence: how far each word points to each sense

    @property
    def resemblance(self) -> float:
        """How likely the sentence is to be of the corpus's kind. A programmer's cat still chases a rodent."""
        evidence = np.clip(self.keyness, -KEENEST, KEENEST).sum() / max(1, len(self.words)) ** 0.5
        return float(1 / (1 + np.exp(-AT_HOME - RESEMBLANCE * evidence)))


def learned(view: View, context: Context, senses: Sequence[Sense]) -> list[Support]:
    if len(senses) < 2 or not (file := lessons_file(view)):
        return [Support()] * len(senses)
    with Lessons.open(file) as lessons:
        if not (found := lessons.about(key for sense in senses for key in (sense.key, sense.alias))):
            return [Support()] * len(senses)
        own = [found.get(sense.key) or found.get(sense.alias) for sense in senses]
        around = pointers(view, context, own, lessons)
    pointing = np.sum([WEIGHTS[name] * table for name, table in around.tables.items()], axis=0)
    leanings = around.resemblance * np.array([lesson.leaning if lesson else 0 for lesson in own])
    odds, typical = pointing.sum(axis=1) + leanings, np.maximum(0, around.keyness - KEENEST / 2)
    # The words that make the sentence resemble the corpus are the ones that decide for the sense it leans to.
    pointing += np.outer(np.maximum(0, leanings - 1), typical / max(1, typical.sum()))
    deciding = (
        tuple(around.words[word] for word in np.argsort(-row)[:MOST_POINTING] if row[word] > LEAST_POINTING)
        for row in pointing
    )
    return list(map(Support, odds.tolist(), deciding))


def pointers(view: View, context: Context, senses: Sequence[Lesson | None], lessons: Lessons) -> Pointers:
    lemmas = lemmas_of(view.index)
    written = {
        lemma: word for word in context.neighbours(view.index.language) for lemma in lemmas.content(lemmas.of(word))
    }
    beside = lemmas.beside(lemmas.of(context.before), lemmas.of(context.after))
    keyness, vectors = lessons.words(list(written))
    space, signature, pair = np.zeros((3, len(senses), len(written)))
    for row, lesson in enumerate(senses):
        if lesson:
            space[row] = vectors @ lesson.vector * lesson.trust / max(1, len(written)) ** 0.5
            signature[row] = [lesson.signature.get(word, 0) for word in written]
            pair[row] = [lesson.pairs.get(word, 0) * (word in beside) for word in written]
    return Pointers(list(written.values()), keyness, {"word space": space, "signature": signature, "pair": pair})
