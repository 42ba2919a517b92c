"""Searching a language that has no fitted ranker, by its links and whatever definitions it has.

An imported network has gaps: `plage` may lack a link to `sable`. So a word also answers a cue by having the same
neighbours.
"""

from functools import cached_property

import numpy as np

from motjuste.finding.forms import grades
from motjuste.finding.search import BY_VECTOR, TYPED_CLUE, Search
from motjuste.network.arrays import Array, best
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.text.encoder import Floats

UNRELATED = 0.02  # a word that misses one cue is not lost
WELL_KNOWN, MOST_TIES = 30, 400  # a cue with fewer links says less; of a hub's, the strongest count
DEFINED, TEXT = 3.0, 0.5  # for a definition that holds the whole query: in place of links, and on top of them
FAMILIARITY, INFLECTED, TYPED, SHARPNESS = 0.04, 0.3, 2.0, 3.0
HUB, HUB_LINKS = 0.6, 400  # `être` and `lieu` are near everything


class NetworkSearch(Search):
    @cached_property
    def candidates(self) -> Array:
        """The sense of each likely term that fits the text best."""
        if not self.query.text:
            return super().candidates
        rows = self._permitted(self._senses_of(self._terms, 255))
        senses = self.index.senses.take(rows)
        order = np.argsort(-self._text.coverage[senses["document"]], kind="stable")
        return np.sort(rows[order[np.unique(senses["term"][order], return_index=True)[1]]])

    def scores(self) -> Floats:
        if not self.query.text or not len(self.candidates):
            return super().scores()
        senses = self.index.senses.take(self.candidates)
        return np.asarray(self._fit[senses["term"]] + self._boosts(senses), np.float32)

    def undefined(self) -> list[tuple[int, float]]:
        if not self.query.text or self.query.required_pos:
            return super().undefined()
        index, terms = self.index, self._terms
        terms = terms[index.sense_offsets[terms + 1] == index.sense_offsets[terms]]
        terms = terms[~index.facts["rude"][terms] | self.query.wants_rude]
        scores = self._fit[terms] + TYPED_CLUE * sum(fit[terms] for fit in self._typed)
        scores += TYPED_CLUE * sum(grades(index, form)[terms] for form in self.query.remembered + self.query.required)
        # The finder makes the senses' scores sum to one, and these must stand on the same footing.
        total = np.logaddexp.reduce(self.scores()) if len(self.candidates) else 0
        return list(zip(terms.tolist(), (scores - total).tolist(), strict=True))

    @cached_property
    def _terms(self) -> Array:
        """Those that anything speaks for, and that pass the hard filters."""
        likely = self._evidence * self.allowed
        fitting = likely * np.prod([grades(self.index, form) for form in self.query.remembered], axis=0)
        return np.union1d(*(best(each, BY_VECTOR * self._depth) for each in (likely, fitting)))

    @cached_property
    def _fit(self) -> Floats:
        facts = self.index.facts
        familiarity = FAMILIARITY * np.where(facts["words"] > 1, 2, facts["zipf"]) - INFLECTED * facts["inflected"]
        vagueness = HUB * np.log(np.maximum(_ties(self.index).degrees / HUB_LINKS, 1))
        return np.asarray(SHARPNESS * (self._evidence + familiarity - vagueness), np.float32)

    @cached_property
    def _evidence(self) -> Floats:
        """For every term; 0 if nothing joins it to the query."""
        index, ties = self.index, _ties(self.index)
        evidence, total = np.zeros(len(index.terms), np.float32), 1e-6
        for cue in self.reading.cues:
            weight = cue.weight * min(1, ties.degrees[cue.terms].sum() / WELL_KNOWN)
            evidence += weight * np.log1p(ties.closeness(cue.terms) / UNRELATED)
            total += weight
        texts, typed = np.zeros_like(evidence), TYPED * sum(self._typed)
        rows, _ = index.document_senses.rows(best(self._text.bm25, 10 * BY_VECTOR))
        np.maximum.at(texts, index.senses["term"][rows], self._text.coverage[index.senses["document"][rows]])
        return np.asarray(np.maximum(evidence / max(total, 0.3), DEFINED * texts**2) + TEXT * texts + typed, np.float32)


class _Ties:
    """The links in both directions, with the weak ones made weaker."""

    def __init__(self, index: Index) -> None:
        from scipy.sparse import csr_array  # slow to import, and English does without

        count, (offsets, pairs) = len(index.terms), index.forward
        forward = csr_array((pairs["weight"].copy(), pairs["id"].copy(), offsets.copy()), (count, count))
        self._ties = csr_array(forward + forward.T)
        self._ties.data = np.tanh(self._ties.data / 2) ** 2
        self.degrees = np.diff(self._ties.indptr)
        hub = max(10 * self.degrees.mean(), self.degrees.max())
        self._rarity = ((np.log(hub / (self.degrees + 1)).clip(0.1) / 7) ** 2).astype(np.float32)
        self._lengths = np.sqrt(self._ties.power(2) @ self._rarity)

    def closeness(self, terms: list[int]) -> Floats:
        """For every term: its own tie with these, plus the cosine between its neighbours and theirs."""
        direct = np.asarray(self._ties[terms].sum(axis=0)).clip(0, 1)
        near = best(direct, MOST_TIES)
        weighted = direct[near] * self._rarity[near]
        shared = weighted @ self._ties[near] / (np.sqrt(weighted @ direct[near]) + 1e-9)
        return np.asarray(direct + shared / (self._lengths + 1), np.float32)


_ties = per_index(_Ties)
