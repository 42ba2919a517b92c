"""Compiles one source's records into arrays. It is the slow half of a build, so each source is done once."""

import struct
from array import array
from collections import Counter
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TypeVar

import numpy as np
from wordfreq import available_languages, zipf_frequency

from motjuste.network import french
from motjuste.network.arrays import Array, Strings, Tables, save
from motjuste.network.layout import FIELD, ITEM, LINK, NONE, SENSE, TERM
from motjuste.network.records import MARKS, PARTS_OF_SPEECH, Link, Sense, Source, Texts
from motjuste.network.vectors import text_key
from motjuste.progress import Progress
from motjuste.text.morphology import inflections
from motjuste.text.sounds import sound_of
from motjuste.text.words import stems, term_key

_pack_link, _pack_sense = (
    struct.Struct("=" + "".join(row[n].char for n in row.names or ())).pack for row in (LINK, SENSE)
)
Name = TypeVar("Name")


class Numbering(dict[Name, int]):
    """Numbers things in the order that they are first looked up."""

    def __missing__(self, name: Name) -> int:
        self[name] = len(self)
        return self[name]


def compile_segment(source: Source, language: str, folder: Path, progress: Progress) -> None:
    """Each stage reads what the last one saved, so that little is in memory at once."""
    task, tables = f"Indexing {source.name}", Tables(folder)
    with TemporaryFile(dir=folder) as links, TemporaryFile(dir=folder) as details, TemporaryFile(dir=folder) as texts:
        graph = _Graph(links, details, texts)
        for count, record in enumerate(source.read()):
            if isinstance(record, Link):
                graph.add_link(record)
            else:
                graph.add_sense(record)
            if count % 50_000 == 0:
                progress.step(task, 0.7 * min(1, count / max(1, source.size)))
        graph.save(folder)
        del graph
        progress.step(task, 0.75)
        save(folder, _documents(_spooled(texts), language))
    progress.step(task, 0.85)
    save(folder, _vocabulary(tables.strings("terms").all, tables.array("senses"), language))
    progress.step(task, 1)


class _Graph:
    """Numbers the records. Whatever needs no looking up again goes straight to a file."""

    def __init__(self, links: IO[bytes], details: IO[bytes], texts: IO[bytes]) -> None:
        self._links, self._details, self._texts = links, details, texts
        self._terms, self._keys, self._concepts, self._relations, self._sources = (Numbering[str]() for _ in range(5))
        self._documents = Numbering[int]()
        self._spellings: list[str] = []
        self._senses, self._sense_keys = bytearray(), array("i")

    def _term(self, word: str) -> int:
        term = self._terms[word if word in self._terms else term_key(word)]
        if term == len(self._spellings):
            self._spellings.append(word)
        return term

    def add_link(self, link: Link) -> None:
        start, relation, end, weight, source, start_sense, end_sense = link
        ends = self._term(start), self._term(end), self._keys[start_sense], self._keys[end_sense]
        if ends[0] != ends[1]:
            self._links.write(_pack_link(*ends, weight, self._relations[relation], self._sources[source]))

    def add_sense(self, sense: Sense) -> None:
        wordings = _joined(*sense.texts)
        if (name := text_key(wordings)) not in self._documents:
            self._texts.write(Strings.encoded([wordings]))
        places = self._term(sense.word), len(self._sense_keys), self._documents[name]
        family = self._concepts[sense.concept or sense.key], NONE
        marks = sum(1 << MARKS.index(mark) for mark in set(sense.marks))
        figures = min(sense.tagged, 65_535), marks, self._sources[sense.source], min(sense.number, 255)
        kind = PARTS_OF_SPEECH.index(sense.pos), bool(sense.texts.situation), sense.word[:1].isupper(), False
        self._senses += _pack_sense(*places, *family, *figures, *kind)
        self._sense_keys.append(self._keys[sense.key])
        examples = ITEM.join(" ".join(example.split()) for example in sense.examples)
        details = _joined(sense.word, sense.gloss, sense.key, sense.alias, sense.concept, examples)
        self._details.write(Strings.encoded([details]))

    def save(self, folder: Path) -> None:
        names = {"terms": self._terms, "relations": self._relations, "sources": self._sources}
        save(folder, {name: Strings.of(table) for name, table in names.items()})
        save(folder, {"spellings": Strings.of(self._spellings), "details": _spooled(self._details)})
        self._links.seek(0)
        links, senses = np.fromfile(self._links, LINK), np.frombuffer(self._senses, SENSE)
        sense_of_key = np.full(len(self._keys), NONE, np.int32)
        sense_of_key[self._sense_keys] = np.arange(len(senses))
        for end in ("start_sense", "end_sense"):
            links[end] = sense_of_key[links[end]]
        kinds = links[(links["relation"] == self._relations["isa"]) & (links["start_sense"] != NONE)]
        kinds = kinds[kinds["end_sense"] != NONE][::-1]  # so that the first one listed wins
        senses["parent"][kinds["start_sense"]] = kinds["end_sense"]
        save(folder, {"links": links, "senses": senses})


def _joined(*fields: str) -> str:
    return FIELD.join([field.replace(FIELD, " ") for field in fields])


def _spooled(file: IO[bytes]) -> Strings:
    file.seek(0)
    return Strings.split(file.read())


def _documents(documents: Strings, language: str) -> dict[str, Array | Strings]:
    texts, known_stems = Numbering[str](), Numbering[str]()
    slots, postings = array("i"), array("i")
    for document in range(len(documents)):
        wordings = documents[document].split(FIELD)
        slots.extend(texts[text] if text else NONE for text in wordings)
        for stem, count in Counter(stems(" ".join(wordings), language)).items():
            postings.extend((known_stems[stem], document, count))
    return {
        "texts": Strings.of(texts),
        "text_keys": np.fromiter(map(text_key, texts), np.uint64),
        "documents": np.frombuffer(slots, np.int32).reshape(-1, len(Texts._fields)),
        "stems": Strings.of(known_stems),
        "counts": np.frombuffer(postings, np.int32).reshape(-1, 3),
    }


def _vocabulary(terms: list[str], senses: Array, language: str) -> dict[str, Array | Strings]:
    sounds = [sound_of(term, language) for term in terms]
    facts = np.zeros(len(terms), TERM)
    if language in available_languages():
        facts["zipf"] = [zipf_frequency(term, language) for term in terms]
    facts["rhyme"] = [sound.rhyme for sound in sounds]
    facts["syllables"] = np.minimum([sound.syllables for sound in sounds], 255)
    facts["letters"] = np.minimum([sum(map(str.isalnum, term)) for term in terms], 255)
    facts["words"] = np.minimum([term.count(" ") + 1 for term in terms], 255)
    forms = sorted(_forms(terms, senses, language))
    return {
        "phones": Strings.of(sound.phones for sound in sounds),
        "facts": facts,
        "forms": Strings.of(form for form, _ in forms),
        "lemmas": np.array([term for _, term in forms], np.int32),
    }


def _forms(terms: list[str], senses: Array, language: str) -> set[tuple[str, int]]:
    if language == "fr":
        defined = {terms[term] for term in senses["term"].tolist()}  # `porte` is more than a form of `porter`
        guessed = ((form, term) for term, word in enumerate(terms) for form in french.regular_forms(word))
        return {(form, term) for form, term in guessed if form not in defined}
    if language != "en":
        return set()
    lemmas = set(senses[~senses["name"]][["term", "pos"]].tolist())
    return {
        (form, term)
        for term, pos in lemmas
        if " " not in terms[term]
        for forms in inflections(terms[term], PARTS_OF_SPEECH[pos]).values()
        for form in forms
        if form != terms[term]
    }
