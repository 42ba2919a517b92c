"""The everyday lexicon's text format: reading it, checking it and writing it. See docs/lexicon.md."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.network.records import MARKS, PARTS_OF_SPEECH
from motjuste.network.relations import RELATIONS
from motjuste.text.morphology import inflections
from motjuste.text.words import term_key, words
from motjuste_data import FOLDER

MOST_SYNONYMS, LONGEST_LINE = 5, 500
_HEADER = re.compile(r"(?P<word>[^()]+?) ?\((?P<pos>[a-zA-Z]+)(?: (?P<number>[1-9]\d?))?(?P<marks>(?:,[^(),]*)*)\)")


@dataclass
class Entry:
    word: str
    pos: str
    number: int = 1  # part of the permanent id, so never changed or used again
    marks: tuple[str, ...] = ()
    meaning: str = ""
    situations: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    wordnet_key: str = ""
    line: int = field(default=0, compare=False)

    @property
    def id(self) -> str:
        return f"{term_key(self.word).replace(' ', '_')}.{self.pos}.{self.number}"

    def __str__(self) -> str:
        kind = ", ".join([f"{self.pos} {self.number}" if self.number > 1 else self.pos, *self.marks])
        types = dict.fromkeys(relation for relation, _ in self.links)
        links = " ".join(f":{name} " + ", ".join(end for kind, end in self.links if kind == name) for name in types)
        marked = [("=", self.meaning), *(("?", situation) for situation in self.situations)]
        marked += [("+", ", ".join(self.clues)), ("~", ", ".join(self.synonyms)), ("", links), ("@", self.wordnet_key)]
        return "\n".join([f"{self.word} ({kind})", *(f"{sign} {text}".lstrip() for sign, text in marked if text)])


class Problem(NamedTuple):
    line: int
    message: str


def shipped_files() -> list[Path]:
    return sorted((FOLDER / "lexicon").glob("*/*.txt"))


def read(file: Path) -> tuple[list[Entry], list[Problem]]:
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise MotjusteError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error


def parse(text: str) -> tuple[list[Entry], list[Problem]]:
    """The entries, and the lines that could not be read."""
    entries, problems = list[Entry](), []
    entry = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split())
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError(f"a line may have {LONGEST_LINE} characters at most")
            if not line or line[0] == "#":
                continue
            if line[0] not in "=?+~:@":
                entry = Entry("", "")  # takes the lines under a bad header, which is problem enough
                entry = _header(line, number)
                entries.append(entry)
            elif entry:
                _add(entry, line)
            else:
                raise ValueError("this line comes before any header such as `heckle (verb)`")
        except ValueError as error:
            problems.append(Problem(number, str(error)))
    return entries, problems


def check(files: Iterable[Path]) -> Iterator[tuple[Path, Problem]]:
    """Everything that is wrong in these files, taken together."""
    seen: dict[str, str] = {}
    for file in files:
        entries, problems = read(file)
        for entry in entries:
            problems += [Problem(entry.line, f"{entry.word}: {fault}") for fault in faults(entry)]
            for name in filter(None, (entry.id, entry.wordnet_key, f"{entry.word} = {entry.meaning}")):
                if name in seen:
                    problems.append(Problem(entry.line, f"duplicate: {name} is already at {seen[name]}"))
                seen.setdefault(name, f"{file.name}:{entry.line}")
        if not entries and not problems:
            problems.append(Problem(1, "there are no entries"))
        yield from ((file, problem) for problem in sorted(problems))


def faults(entry: Entry) -> Iterator[str]:
    if not entry.meaning:
        yield "needs a meaning, on a line that starts with ="
    if len(entry.situations) != 2 or len(set(entry.situations)) != 2:
        yield "needs two different situations, on lines that start with ?"
    if not entry.clues:
        yield "needs clue words, on a line that starts with +"
    if len(entry.synonyms) > MOST_SYNONYMS:
        yield f"has more than {MOST_SYNONYMS} synonyms"
    key = term_key(entry.word)
    forms = {key, *(form for forms in inflections(key, entry.pos).values() for form in forms)}
    for text in (entry.meaning, *entry.situations):
        spaced = f" {' '.join(words(text))} "
        if any(f" {form} " in spaced for form in forms):
            yield f"a description contains its word: {text}"
    if key in map(term_key, entry.clues + entry.synonyms):
        yield "is its own clue or synonym"
    if entry.wordnet_key and not re.fullmatch(r"\S+%\d:\d\d:\d\d:\S*:\d*", entry.wordnet_key):
        yield f"{entry.wordnet_key} is not a WordNet sense key"


def _header(line: str, number: int) -> Entry:
    if not (match := _HEADER.fullmatch(line)):
        raise ValueError("expected a header such as `heckle (verb)`, or a line that starts with one of = ? + ~ : @")
    pos, marks = match["pos"].lower(), _items(match["marks"].lower())
    if pos not in PARTS_OF_SPEECH:
        raise ValueError(f"unknown part of speech {pos}: use one of {', '.join(filter(None, PARTS_OF_SPEECH))}")
    if unknown := set(marks) - set(MARKS):
        raise ValueError(f"unknown mark {min(unknown)}: use one of {', '.join(MARKS)}")
    return Entry(match["word"], pos, int(match["number"] or 1), tuple(marks), line=number)


def _add(entry: Entry, line: str) -> None:
    text = line[1:].strip()
    match line[0]:
        case "=" if entry.meaning:
            raise ValueError("a second meaning needs a header of its own")
        case "=":
            entry.meaning = text
        case "?":
            entry.situations.append(text)
        case "+":
            entry.clues += _items(text)
        case "~":
            entry.synonyms += _items(text)
        case "@":
            entry.wordnet_key = text
        case _:
            for clause in text.split(" :"):
                relation, _, ends = clause.partition(" ")
                if relation.lower() not in RELATIONS:
                    raise ValueError(f"unknown type :{relation}: use one of {', '.join(RELATIONS)}")
                entry.links += [(relation.lower(), end) for end in _items(ends)]


def _items(text: str) -> list[str]:
    return [item for item in map(str.strip, re.split("[,;]", text)) if item]
