"""How the network's links tie each sense of a word to the words around it."""

from dataclasses import dataclass

import numpy as np

from motjuste.network.arrays import Array, scattered
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.records import belly_size
from motjuste.network.relations import ASSOCIATION

KIN = ("syn", "anto", "isa", "hypo", "similar", "family")
WAYS = ("belly", "tail", "association", "kin", "typed", "two links away")
SECOND_HOP = 40


@dataclass(frozen=True)
class Neighbours:
    """The words around a word that the network knows."""

    words: list[str]
    terms: Array  # each word's own, and its lemmas'
    owners: Array  # for each of those, its place in `words`
    rarity: Array  # for each word; rarer ones say more

    @classmethod
    def of(cls, index: Index, words: list[str]) -> "Neighbours":
        known = {word: terms for word in words if (terms := index.readings(word))}
        pairs = np.array([(t, place) for place, terms in enumerate(known.values()) for t in terms], int).reshape(-1, 2)
        lemmas = np.array([terms[-1] for terms in known.values()], int)
        return cls(list(known), pairs[:, 0], pairs[:, 1], rarity(index, lemmas))


def rarity(index: Index, terms: Array) -> Array:
    return np.asarray(np.clip((6.5 - index.facts["zipf"][terms]) / 3, 0.1, 1))


def incoming_links(index: Index, rows: Array) -> Array:
    """Those that end at the words of these senses. They lie all over the table, so read them once."""
    return scattered(index.links.values, index.incoming.rows(np.unique(index.senses["term"][rows]))[0])


def own_links(index: Index, rows: Array, incoming: Array | None = None) -> list[Array]:
    """For each sense, the links that hold for it, strongest first, each turned so as to start from it."""
    incoming = incoming_links(index, rows) if incoming is None else incoming
    outgoing = index.links.rows(np.unique(index.senses["term"][rows]))[0]
    incoming = incoming.compress(incoming["end_sense"] != NONE)
    for one, other in (("start", "end"), ("start_sense", "end_sense")):
        incoming[one], incoming[other] = incoming[other].copy(), incoming[one].copy()
    links = np.concatenate([outgoing, incoming])
    links = links.take(np.argsort(-links["weight"], kind="stable"))
    return [links.compress(links["start_sense"] == row) for row in rows]


def ties(index: Index, links: list[Array], around: Neighbours) -> dict[str, Array]:
    """For each way of being linked, its strength between each sense and each word around."""
    tables = np.zeros((len(WAYS), len(links), len(around.terms)))
    kinds = np.array([2 if name == ASSOCIATION else 3 if name in KIN else 4 for name in index.relations], int)
    steps, via = index.forward.rows(around.terms, SECOND_HOP)
    step_weights = np.sqrt(np.tanh(steps["weight"])) * rarity(index, steps["id"])
    for place, own in enumerate(links):
        if not len(own):
            continue
        # A rare sense's links all weigh less, and its frequency is counted elsewhere.
        weights = np.sign(own["weight"]) * np.sqrt(np.abs(own["weight"]) / np.abs(own["weight"]).max())
        hits, terms = np.nonzero(own["end"][:, None] == around.terms)
        if len(hits):
            in_tail = (hits >= belly_size(own["weight"].tolist())).astype(int)
            for table in (in_tail, kinds[own["relation"][hits]]):
                np.add.at(tables[:, place], (table, terms), weights[hits])
        ends, first = np.unique(own["end"], return_index=True)
        nearest = np.minimum(np.searchsorted(ends, steps["id"]), len(ends) - 1)
        shared = (ends[nearest] == steps["id"]) * weights[first][nearest] * step_weights
        tables[-1, place] = np.bincount(via, shared, len(around.terms)) / len(ends) ** 0.25
    by_word = np.tanh(tables @ np.eye(len(around.words))[around.owners]) * around.rarity
    return dict(zip(WAYS, by_word, strict=True))
