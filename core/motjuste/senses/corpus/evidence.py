"""What the owner's corpus tells the sense chooser."""

from collections.abc import Sequence

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.lessons import Lesson, Lessons, lessons_file
from motjuste.senses.evidence import Support

WEIGHTS = {"word space": 1.0, "signature": 0.3, "pair": 0.3}  # log-odds
LEAST_POINTING, MOST_POINTING = 0.15, 2


def learned(view: View, context: Context, senses: Sequence[Sense]) -> list[Support]:
    if len(senses) < 2 or not (file := lessons_file(view)):
        return [Support()] * len(senses)
    with Lessons.open(file) as lessons:
        found = lessons.about(key for sense in senses for key in (sense.key, sense.alias))
        own = [found.get(sense.key) or found.get(sense.alias) for sense in senses]
        words, tables = pointers(view, context, own, lessons)
    pointing = np.sum([WEIGHTS[name] * table for name, table in tables.items()], axis=0)
    supports = []
    for lesson, row in zip(own, pointing, strict=True):
        deciding = tuple(words[word] for word in np.argsort(-row)[:MOST_POINTING] if row[word] > LEAST_POINTING)
        supports.append(Support(float(row.sum()) + lesson.leaning, deciding) if lesson else Support())
    return supports


def pointers(
    view: View, context: Context, senses: Sequence[Lesson | None], lessons: Lessons
) -> tuple[list[str], dict[str, Array]]:
    """The words around, and for each kind of evidence how far each of them points to each sense."""
    lemmas = lemmas_of(view.index)
    written = {lemmas.phrase(word): word for word in context.neighbours(view.index.language)}
    places = {lemma: place for place, lemma in enumerate(written)}
    beside = {*lemmas.content(lemmas.of(context.before)[-2:])[-1:], *lemmas.content(lemmas.of(context.after)[:2])[:1]}
    spaced, vectors = lessons.vectors(written)
    space, signature, pair = np.zeros((3, len(senses), len(written)))
    share = max(1, len(spaced)) ** -0.5
    for row, lesson in enumerate(senses):
        if lesson:
            space[row, [places[word] for word in spaced]] = vectors @ lesson.vector * lesson.trust * share
            signature[row] = [lesson.signature.get(word, 0) for word in written]
            pair[row] = [lesson.pairs.get(word, 0) * (word in beside) for word in written]
    return list(written.values()), {"word space": space, "signature": signature, "pair": pair}
