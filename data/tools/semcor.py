"""Sense-tagged sentences: those of SemCor 3.0, tagged by people, and WordNet's own examples."""

import re
import tarfile
from typing import NamedTuple

from motjuste.sources import wordnet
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
    known = {sense.key for sense in wordnet.senses().values()}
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
    for synset in wordnet.synsets().values():
        senses = [wordnet.senses()[synset.id, word.lower()] for word in synset.words]
        for text in synset.examples:
            for sense in sorted(senses, key=lambda sense: -len(sense.word)):
                first, _, rest = sense.word.partition(" ")
                forms = [first, *(form for each in inflections(first, sense.pos).values() for form in each)]
                phrases = "|".join(re.escape(f"{form} {rest}".strip()) for form in forms)
                if match := re.search(rf"(?i)\b({phrases})\b", text):
                    yield Sentence(synset.id, text, [Tag(*match.span(), (sense.key,))])
                    break
