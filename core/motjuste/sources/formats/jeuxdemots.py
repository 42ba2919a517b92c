"""JeuxDeMots: its dumps, and the pages of its rezo-dump service."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from motjuste.network.records import Link, Record, Sense, Texts
from motjuste.network.relations import ASSOCIATION
from motjuste.sources.files import File
from motjuste.sources.formats.definitions import Definitions, part_of_speech
from motjuste.sources.formats.reading import Format, Reading, scaled

TYPICAL_WEIGHT = 100  # two players who agree make 50
KINDS_IN_A_GLOSS, CLUES_IN_A_TEXT = 3, 12
# By number, as the names have changed over the years. A minus turns the link round.
_TYPES = {
    ASSOCIATION: "0 666 35",
    "syn": "5 61 71 72",
    "isa": "6 130",
    "hypo": "8 64",
    "anto": "7",
    "part": "9 68",
    "partof": "10 69",
    "do": "24 -13 137 -70",
    "patientof": "26 -14 138 -76",
    "loc": "15 31",
    "locfor": "28 30",
    "carac": "17 -23 106 34 -62",
    "use": "25 -16 37 119 139 -80",
    "cause": "41 53 108 134",
    "hascause": "42 54 38 132",
    "subst": "50 -51",
    "domain": "3 -27",
    "similar": "20 21 67 78",
    "family": "11 22 39 40 43 44 59 60 77 79 99 157 158 159 160 164 165",
    "feeling": "32 -115",
    "wiki": "777",
}
_RELATIONS = {
    number.lstrip("-"): (relation, number[0] == "-") for relation, each in _TYPES.items() for number in each.split()
}
_OTHER, _POS = (ASSOCIATION, False), "4"
_BOOKKEEPING = frozenset(
    map(str, (1, 2, 12, 18, 19, 29, 33, 36, 45, 46, 47, 48, 66, 123, 126, 127, 128, 161, 162, 200, 333, 444, 555))
) | frozenset(map(str, (997, 998, 999, 1000, 1001, 1002, 2000, 2001)))
_NOT_WORDS = frozenset(map(str, (4, 5, 6, 8, 9, 10, 12, 18, 36, 200, 444)))  # types of node
_INTERNAL = re.compile(r"[_:]|[a-z]{2,6}:\S")  # as _COM, :r123, en:cat
_DUMP_NODE = re.compile(r'eid=(\d+)\|n="(.*)"\|t=(\d+)\|w=-?\d+(?:\|nf="(.*)")?')
_DUMP_RELATION = re.compile(r"rid=(\d+)\|n1=(\d+)\|n2=(\d+)\|t=(\d+)\|w=(-?\d{1,12}(?:\.\d+)?)(?:\|.*)?")
_PAGE_NODE = re.compile(r"e;(\d+);'(.*?)';(\d+);-?[\d.]+(?:;'(.*)')?")
_PAGE_RELATION = re.compile(r"r;(\d+);(\d+);(\d+);(\d+);(-?\d{1,12}(?:\.\d+)?)(?:;.*)?")
_PAGE_TITLE = re.compile(r"// DUMP pour le terme '(.*)' \(eid=(\d+)\)")
_DEFINITION = re.compile(r"\d+\. (.+)")


class _Network:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._nodes: dict[str, tuple[str, str] | None] = {}  # word and sense key; None for what is not a word
        self._refinements: dict[str, list[str]] = {}  # by node: what follows the word, as names or nodes
        self._parts: dict[str, str] = {}  # the nodes that name a part of speech
        self._strongest = defaultdict[tuple[tuple[str, str], str], list[tuple[float, str]]](list)
        self._definitions = defaultdict[str, dict[str, None]](dict)
        self._seen: set[int] = set()

    def links(self, file: File) -> Iterator[Link]:
        reading, title, raw, line, in_definitions = self._reading, "", "", "", False
        for raw in reading.short_lines(file, any_bytes=True):
            line = _decoded(raw).strip() or line
            if raw.isspace():
                continue
            if relation := _DUMP_RELATION.fullmatch(line):
                if link := self._link(*relation.groups()[1:]):
                    yield link
            elif relation := _PAGE_RELATION.fullmatch(line):
                if int(relation[1]) in self._seen:
                    reading.skip("repeated")  # on the page of each of its ends
                elif link := self._link(*relation.groups()[1:]):
                    self._seen.add(int(relation[1]))
                    yield link
            elif node := _DUMP_NODE.fullmatch(line) or _PAGE_NODE.fullmatch(line):
                self._add_node(*node.groups())
            elif line.startswith(("eid=", "rid=", "e;", "r;")) and ";INVALID_NODE;" not in line:
                reading.malformed()
            elif page := _PAGE_TITLE.search(line):
                title = page[1]
            elif "def>" in line:
                in_definitions = "</def>" not in line
            elif in_definitions and (definition := _DEFINITION.match(line)):
                self._definitions[title][html.unescape(re.sub("<[^>]*>", "", definition[1])).strip()] = None
        if in_definitions:
            raise reading.truncated("it stops among the definitions")
        if "// ---- RELATION TYPES" in file.head and line.replace(" ", "") != "//EOF":
            if not raw.endswith("\n"):
                raise reading.truncated("it stops in the middle of this line")
            reading.notes.append(f"{file.name} does not end with //EOF, so it is only part of a dump.")

    def _add_node(self, node: str, name: str, kind: str, formatted: str | None) -> None:
        word, *path = html.unescape(name).replace("\\'", "'").split(">")
        if kind == _POS:
            self._parts[node] = part_of_speech(word.partition(":")[0])
        if kind in _NOT_WORDS or _INTERNAL.match(word) or (path and not path[0][:1].isalnum()):
            self._nodes[node] = None
            return
        self._nodes[node] = word, f"jdm:{node}" if path else ""
        if path:
            self._refinements[node] = html.unescape(formatted).replace("\\'", "'").split(">")[1:] if formatted else path

    def _link(self, first: str, second: str, kind: str, given: str) -> Link | None:
        reading, weight = self._reading, float(given)
        if kind in _BOOKKEEPING:
            reading.skip("relations that the game keeps for its own use")
        elif first not in self._nodes or second not in self._nodes:
            reading.skip("relations that name a missing node")
        elif (start := self._nodes[first]) and kind == _POS:
            self._keep(start, "pos", weight, self._parts.get(second, ""))
        elif not start or not (end := self._nodes[second]):
            reading.skip("relations with an internal or foreign node")
        else:
            relation, is_reversed = _RELATIONS.get(kind, _OTHER)
            start, end = (end, start) if is_reversed else (start, end)
            if kind in ("0", "6"):
                self._keep(start, relation, weight, end[0])
            return Link(start[0], relation, end[0], scaled(weight, TYPICAL_WEIGHT), "", start[1], end[1])
        return None

    def _keep(self, node: tuple[str, str], what: str, weight: float, value: str) -> None:
        if weight > 0 and value and value != node[0]:
            kept = self._strongest[node, what]
            kept.append((weight, value))
            if len(kept) > 4 * CLUES_IN_A_TEXT:
                kept[:] = nlargest(2 * CLUES_IN_A_TEXT, kept)

    def _best(self, node: tuple[str, str], what: str, count: int) -> list[str]:
        ranked = sorted(self._strongest.get((node, what), ()), reverse=True)
        return list(dict.fromkeys(value for _, value in ranked))[:count]

    def senses(self) -> Iterator[Sense]:
        """A page's definitions; for a word with none, what it is a kind of; then its refinements."""
        definitions = Definitions()
        described = (word for (word, key), what in self._strongest if not key and what != "pos")
        for word in dict.fromkeys([*self._definitions, *described]):
            node = word, ""
            pos, clues = "".join(self._best(node, "pos", 1)), self._best(node, ASSOCIATION, CLUES_IN_A_TEXT)
            telling = clues[:KINDS_IN_A_GLOSS] if len(clues) >= KINDS_IN_A_GLOSS else []
            summary = ", ".join(self._best(node, "isa", KINDS_IN_A_GLOSS) or telling)
            for gloss in filter(None, self._definitions.get(word) or [summary]):
                sense = definitions.sense(word, pos, gloss)
                yield sense._replace(texts=Texts(sense.texts.definition, clues=", ".join(clues) * (sense.number == 1)))
        for number, path in self._refinements.items():
            steps = [self._nodes.get(step) if step.isdecimal() else (step, "") for step in path]
            # `menu>Nom:` names a part of speech, and no sense.
            if (refined := self._nodes[number]) and all(step and not step[0].endswith(":") for step in steps):
                pos = "".join(self._best(refined, "pos", 1) or self._best((refined[0], ""), "pos", 1))
                sense = definitions.sense(refined[0], pos, ", ".join(step[0] for step in steps if step))
                clues = self._best(refined, ASSOCIATION, CLUES_IN_A_TEXT)
                yield sense._replace(key=refined[1], texts=sense.texts._replace(clues=", ".join(clues)))


def _decoded(line: str) -> str:
    """The makers write CP-1252, and copies are often recoded to UTF-8."""
    if line.isascii():
        return line
    try:
        return line.encode().decode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")


def _read(reading: Reading) -> Iterator[Record]:
    network = _Network(reading)
    for file in reading.files:
        yield from network.links(file)
    yield from network.senses()


JEUXDEMOTS = Format(
    "jeuxdemots",
    "JeuxDeMots",
    re.compile(r"(?m)^(eid=\d+\|n=|rtid=\d+\|name=|rid=\d+\|n1=|e;\d+;'|// DUMP pour le terme)").search,
    _read,
    "CC0, Mathieu Lafourcade and LIRMM",
    lambda head: "fr",
    is_network=True,
)
