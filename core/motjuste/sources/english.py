"""The network that every install has: WordNet, with the everyday lexicon laid over it."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path

from motjuste.folders import digest
from motjuste.network.records import Link, Record, Sense, Source, Texts
from motjuste.network.relations import ASSOCIATION
from motjuste.sources import lexicon, wordnet
from motjuste.sources.lexicon import Entry
from motjuste.text.morphology import inflections
from motjuste.text.words import content_words, term_key
from motjuste_data import FOLDER

LEXICON, SLURS = "lexicon", FOLDER / "slurs.txt"
FIRST_CLUE, FIRST_SYNONYM, TYPED, FADE = 1.0, 0.9, 0.7, 0.88  # each later item of a list weighs less


@cache
def english() -> Source:
    files = lexicon.shipped_files()
    return Source("english", digest(file.read_bytes() for file in (*files, SLURS)), partial(records, files), 2_500_000)


def records(lexicon_files: list[Path]) -> Iterator[Record]:
    """The files are read twice, and nothing is kept, so that a build fits a small server."""
    slurs, vocabulary = set(SLURS.read_text(encoding="utf-8").splitlines()), _Vocabulary()
    for sense in _senses(lexicon_files):
        vocabulary.add(sense)
        yield sense._replace(marks=("offensive",)) if term_key(sense.word) in slurs else sense
    vocabulary.add_inflections()
    for entry in _entries(lexicon_files):
        yield from _links(entry, vocabulary)
    yield from wordnet.links(vocabulary.lemmas)


def _entries(files: list[Path]) -> Iterator[Entry]:
    return (entry for file in files for entry in lexicon.read(file)[0])


def _senses(lexicon_files: list[Path]) -> Iterator[Sense]:
    dictionary, tied = wordnet.senses(), set()
    for entry in _entries(lexicon_files):
        tied.add(entry.wordnet_key)
        yield everyday_sense(entry, dictionary.get(entry.wordnet_key))
    yield from (dictionary[key] for key in dictionary if key not in tied)


def entry_texts(entry: Entry) -> Texts:
    situation, other, *_ = *entry.situations, "", ""
    return Texts("", f"{entry.word}: {entry.meaning}", situation, other, ", ".join(entry.clues))


def everyday_sense(entry: Entry, tied: Sense | None) -> Sense:
    texts = entry_texts(entry)
    if not tied:
        sense = Sense(entry.word, entry.pos, entry.meaning, entry.id, texts)
        return sense._replace(marks=entry.marks, number=entry.number, source=LEXICON)
    texts = texts._replace(definition=tied.texts.definition)
    return tied._replace(
        word=entry.word, gloss=entry.meaning, texts=texts, marks=entry.marks, alias=entry.id, source=LEXICON
    )


class _Vocabulary:
    """Links end only at words that have a sense, so that no stray phrase is ever offered as an answer."""

    def __init__(self) -> None:
        self._lemmas: dict[str, str] = {}
        self._common: set[str] = set()
        self._inflecting: list[tuple[str, str]] = []

    def add(self, sense: Sense) -> None:
        lemma = self._lemmas.setdefault(key := term_key(sense.word), key)
        if sense.source == LEXICON or sense.tagged > 2:
            self._common.add(lemma)
        if lemma in self._common or lemma.isalpha():
            self._inflecting.append((lemma, sense.pos))

    def add_inflections(self) -> None:
        while self._inflecting:  # the commonest last, so that they win
            lemma, pos = self._inflecting.pop()
            for form in chain.from_iterable(inflections(lemma, pos).values()):
                if form not in self._common and (lemma in self._common or form not in self._lemmas):
                    self._lemmas[form] = lemma

    def lemmas(self, text: str) -> list[str]:
        found = [key] if (key := term_key(text)) in self._lemmas else content_words(text)
        return list(dict.fromkeys(self._lemmas[word] for word in found if word in self._lemmas))

    def exact(self, text: str) -> list[str]:
        return [text] if self._lemmas.get(term_key(text)) == term_key(text) else []


def _links(entry: Entry, vocabulary: _Vocabulary) -> Iterator[Link]:
    weighted = [(ASSOCIATION, clue, FIRST_CLUE * FADE**place) for place, clue in enumerate(entry.clues)]
    weighted += [("syn", synonym, FIRST_SYNONYM * FADE**place) for place, synonym in enumerate(entry.synonyms)]
    weighted += [(relation, end, TYPED) for relation, end in entry.links]
    key = entry.wordnet_key if entry.wordnet_key in wordnet.senses() else entry.id
    for relation, text, weight in weighted:
        # Half of a phrase is no synonym of the whole.
        ends = vocabulary.exact(text) if relation in ("syn", "anto") else vocabulary.lemmas(text)
        for end in ends:
            yield Link(entry.word, relation, end, weight * (entry.number * len(ends)) ** -0.5, LEXICON, key)
