"""WN-LMF, the XML of the Global WordNet Association."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from motjuste.network.records import Link, Record, Sense, Texts
from motjuste.network.relations import ASSOCIATION
from motjuste.sources import wordnet
from motjuste.sources.files import File
from motjuste.sources.formats.definitions import Definitions, part_of_speech
from motjuste.sources.formats.reading import Format, Reading

_RELATIONS = {
    name: link
    for link, names in {
        ("isa", 0.5): "hypernym instance_hypernym",
        ("hypo", 0.2): "hyponym instance_hyponym",
        ("anto", 0.8): "antonym anto_gradable anto_simple anto_converse",
        ("part", 0.4): "meronym mero_part mero_member mero_portion mero_location",
        ("subst", 0.5): "mero_substance",
        ("partof", 0.4): "holonym holo_part holo_member holo_substance holo_portion holo_location",
        ("cause", 0.5): "causes result",
        ("hascause", 0.3): "is_caused_by",
        ("entails", 0.4): "entails",
        ("carac", 0.3): "attribute",
        ("similar", 0.3): "similar also eq_synonym ir_synonym",
        ("family", 0.3): "derivation pertainym participle",
        ("domain", 0.4): "domain_topic",
        ("loc", 0.2): "domain_region location",
    }.items()
    for name in names.split()
}
_OTHER = ASSOCIATION, 0.1
MOST_LINES_IN_A_TAG = 1_000  # expat reads an unfinished one again at every line
MOST_SYNONYMS = 100  # each is linked to all the others
BUILT_IN = "senses that the built-in dictionary has, with the links among them"


class Place(NamedTuple):
    file: File
    line: int


class Word(NamedTuple):
    id: str
    lemma: str
    pos: str
    synset: str
    place: Place


@dataclass
class _Wordnet:
    """References run forwards and across files, so all is read before anything is given out."""

    reading: Reading
    words: list[Word] = field(default_factory=list)
    texts: defaultdict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    relations: list[tuple[str, str, str, Place]] = field(default_factory=list)
    _lemma: tuple[str, str] = ("", "")
    _owner: str = ""
    _text: list[str] = field(default_factory=list)
    _is_wanted: bool = False

    def read(self, file: File) -> None:
        parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_entities
        try:
            for line in self.reading.lines(file):
                parser.Parse(line, False)
                if self.reading.line - parser.CurrentLineNumber > MOST_LINES_IN_A_TAG:
                    raise self.reading.error(f"a tag or comment may take {MOST_LINES_IN_A_TAG:,} lines at most.")
        except expat.ExpatError as error:
            raise self.reading.error(f"this is not well-formed XML: {expat.ErrorString(error.code)}.") from error
        try:
            parser.Parse("", True)
        except expat.ExpatError as error:
            raise self.reading.truncated("the XML never closes") from error

    def _refuse_entities(self, *_: object) -> None:
        raise self.reading.error("WN-LMF declares no entities, and this file does.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        get, reading = defaultdict(str, attributes), self.reading
        self._text.clear()
        if tag in ("Lexicon", "LexiconExtension"):
            self._is_wanted = get["language"].lower().partition("-")[0] in (reading.language, "")
            if not self._is_wanted:
                reading.skip(f"lexicons not in the language {reading.language} (--lang chooses)")
        elif tag == "Lemma":
            self._lemma = get["writtenForm"], part_of_speech(get["partOfSpeech"])
        elif tag in ("Sense", "Synset", "ExternalSense", "ExternalSynset"):
            self._owner = get["id"]
            if tag == "Sense" and self._is_wanted:
                self.words.append(Word(get["id"], *self._lemma, get["synset"], Place(reading.file, reading.line)))
        elif tag in ("SenseRelation", "SynsetRelation") and self._is_wanted:
            self.relations.append((self._owner, get["relType"], get["target"], Place(reading.file, reading.line)))

    def _end(self, tag: str) -> None:
        if tag in ("Definition", "Example"):
            self.texts[tag, self._owner].append(" ".join("".join(self._text).split()).strip('"'))


def _read(reading: Reading) -> Iterator[Record]:
    net = _Wordnet(reading)
    for file in reading.files:
        net.read(file)
    synsets = wordnet.synsets().values() if reading.language == "en" else ()
    built_in = {(word, _letters(synset.definition)) for synset in synsets for word in synset.words}
    definitions, members, known = Definitions(), defaultdict[str, list[Sense]](list), set[str]()
    for word in net.words:
        reading.file, reading.line = word.place
        gloss = "; ".join(net.texts.get(("Definition", word.synset), ()))
        examples = (*net.texts.get(("Example", word.id), ()), *net.texts.get(("Example", word.synset), ()))
        sense = definitions.sense(word.lemma, word.pos, gloss, (), examples)
        sense = sense._replace(key=word.id.replace("%", "__"), concept=word.synset)
        members[word.id].append(sense)
        members[word.synset].append(sense)
        if (word.lemma, _letters(gloss)) in built_in:
            known.add(sense.key)
            reading.skip(BUILT_IN)
        elif not gloss:
            reading.skip("senses with no definition, whose links are kept")
    for word in net.words:
        reading.file, reading.line = word.place
        sense, synonyms = members[word.id][0], members[word.synset][:MOST_SYNONYMS]
        if sense.gloss and sense.key not in known:
            yield sense._replace(texts=Texts(f"{', '.join(other.word for other in synonyms[:4])}: {sense.gloss}"))
        yield from _links([sense], ("syn", wordnet.SYNONYM_WEIGHT), synonyms, known)
    for owner, name, target, (reading.file, reading.line) in net.relations:
        if owner in members and target in members:
            yield from _links(members[owner], _RELATIONS.get(name, _OTHER), members[target][:1], known)
        else:
            reading.skip("relations to something that the files do not have")


def _links(starts: list[Sense], kind: tuple[str, float], ends: list[Sense], known: set[str]) -> Iterator[Link]:
    relation, weight = kind
    for start, end in ((start, end) for start in starts for end in ends if start.word != end.word):
        if not {start.key, end.key} <= known:
            yield Link(start.word, relation, end.word, weight * wordnet.prominence(start), "", start.key, end.key)


def _letters(gloss: str) -> str:
    return re.sub(r"\W", "", gloss.lower())


def _language(head: str) -> str | None:
    match = re.search(r"<Lexicon\w*\s[^>]*?\blanguage=[\"']([a-z]{2,3})\b", head)
    return match[1] if match else None


LMF = Format(
    "wordnet-lmf",
    "a wordnet (WN-LMF)",
    re.compile(r"<LexicalResource[\s>]").search,
    _read,
    "as its Lexicon element says; Open English WordNet is CC BY 4.0",
    _language,
)
