"""What sources yield, and what the network gives back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv", "phrase", "")
REGISTERS = ("informal", "formal", "slang", "dated", "literary", "technical", "british", "american", "humorous")
RUDE = ("vulgar", "offensive")
MARKS = (*REGISTERS, "disapproving", *RUDE)


class Texts(NamedTuple):
    """The wordings by which a sense can be found. Each is embedded on its own."""

    definition: str = ""  # a dictionary's, as `word: definition`
    meaning: str = ""  # in plain words, as `word: meaning`
    situation: str = ""
    other_situation: str = ""
    clues: str = ""


class Sense(NamedTuple):
    word: str  # as it is spelled
    pos: str
    gloss: str
    key: str  # permanent: the WordNet key, or else the lexicon's or the source's own id
    texts: Texts = Texts()
    examples: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    alias: str = ""  # the lexicon id of a sense that has a WordNet key too
    concept: str = ""  # shared by synonyms: for WordNet, the synset, such as 02084071-n
    tagged: int = 0  # how often SemCor has it
    number: int = 1  # 1 for the word's commonest sense in this part of speech
    source: str = ""

    @property
    def wordnet_key(self) -> str | None:
        return self.key if "%" in self.key else None

    @property
    def is_rude(self) -> bool:
        return any(mark in RUDE for mark in self.marks)


class Link(NamedTuple):
    start: str
    relation: str
    end: str
    weight: float  # up to 1; below 0, the link is false
    source: str = ""
    start_sense: str = ""  # a sense's key, where the link holds for that sense alone
    end_sense: str = ""


Record = Sense | Link


@dataclass(frozen=True)
class Source:
    """Something that becomes one segment of the index."""

    name: str  # safe as a file name
    fingerprint: str  # changes whenever the records do
    read: Callable[[], Iterable[Record]]  # must pickle, as it runs in a child process
    size: int  # roughly how many records, for the progress bar
    private: bool = False


def belly_size(weights: Sequence[float]) -> int:
    """How many of a term's links, strongest first, weigh as much as all the rest: its tail."""
    half = sum(weight for weight in weights if weight > 0) / 2
    return next((count for count, total in enumerate(accumulate(weights), 1) if total >= half > 0), 0)


def merged(links: Iterable[Link]) -> list[Link]:
    """One link for each pair of words and type, strongest first, with the weights of its senses and sources summed."""
    alike: defaultdict[tuple[str, str, str], list[Link]] = defaultdict(list)
    for link in links:
        alike[link[:3]].append(link)
    totals = (
        Link(*ends, sum(link.weight for link in each), ", ".join(dict.fromkeys(link.source for link in each)))
        for ends, each in alike.items()
    )
    return sorted(totals, key=lambda link: -link.weight)
