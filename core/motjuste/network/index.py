"""The built network of one language, mapped from disk. Row numbers mean nothing outside it: store names."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from motjuste.child import run_in_child
from motjuste.folders import Folder, digest
from motjuste.network.arrays import Array, Tables, scattered, shed
from motjuste.network.layout import FIELD, FORMAT, ITEM, NONE
from motjuste.network.records import MARKS, PARTS_OF_SPEECH, Link, Sense, Source, Texts
from motjuste.progress import Progress
from motjuste.text.words import term_key


class Index:
    """`layout` describes the rows. Terms, forms and stems are sorted, and senses and links go by term."""

    def __init__(self, folder: Folder, language: str) -> None:
        self.folder, self.language = folder, language
        tables = Tables(folder.path)
        self.terms, self.spellings = tables.strings("terms"), tables.strings("spellings")
        self.facts, self.phones = tables.array("facts"), tables.strings("phones")
        self.written, self.written_zipf = tables.strings("written"), tables.array("written_zipf")
        self.common, self.common_zipf = tables.strings("common"), tables.array("common_zipf")
        self.forms, self.lemmas = tables.strings("forms"), tables.groups("lemmas")
        self.sense_offsets, self.senses = tables.groups("senses")
        self.concept_senses, self._details = tables.groups("concept_senses"), tables.strings("details")
        self.documents, self.document_senses = tables.array("documents"), tables.groups("document_senses")
        self.texts, self.text_keys = tables.strings("texts"), tables.array("text_keys")
        self.stems, self.postings = tables.strings("stems"), tables.groups("postings")
        self.links, self.incoming = tables.groups("links"), tables.groups("incoming")
        self.forward, self.backward = tables.groups("forward"), tables.groups("backward")
        self.relations, self.sources = tables.strings("relations").all, tables.strings("sources").all
        self.worded = tables.strings("worded").all  # the segments that have texts

    @classmethod
    def open(cls, cache: Path, language: str, sources: Sequence[Source], progress: Progress) -> "Index":
        """The index of these sources, built first if need be."""
        shelf = cache / "index" / (f"{language}-private" if any(source.private for source in sources) else language)
        name = digest([FORMAT, language, *(source.fingerprint for source in sources)])

        def build(folder: Path) -> None:
            segments = [_segment(cache, language, source, progress) for source in sources]
            run_in_child(partial(_merge, [segment.path for segment in segments], language, folder), progress)
            for table in _written(cache, language, progress).path.glob("*.npy"):
                shutil.copy(table, folder)

        return cls(Folder(shelf, name, build, progress), language)

    def shed(self) -> None:
        """Let go of the large tables of which a request reads little."""
        shed(self.links.values, self.incoming.values, self.forward.values, self.backward.values)
        shed(self._details.data, self.texts.data, self.postings.values, self.written.data)

    def term(self, word: str) -> int | None:
        return self.terms.find(term_key(word))

    def lemmas_of(self, word: str) -> list[int]:
        """The terms that a single word is an inflection of."""
        form = self.forms.find(term_key(word))
        return [] if form is None else list(self.lemmas.row(form).tolist())

    def readings(self, word: str) -> list[int]:
        """The terms that a word or phrase may stand for: itself, then `goose` for `geese`, `give up` for `gave up`."""
        first, *rest = parts = term_key(word).split() or [""]
        found = [self.terms.find(" ".join(parts))]
        found += [self.term(" ".join([self.terms[lemma], *rest])) for lemma in self.lemmas_of(first)]
        if rest:
            found += [self.term(" ".join([*parts[:-1], self.terms[lemma]])) for lemma in self.lemmas_of(rest[-1])]
        return [term for term in dict.fromkeys(found) if term is not None]

    def senses_of(self, term: int) -> range:
        """Those of the lexicon first, commonest first."""
        return range(self.sense_offsets[term], self.sense_offsets[term + 1])

    def sense_named(self, word: str, key: str) -> int | None:
        term = self.term(word)
        rows = () if term is None else self.senses_of(term)
        return next((row for row in rows if key in self._fields(row)[2:4]), None)

    def sense_key(self, row: int) -> str:
        return "" if row == NONE else self._fields(row)[2]

    def sense(self, row: int) -> Sense:
        word, gloss, key, alias, concept, examples = self._fields(row)
        document, tagged, marks, source, number, pos = self.senses[_SHOWN][row].item()
        return Sense(
            word=word,
            pos=PARTS_OF_SPEECH[pos],
            gloss=gloss,
            key=key,
            texts=Texts(*("" if text == NONE else self.texts[text] for text in self.documents[document].tolist())),
            examples=tuple(filter(None, examples.split(ITEM))),
            marks=tuple(mark for bit, mark in enumerate(MARKS) if marks >> bit & 1),
            alias=alias,
            concept=concept,
            tagged=tagged,
            number=number,
            source=self.sources[source],
        )

    def link_rows(self, term: int, incoming: bool = False) -> Array:
        return scattered(self.links.values, self.incoming.row(term)) if incoming else self.links.row(term)

    def named_links(self, rows: Array) -> list[Link]:
        word, key = self.terms, self.sense_key
        return [
            Link(word[start], self.relations[relation], word[end], weight, self.sources[source], key(own), key(other))
            for start, end, own, other, weight, relation, source in rows.tolist()
        ]

    def relation_id(self, relation: str) -> int:
        """NONE if no link has this type."""
        return self.relations.index(relation) if relation in self.relations else NONE

    def ancestors(self, senses: Array, depth: int) -> Array:
        """For each sense, the concepts that it is a kind of, nearest first, padded with NONE."""
        concepts = np.empty((len(senses), depth), np.int32)
        for step in range(depth):
            senses = np.where(senses == NONE, NONE, self.senses["parent"][senses])
            concepts[:, step] = np.where(senses == NONE, NONE, self.senses["concept"][senses])
        return concepts

    def _fields(self, row: int) -> list[str]:
        return self._details[int(self.senses["details"][row])].split(FIELD)


_SHOWN = ["document", "tagged", "marks", "source", "number", "pos"]


def _segment(cache: Path, language: str, source: Source, progress: Progress) -> Folder:
    def build(folder: Path) -> None:
        run_in_child(partial(_compile, source, language, folder), progress)

    shelf = cache / "segments" / f"{language}-{source.name}"
    return Folder(shelf, digest([FORMAT, source.fingerprint]), build, progress)


def _written(cache: Path, language: str, progress: Progress) -> Folder:
    def build(folder: Path) -> None:
        run_in_child(partial(_list_written, language, folder), progress)

    return Folder(cache / "segments" / language, FORMAT, build)


# These run in the child, which alone should pay for importing wordfreq and scipy.
def _compile(source: Source, language: str, folder: Path, progress: Progress) -> None:
    from motjuste.network.segment import compile_segment

    compile_segment(source, language, folder, progress)


def _list_written(language: str, folder: Path, _: Progress) -> None:
    from motjuste.network.written import list_written

    list_written(language, folder)


def _merge(segments: Sequence[Path], language: str, folder: Path, progress: Progress) -> None:
    from motjuste.network.merge import merge_segments

    merge_segments(segments, language, folder, progress)
