"""Three ways from a query to candidates: sentence vectors, BM25, and activation through the network."""

from dataclasses import dataclass

import numpy as np

from motjuste.finding.reading import Cue
from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.text.encoder import Floats

MOST_NEIGHBOURS = 1_500  # of a hub, the strongest
FIRST_HOP, SECOND_HOP = 16, 40


@dataclass(frozen=True)
class TextMatch:
    """For every document."""

    bm25: Floats
    coverage: Floats  # the share of the query, by rarity, that it holds
    ideal: float  # the query's summed rarity


def match_text(index: Index, stems: list[str]) -> TextMatch:
    count = len(index.documents)
    bm25, coverage = np.zeros(count, np.float32), np.zeros(count, np.float32)
    lists = [index.postings.row(row) for stem in stems if (row := index.stems.find(stem)) is not None]
    rarities = [np.float32(np.log1p((count - len(found) + 0.5) / (len(found) + 0.5))) for found in lists]
    ideal = float(sum(rarities)) or 1.0
    for found, rarity in zip(lists, rarities, strict=True):
        documents = found["id"].astype(np.intp)
        bm25[documents] += rarity * found["weight"]
        coverage[documents] += rarity / ideal
    return TextMatch(bm25, coverage, ideal)


@dataclass(frozen=True)
class Activation:
    """For every term, as a share of all the cues' weight."""

    evoked: Floats  # by links from the cues
    evoking: Floats  # by its links to the cues
    reached: Floats  # how many of the cues touch it
    nearby: Floats  # two links away
    breadth: Floats  # how many of the cues are within two links

    def strength(self) -> Floats:
        return np.asarray(self.evoked + self.evoking + 2 * self.reached**2 + self.nearby * self.breadth, np.float32)


def activate(index: Index, cues: list[Cue]) -> Activation:
    evoked, evoking, reached, nearby, breadth = np.zeros((5, len(index.terms)), np.float32)
    total = sum(cue.weight for cue in cues)
    for cue in cues:
        share, terms = np.float32(cue.weight / total), np.array(cue.terms)
        forward, backward = (
            index.forward.rows(terms, MOST_NEIGHBOURS)[0],
            index.backward.rows(terms, MOST_NEIGHBOURS)[0],
        )
        for pairs, activation in ((forward, evoked), (backward, evoking)):
            activation[pairs["id"]] += share * np.tanh(pairs["weight"])
        touched = np.concatenate([forward["id"], backward["id"]])
        reached[touched] += share
        second, weights = _second_hop(index, np.concatenate([forward[:FIRST_HOP], backward[:FIRST_HOP]]))
        np.add.at(nearby, second, share * weights)
        breadth[np.concatenate([touched, second])] += share
    return Activation(evoked, evoking, reached, nearby, breadth)


@dataclass(frozen=True)
class Votes:
    """For every term: how the likeliest answers so far link to it. A vague query's plain answer is at their centre."""

    cited: Floats
    citing: Floats


def vote(index: Index, documents: Array, scores: Floats) -> Votes:
    """`scores` are the documents' log-odds."""
    senses, places = index.document_senses.rows(documents, 1)
    shares = np.exp(scores - scores.max(initial=-np.inf))[places]
    tallies = np.zeros((2, len(index.terms)), np.float32)
    for tally, signatures in zip(tallies, (index.forward, index.backward), strict=True):
        pairs, voters = signatures.rows(index.senses["term"][senses], SECOND_HOP)
        np.add.at(tally, pairs["id"], np.tanh(pairs["weight"]) * (shares / shares.sum())[voters])
    return Votes(*tallies)


def _second_hop(index: Index, first: Array) -> tuple[Array, Floats]:
    hops = [signatures.rows(first["id"], SECOND_HOP) for signatures in (index.forward, index.backward)]
    pairs, via = (np.concatenate(halves) for halves in zip(*hops, strict=True))
    return pairs["id"], np.tanh(pairs["weight"]) * np.tanh(first["weight"])[via] / np.float32(4)
