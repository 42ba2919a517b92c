"""What a search is given besides its query, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from motjuste.network.records import Sense

METHODS = ("default", "aki", "betweenness", "betweenness-ias", "pagerank", "pagerank-ias", "bm25")
MOST_RESULTS = 1_000


@dataclass(frozen=True)
class Result:
    word: str
    pos: str
    gloss: str  # of the sense that matched
    score: float  # higher is better; by the default method, a share of 1
    sense: Sense | None = field(default=None, repr=False)  # None for a word that has links and no definition


@dataclass(frozen=True)
class Hints:
    """What the text around a query suggests. They reorder, and never hide the better half of the list without them."""

    pos: Mapping[str, float] = field(default_factory=dict)  # log-odds to add, by part of speech
    topic: Sequence[str] = ()  # words nearby
