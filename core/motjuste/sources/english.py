"""The network that every install has: WordNet, with the everyday lexicon laid over it."""

from collections.abc import Iterator
from functools import cache, partial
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
    entries = [entry for file in lexicon_files for entry in lexicon.read(file)[0]]
    dictionary = {sense.key: sense for sense in wordnet.senses().values()}
    everyday = [everyday_sense(entry, dictionary.get(entry.wordnet_key)) for entry in entries]
    senses = {sense.key: sense for sense in everyday}
    senses |= {key: sense for key, sense in dictionary.items() if key not in senses}
    slurs = set(SLURS.read_text(encoding="utf-8").splitlines())
    yield from (s._replace(marks=("offensive",)) if term_key(s.word) in slurs else s for s in senses.values())
    vocabulary = _Vocabulary(list(senses.values()))
    for entry, sense in zip(entries, everyday, strict=True):
        yield from _links(entry, sense, vocabulary)
    yield from wordnet.links()
    lemmas = cache(vocabulary.lemmas)
    for sense in dictionary.values():
        yield from wordnet.gloss_links(sense, lemmas(sense.gloss))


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

    def __init__(self, senses: list[Sense]) -> None:
        common = {term_key(sense.word) for sense in senses if sense.source == LEXICON or sense.tagged > 2}
        self._lemmas = {term_key(sense.word): term_key(sense.word) for sense in senses}
        for sense in reversed(senses):
            if (lemma := term_key(sense.word)) in common or sense.word.isalpha():
                for forms in inflections(lemma, sense.pos).values():
                    for form in forms:
                        if form not in common and (lemma in common or form not in self._lemmas):
                            self._lemmas[form] = lemma

    def lemmas(self, text: str) -> list[str]:
        found = [term_key(text)] if term_key(text) in self._lemmas else content_words(text)
        return list(dict.fromkeys(self._lemmas[word] for word in found if word in self._lemmas))

    def exact(self, text: str) -> list[str]:
        return [text] if self._lemmas.get(term_key(text)) == term_key(text) else []


def _links(entry: Entry, sense: Sense, vocabulary: _Vocabulary) -> Iterator[Link]:
    weighted = [(ASSOCIATION, clue, FIRST_CLUE * FADE**place) for place, clue in enumerate(entry.clues)]
    weighted += [("syn", synonym, FIRST_SYNONYM * FADE**place) for place, synonym in enumerate(entry.synonyms)]
    weighted += [(relation, end, TYPED) for relation, end in entry.links]
    for relation, text, weight in weighted:
        # Half of a phrase is no synonym of the whole.
        ends = vocabulary.exact(text) if relation in ("syn", "anto") else vocabulary.lemmas(text)
        for end in ends:
            yield Link(entry.word, relation, end, weight * (entry.number * len(ends)) ** -0.5, LEXICON, sense.key)
