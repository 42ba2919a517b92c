"""Compiles one source's records into arrays. It is the slow half of a build, so each source is done once."""

import struct
from array import array
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from wordfreq import available_languages, zipf_frequency

from motjuste.network import french
from motjuste.network.arrays import Array, Strings, save
from motjuste.network.layout import FIELD, ITEM, LINK, NONE, SENSE, TERM
from motjuste.network.records import MARKS, PARTS_OF_SPEECH, Link, Sense, Source, Texts
from motjuste.network.vectors import text_key
from motjuste.progress import Progress
from motjuste.text.morphology import inflections
from motjuste.text.sounds import sound_of
from motjuste.text.words import stems, term_key

_pack_link = struct.Struct("=iiiifHH").pack


class Numbering(dict[object, int]):
    """Numbers things in the order that they are first looked up."""

    def __missing__(self, thing: object) -> int:
        self[thing] = len(self)
        return self[thing]

    def names(self) -> list[str]:
        return [str(thing) for thing in self]


def compile_segment(source: Source, language: str, folder: Path, progress: Progress) -> None:
    task = f"Reading {source.name}"
    segment = _Segment(language)
    for count, record in enumerate(source.read()):
        if isinstance(record, Link):
            segment.add_link(record)
        else:
            segment.add_sense(record)
        if count % 50_000 == 0:
            progress.step(task, 0.7 * min(1, count / max(1, source.size)))
    save(folder, segment.graph())
    progress.step(task, 0.75)
    save(folder, segment.vocabulary())
    progress.step(task, 0.85)
    save(folder, segment.documents())
    progress.step(task, 1)


class _Segment:
    def __init__(self, language: str) -> None:
        self._language = language
        self._terms, self._keys, self._relations, self._sources = Numbering(), Numbering(), Numbering(), Numbering()
        self._concepts, self._documents = Numbering(), Numbering()
        self._spellings: list[str] = []
        self._senses: list[tuple[int, ...]] = []
        self._details: list[str] = []
        self._sense_keys: list[int] = []
        self._links = bytearray()
        self._term = cache(self._add_term)

    def _add_term(self, word: str) -> int:
        term = self._terms[term_key(word)]
        if term == len(self._spellings):
            self._spellings.append(word)
        return term

    def add_link(self, link: Link) -> None:
        start, relation, end, weight, source, start_sense, end_sense = link
        ends = self._term(start), self._term(end), self._keys[start_sense], self._keys[end_sense]
        if ends[0] != ends[1]:
            self._links += _pack_link(*ends, weight, self._relations[relation], self._sources[source])

    def add_sense(self, sense: Sense) -> None:
        places = self._term(sense.word), len(self._details), self._documents[sense.texts]
        family = self._concepts[sense.concept or sense.key], NONE
        marks = sum(1 << MARKS.index(mark) for mark in set(sense.marks))
        figures = min(sense.tagged, 65_535), marks, self._sources[sense.source], min(sense.number, 255)
        kind = PARTS_OF_SPEECH.index(sense.pos), bool(sense.texts.situation), sense.word[:1].isupper(), False
        self._senses.append((*places, *family, *figures, *kind))
        fields = sense.word, sense.gloss, sense.key, sense.alias, sense.concept
        examples = ITEM.join(" ".join(example.split()) for example in sense.examples)
        self._details.append(FIELD.join([*(field.replace(FIELD, " ") for field in fields), examples]))
        self._sense_keys.append(self._keys[sense.key])

    def graph(self) -> dict[str, Array | Strings]:
        links, senses = np.frombuffer(self._links, LINK), np.array(self._senses, SENSE)
        sense_of_key = np.full(len(self._keys), NONE, np.int32)
        sense_of_key[self._sense_keys] = np.arange(len(senses))
        for end in ("start_sense", "end_sense"):
            links[end] = sense_of_key[links[end]]
        kinds = links[(links["relation"] == self._relations["isa"]) & (links["start_sense"] != NONE)]
        kinds = kinds[kinds["end_sense"] != NONE][::-1]  # so that the first one listed wins
        senses["parent"][kinds["start_sense"]] = kinds["end_sense"]
        names = {"relations": Strings.of(self._relations.names()), "sources": Strings.of(self._sources.names())}
        return {"links": links, "senses": senses, "details": Strings.of(self._details), **names}

    def vocabulary(self) -> dict[str, Array | Strings]:
        terms = self._terms.names()
        sounds = [sound_of(term, self._language) for term in terms]
        facts = np.zeros(len(terms), TERM)
        if self._language in available_languages():
            facts["zipf"] = [zipf_frequency(term, self._language) for term in terms]
        facts["rhyme"] = [sound.rhyme for sound in sounds]
        facts["syllables"] = np.minimum([sound.syllables for sound in sounds], 255)
        facts["letters"] = np.minimum([sum(map(str.isalnum, term)) for term in terms], 255)
        facts["words"] = np.minimum([term.count(" ") + 1 for term in terms], 255)
        forms = sorted(self._forms(terms))
        return {
            "terms": Strings.of(terms),
            "spellings": Strings.of(self._spellings),
            "phones": Strings.of(sound.phones for sound in sounds),
            "facts": facts,
            "forms": Strings.of(form for form, _ in forms),
            "lemmas": np.array([term for _, term in forms], np.int32),
        }

    def _forms(self, terms: list[str]) -> set[tuple[str, int]]:
        senses = np.array(self._senses, SENSE)
        if self._language == "fr":
            defined = {terms[term] for term in senses["term"].tolist()}  # `porte` is more than a form of `porter`
            guessed = ((form, term) for term, word in enumerate(terms) for form in french.regular_forms(word))
            return {(form, term) for form, term in guessed if form not in defined}
        if self._language != "en":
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

    def documents(self) -> dict[str, Array | Strings]:
        texts, known_stems = Numbering(), Numbering()
        slots, postings = array("i"), array("i")
        for document, wordings in enumerate(self._documents):
            assert isinstance(wordings, Texts)
            slots.extend(texts[text] if text else NONE for text in wordings)
            for stem, count in Counter(stems(" ".join(wordings), self._language)).items():
                postings.extend((known_stems[stem], document, count))
        return {
            "texts": Strings.of(texts.names()),
            "text_keys": np.array([text_key(text) for text in texts.names()], np.uint64),
            "documents": np.array(slots, np.int32).reshape(-1, len(Texts._fields)),
            "stems": Strings.of(known_stems.names()),
            "counts": np.array(postings, np.int32).reshape(-1, 3),
        }
