"""Sense-tagged sentences: those of SemCor 3.0, tagged by people, and WordNet's own examples."""

import re
import sqlite3
import tarfile
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from motjuste.network.model import Model
from motjuste.progress import SILENT
from motjuste.settings import Home, Settings
from motjuste.sources import wordnet
from motjuste.text.encoder import DIMENSIONS, Reading
from motjuste.text.morphology import inflections

TOKEN = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)<")
ATTRIBUTE = re.compile(r'(\w+)="?([^"\s]*)')


class Tag(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...]


class Sentence(NamedTuple):
    document: str
    text: str
    tags: list[Tag]


def sentences(archive):
    """Those with a tag that WordNet 3.0 knows. The third part, in which only verbs are tagged, comes last."""
    known = wordnet.senses()
    with tarfile.open(archive) as tar:
        files = {file.name: tar.extractfile(file).read().decode() for file in tar if "/tagfiles/" in file.name}
    for name in sorted(files):
        for markup in files[name].split("<s ")[1:]:
            text, tags = "", []
            for attributes, token in TOKEN.findall(markup):
                fields, word = dict(ATTRIBUTE.findall(attributes)), re.sub("``|''", '"', token.replace("_", " "))
                text += "" if not text or re.match(r"n't|'\w|[,.;:?!]$", word) else " "
                keys = (f"{fields.get('lemma', '').lower()}%{part}" for part in fields.get("lexsn", "").split(";"))
                if "pn" not in fields and (found := tuple(key for key in keys if key in known)):
                    tags.append(Tag(len(text), len(text) + len(word), found))
                text += word
            if tags:
                yield Sentence(name, text, tags)


def examples():
    """Each example tags the first of its synset's words that it holds."""
    members = wordnet.members()
    for synset in wordnet.synsets().values():
        senses = [wordnet.senses()[key] for key in members[synset.id]]
        for text in synset.examples:
            for sense in sorted(senses, key=lambda sense: -len(sense.word)):
                first, _, rest = sense.word.partition(" ")
                forms = [first, *(form for each in inflections(first, sense.pos).values() for form in each)]
                phrases = "|".join(re.escape(f"{form} {rest}".strip()) for form in forms)
                if match := re.search(rf"(?i)\b({phrases})\b", text):
                    yield Sentence(synset.id, text, [Tag(*match.span(), (sense.key,))])
                    break


def is_held_out(sentence):
    """A tenth of the fully tagged documents fit the chooser, so the vectors must not learn from them."""
    return "/brownv/" not in sentence.document and zlib.crc32(sentence.document.encode()) % 10 == 0


def readings(tagged):
    """The encoder's reading of each sentence and its tags. They take about 15 minutes, so they are kept on disk."""
    cache = Home.locate().cache
    encoder = lru_cache(lambda: Model(cache, Settings(), SILENT).encoder())
    memory = sqlite3.connect(cache / "tool-readings.sqlite", timeout=120, isolation_level=None)
    memory.execute("CREATE TABLE IF NOT EXISTS r (k TEXT PRIMARY KEY, v BLOB)")
    for sentence in tagged:
        asked = sentence.text, [(tag.start, tag.end) for tag in sentence.tags]
        if not (row := memory.execute("SELECT v FROM r WHERE k = ?", [repr(asked)]).fetchone()):
            row = [np.vstack(encoder().read(*asked)).astype(np.float16).tobytes()]
            memory.execute("INSERT INTO r VALUES (?, ?)", [repr(asked), *row])
        vectors = np.frombuffer(row[0], np.float16).reshape(-1, DIMENSIONS).astype(np.float32)
        yield sentence, Reading(vectors[0], vectors[1:])
