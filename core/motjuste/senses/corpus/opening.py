"""The owner's corpus and a word's senses, for the commands and evaluations that query it."""

from collections.abc import Iterator
from contextlib import contextmanager

from motjuste.errors import MotjusteError
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.corpus.lessons import Files, Lessons, lessons_file
from motjuste.senses.corpus.relatives import Described, described
from motjuste.senses.corpus.texts import Texts
from motjuste.senses.corpus.vocabulary import Vocabulary
from motjuste.senses.locating import candidates, unknown_word


@contextmanager
def own_corpus(view: View) -> Iterator[tuple[Texts, Vocabulary]]:
    if not (file := lessons_file(view)):
        raise MotjusteError("This needs a corpus. Give it one with `motjuste learn PATH`.")
    with Lessons.open(file) as lessons:
        vocabulary = lessons.vocabulary()
    with Texts.open(Files.of(view.home, view.viewer.language).texts) as texts:
        yield texts, vocabulary


def senses_named(view: View, word: str, pos: str = "") -> list[Described]:
    """Those of the word itself, or else of the word that it is an inflection of."""
    senses = described(view.index, candidates(view.index, Context(word, 0, len(word), word, pos)))
    if not senses:
        raise unknown_word(view, word)
    return [sense for sense in senses if sense.word == senses[0].word]
