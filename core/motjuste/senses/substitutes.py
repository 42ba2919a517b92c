"""The words that might stand in for one in its sentence, and what the fitted model knows of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from motjuste.network.arrays import Array, best, spans
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.records import MARKS
from motjuste.network.relations import ASSOCIATION
from motjuste.senses.chooser import Choice
from motjuste.senses.features import Case
from motjuste.text.encoder import unit

MOST_SENSES, LEAST_SHARE, MOST_OF_A_KIND, MOST_NEAREST, SENSES_OF_A_TERM = 6, 0.02, 40, 40, 8
SYNONYMOUS = ("listed", "same concept", "similar", "lists it", "listed by a synonym")
_WAYS = {
    "syn": "listed",
    "similar": "similar",
    "isa": "broader",
    "hypo": "narrower",
    "anto": "opposite",
    ASSOCIATION: "associated",
}
_OTHER_WAYS = ("broader", "narrower", "opposite", "associated")
_ODD = sum(1 << MARKS.index(mark) for mark in ("slang", "dated", "literary", "technical", "humorous"))

Lead = tuple[str, int, float]  # a way of being related, a term, and a strength up to 1


class Substitutes:
    """`terms` are the candidates, and `rows` the sense of each that comes nearest, or NONE if it has none."""

    def __init__(self, case: Case, choices: Sequence[Choice], breadth: int = 1) -> None:
        self._case, self._index = case, case.index
        likely = [c for c in choices if c.sense.pos == choices[0].sense.pos and c.probability > LEAST_SHARE]
        likely = likely[:MOST_SENSES] or [choices[0]]
        self._own = case.rows[[case.senses.index(choice.sense) for choice in likely]]
        self._shares = np.array([choice.probability for choice in likely]) / sum(c.probability for c in likely)
        self._leads = [_leads(case, row) for row in self._own.tolist()]
        terms = np.union1d(self._led_to(*SYNONYMOUS, *_OTHER_WAYS), self._near(breadth))
        self._choose_senses(np.setdiff1d(terms, self._index.senses["term"][case.rows]))

    def way(self, name: str, *, likeliest_only: bool = False) -> Array:
        """For each candidate, how strongly it is related in this way to the likely senses."""
        strengths = np.zeros(len(self.terms))
        for share, leads in zip([1] if likeliest_only else self._shares, self._leads, strict=False):
            for term, strength in leads[name].items():
                if term in self._places:
                    strengths[self._places[term]] += share * strength
        return strengths

    @property
    def likeness(self) -> Array:
        """Each candidate's cosine with the likely senses. Without the encoder, 1 if the word has one sense."""
        return np.asarray(self._of_senses.get("alike", np.full(len(self.terms), len(self._case.rows) == 1)))

    def features(self) -> dict[str, Array]:
        index, ways = self._index, {name: self.way(name) for name in (*SYNONYMOUS, *_OTHER_WAYS)}
        facts, senses = index.facts.take(self.terms), index.senses.take(self.rows)
        has_sense, is_phrase = self.rows != NONE, facts["words"] > 1
        zipf = np.where(is_phrase, 3, np.minimum(facts["zipf"], 5))
        word = self._case.senses[self._case.rows.tolist().index(self._own[0])].word.lower()
        return {
            **{name: np.sqrt(strength) for name, strength in ways.items()},
            "first listed": ways["listed"],
            "listed both ways": np.sqrt(ways["listed"]) * (ways["lists it"] > 0),
            "frequency": zipf,
            "frequency squared": (zipf - 4) ** 2,
            "tagged": np.log1p(senses["tagged"]) * has_sense,
            "phrase": is_phrase,
            "everyday": senses["everyday"] & has_sense,
            "odd register": (senses["marks"] & _ODD > 0) & has_sense,
            "name": senses["name"] & has_sense,
            "holds the word": np.array([word in index.terms[term] for term in self.terms.tolist()]),
            **self._of_senses,
        }

    def _led_to(self, *ways: str) -> Array:
        return np.array([term for leads in self._leads for way in ways for term in leads[way]], int)

    @cached_property
    def _meaning(self) -> Array:
        """The centre of the likely senses."""
        assert self._case.setting
        return unit(self._shares.astype(np.float32) @ self._case.setting.centres(self._own))

    def _near(self, breadth: int) -> Array:
        index, setting = self._index, self._case.setting
        if not setting:
            return np.asarray(index.forward.rows(self._led_to(*SYNONYMOUS, "broader"), 8 * (breadth - 1))[0]["id"])
        rows = index.document_senses.rows(best(setting.space.closeness(self._meaning), MOST_NEAREST * breadth))[0]
        return np.asarray(index.senses["term"][rows])

    def _choose_senses(self, terms: Array) -> None:
        index, setting, own = self._index, self._case.setting, self._index.senses.take(self._own)
        may_be_rude = index.facts["rude"][own["term"][0]]
        rows, owners = spans(index.sense_offsets, terms := terms[~index.facts["rude"][terms] | may_be_rude])
        senses = index.senses.take(rows)
        is_phrase = (senses["pos"] > 3) | (own["pos"][0] > 3)
        is_same = np.isin(senses["concept"], own["concept"])
        is_usual = (senses["number"] <= SENSES_OF_A_TERM) & (~senses["rude"] | may_be_rude)
        kept = ((senses["pos"] == own["pos"][0]) | is_phrase) & (is_usual | is_same & ~senses["rude"])
        # How much of its word's use a sense accounts for: readers take a word in its usual sense.
        uses = senses["tagged"] + 0.5 / senses["number"] + 2 * senses["everyday"]
        usual = np.log(uses / np.bincount(owners, uses)[owners])[kept]
        rows, owners, by_sense = rows[kept], owners[kept], {"usual sense": usual}
        if setting:
            by_sense["alike"] = setting.centres(rows) @ self._meaning
        order = np.argsort(-(usual / 30 + is_same[kept] / 10 + by_sense.get("alike", 0)), kind="stable")
        chosen = order[np.unique(owners[order], return_index=True)[1]]
        undefined = terms[index.sense_offsets[terms] == index.sense_offsets[terms + 1]]
        self.terms = np.r_[terms[owners[chosen]], undefined]
        self.rows = np.r_[rows[chosen], np.full(len(undefined), NONE)]
        by_sense = {name: values[chosen] for name, values in by_sense.items()}
        by_sense |= setting.fits(rows[chosen]) if setting else {}
        self._places = {term: place for place, term in enumerate(self.terms.tolist())}
        self._of_senses = {
            name: np.r_[values, np.full(len(undefined), np.median(values) if len(values) and len(undefined) else 0)]
            for name, values in by_sense.items()
        }


def _leads(case: Case, row: int) -> defaultdict[str, dict[int, float]]:
    leads: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for way, term, strength in _related(case, row):
        leads[way][term] = max(strength, leads[way].get(term, 0))
    return leads


def _related(case: Case, row: int) -> Iterator[Lead]:
    index, incoming = case.index, case.incoming
    yield from (("same concept", other, 1) for other in _words_of(index, np.array([row])))
    outgoing = _links_of(index, row)
    for relation, way in _WAYS.items():
        links = outgoing[outgoing["relation"] == index.relation_id(relation)][:MOST_OF_A_KIND]
        by_word, by_sense = links[links["end_sense"] == NONE], links[links["end_sense"] != NONE]
        yield from _relative(way, by_word)
        if relation != "syn":
            yield from ((way, other, 0.4) for other in _words_of(index, by_sense["end_sense"]))
            yield from ((way, other, 1) for other in by_sense["end"].tolist())
    is_listing = (incoming["relation"] == index.relation_id("syn")) & (incoming["end_sense"] == NONE)
    listing = incoming.compress(is_listing & (incoming["end"] == index.senses["term"][row]))
    yield from (("lists it", start, min(1, w)) for start, w in listing[["start", "weight"]].tolist() if w > 0)
    for fellow in index.concept_senses.row(index.senses["concept"][row]).tolist():
        if fellow != row and index.senses["everyday"][fellow]:
            links = _links_of(index, fellow)
            is_listed = (links["relation"] == index.relation_id("syn")) & (links["end_sense"] == NONE)
            yield from _relative("listed by a synonym", links[is_listed])


def _links_of(index: Index, row: int) -> Array:
    """Those of this sense and those of its word as a whole, strongest first."""
    links = index.link_rows(index.senses["term"][row])
    links = links.compress(((links["start_sense"] == row) | (links["start_sense"] == NONE)) & (links["weight"] > 0))
    return links.take(np.argsort(-links["weight"], kind="stable"))


def _relative(way: str, links: Array) -> Iterator[Lead]:
    pairs = links[["end", "weight"]].tolist()
    return ((way, end, (weight / pairs[0][1]) ** 3) for end, weight in pairs)


def _words_of(index: Index, rows: Array) -> list[int]:
    """The terms that name the same concepts as these senses."""
    return list(index.senses["term"][index.concept_senses.rows(index.senses["concept"][rows])[0]].tolist())
