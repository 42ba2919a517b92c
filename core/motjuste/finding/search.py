"""One search: the senses that the channels put forward, and their scores."""

from functools import cached_property, partial

import numpy as np

from motjuste.finding import ranker, typed
from motjuste.finding.channels import Votes, activate, match_text, vote
from motjuste.finding.features import Features, Meaning, describe, describe_meaning, matrix
from motjuste.finding.forms import PASS, grades
from motjuste.finding.reading import Reading
from motjuste.network.arrays import Array, best, spans
from motjuste.network.index import Index
from motjuste.network.layout import NONE, RUDE_BITS
from motjuste.network.memo import per_index
from motjuste.network.records import MARKS, PARTS_OF_SPEECH
from motjuste.network.vectors import reduced
from motjuste.network.view import View
from motjuste.sources.catalogue import vouched_senses
from motjuste.text.encoder import Encoder, Floats

BY_VECTOR, BY_TEXT, BY_NETWORK, SENSES_OF_A_TERM = 150, 50, 50, 2
VOTERS, BY_VOTES = 30, 25
EVERYDAY_HEAD_START = 0.06  # in cosine; without it, WordNet's many obscure senses crowd out the likely ones

# Boosts, in log-odds like the ranker's scores.
TRUST_IN_MEMORY, LARGEST_FORM_BOOST = 12, 8.0
TYPED_CLUE, PART_OF_SPEECH, REGISTER, RUDE_WHEN_ASKED = 4.0, 4.0, 2.0, 4.0
OWN_GLOSSARY, OWN_ZIPF = 3.0, 3.0  # a person's own terms are unheard of, yet wanted
UNDEFINED_SPREAD, UNDEFINED_HANDICAP = 8.0, 2.5


class Search:
    def __init__(self, view: View, reading: Reading, depth: int = 1) -> None:
        """`depth` multiplies the number of candidates."""
        self.index, self.reading, self.query, self._depth = view.index, reading, reading.query, depth
        self.meaning = meaning_of(view, self.query.text)
        self._text, self._activation = match_text(self.index, reading.stems), activate(self.index, reading.cues)
        self._typed = [typed.linked(self.index, clue) for clue in self.query.clues]
        self._own = vouched_senses(view)

    @cached_property
    def allowed(self) -> Array:
        """For every term, whether it passes the hard filters."""
        allowed = np.ones(len(self.index.terms), bool)
        allowed[self.reading.echoes] = False
        for form in self.query.required:
            allowed &= grades(self.index, form) >= PASS
        return allowed

    @cached_property
    def candidates(self) -> Array:
        """Rows of senses, sorted."""
        query, index = self.query, self.index
        if not query.text:
            return self._permitted(self._senses_of(best(self._by_form_alone(), 4 * BY_VECTOR * self._depth)))
        narrowed = query.required or query.required_pos
        found = [self._from_channels(self.allowed if narrowed else None, query.required_pos)]
        if query.remembered or query.likely_pos:
            fitting = self.allowed.copy()
            for form in query.remembered:
                fitting &= grades(index, form) >= (PASS if form.kind != "sounds" else PASS / 2)
            found.append(self._from_channels(fitting, query.required_pos or query.likely_pos))
        found.append(self._senses_of(best(self._votes.cited, BY_VOTES * self._depth)))
        if self._typed:
            satisfied = sum(self._typed) * self.allowed * (10 + index.facts["zipf"])
            found.append(self._senses_of(best(np.asarray(satisfied), BY_NETWORK * self._depth), 4))
        return self._permitted(np.concatenate(found))

    def features(self) -> Features:
        features = describe(self.index, self.reading, self.candidates, self._text, self._activation, self._votes)
        features["zipf"] = np.maximum(features["zipf"], OWN_ZIPF * np.isin(self.candidates, self._own))
        if self.meaning:
            features |= describe_meaning(self.index, self.reading, self.candidates, self.meaning)
        return features

    def scores(self) -> Floats:
        rows = self.candidates
        if not len(rows):
            return np.zeros(0, np.float32)
        senses = self.index.senses.take(rows)
        if self.query.text:
            scores = ranker.score(matrix(self.features(), len(rows)), self.meaning is not None)
        else:
            later = rows - self.index.sense_offsets[senses["term"]]
            scores = self._by_form_alone()[senses["term"]] - 9 * later - 3 * senses["name"]  # `At` is as common as `at`
        return np.asarray(scores + self._boosts(senses), np.float32)

    def undefined(self) -> list[tuple[int, float]]:
        """Terms that have links and no sense, as an imported network's may, with their log-probabilities."""
        index, activation = self.index, self._activation
        eligible = (index.sense_offsets[1:] == index.sense_offsets[:-1]) & self.allowed
        if self.query.required_pos or not eligible.any():
            return []
        eligible &= ~index.facts["rude"] | self.query.wants_rude
        strength = activation.strength() + sum(self._typed) if self.query.text else self._by_form_alone()
        if not len(terms := best(strength * eligible, BY_NETWORK * self._depth)):
            return []
        fit = sum(grades(index, form)[terms] for form in self.query.remembered) - len(self.query.remembered)
        beliefs = UNDEFINED_SPREAD * (strength[terms] / strength[self.allowed].max() - 1) + TYPED_CLUE * fit
        return list(zip(terms.tolist(), (beliefs - UNDEFINED_HANDICAP).tolist(), strict=True))

    def _from_channels(self, terms: Array | None, pos: str) -> Array:
        """The best of each channel, among these terms and in this part of speech."""
        index, depth = self.index, self._depth
        bm25, strength = self._text.bm25, self._activation.strength()
        closeness = self._closeness
        if terms is not None:
            eligible = terms[index.senses["term"]] & self._has_pos(index.senses, pos)
            documents = np.zeros(len(index.documents), bool)
            documents[index.senses["document"][eligible]] = True
            bm25, strength, closeness = bm25 * documents, strength * terms, closeness * documents
        found = np.concatenate([best(closeness, BY_VECTOR * depth), best(bm25, BY_TEXT * depth)])
        rows = np.concatenate(
            [
                index.document_senses.rows(found)[0],
                self._senses_of(best(strength, BY_NETWORK * depth * (1 + self.reading.is_list))),
            ]
        )
        return rows if terms is None else rows[eligible[rows]]

    @cached_property
    def _votes(self) -> Votes:
        odds = self._closeness * np.float32(25) if self.meaning else self._text.bm25 / np.float32(self._text.ideal / 6)
        voters = best(odds, VOTERS)
        return vote(self.index, voters, odds[voters])

    @cached_property
    def _closeness(self) -> Floats:
        if not self.meaning:
            return np.zeros(len(self.index.documents), np.float32)
        is_everyday = self.index.documents[:, 2] != NONE
        head_starts = 1 + is_everyday * np.float32(EVERYDAY_HEAD_START)  # `best` wants scores above zero
        head_starts[self.index.senses["document"][self._own]] += 2 * EVERYDAY_HEAD_START
        return np.asarray(self.meaning.space.closeness(self.meaning.projected) + head_starts, np.float32)

    def _senses_of(self, terms: Array, most: int = SENSES_OF_A_TERM) -> Array:
        return spans(self.index.sense_offsets, terms, None if self.query.required_pos else most)[0]

    def _permitted(self, rows: Array) -> Array:
        rows = np.unique(rows)
        senses = self.index.senses.take(rows)
        decent = self.query.wants_rude or ~senses["rude"] & ~self._stands_for_a_rude_sense(senses)
        return np.asarray(rows[self.allowed[senses["term"]] & decent & self._has_pos(senses, self.query.required_pos)])

    def _stands_for_a_rude_sense(self, senses: Array) -> Array:
        """`chink` has a harmless sense, but must not be offered under it when the slur fits the query better."""
        fit = (self._closeness if self.meaning else self._text.bm25)[senses["document"]]
        rude = np.flatnonzero(senses["marks"] & RUDE_BITS)
        return np.asarray(((senses["term"][:, None] == senses["term"][rude]) & (fit[:, None] < fit[rude])).any(axis=1))

    def _has_pos(self, senses: Array, pos: str) -> Array:
        if pos == "phrase":
            return np.asarray(self.index.facts["words"][senses["term"]] > 1)
        return np.asarray(senses["pos"] == PARTS_OF_SPEECH.index(pos)) if pos else np.ones(len(senses), bool)

    def _by_form_alone(self) -> Floats:
        facts = self.index.facts
        fit = sum(grades(self.index, form) for form in self.query.remembered + self.query.required)
        is_compound = np.diff(self.index.terms.offsets) > facts["letters"] + 1  # its frequency is that of its parts
        familiarity = facts["zipf"] * np.where(is_compound, 0.4, 1) + 2 * facts["everyday"]
        return np.asarray((12 * fit + familiarity) * (self.allowed & (np.asarray(fit) > 0)), np.float32)

    def _boosts(self, senses: Array) -> Array:
        index, query, terms = self.index, self.query, senses["term"]
        boosts = RUDE_WHEN_ASKED * senses["rude"] + OWN_GLOSSARY * np.isin(self.candidates, self._own)
        for form in query.remembered + query.required:
            # A memory is worth more the fewer words it fits.
            fit = grades(index, form)
            boosts += fit[terms] * min(LARGEST_FORM_BOOST, np.log1p(TRUST_IN_MEMORY / max(1e-6, fit.mean())))
        for clue, fit in zip(query.clues, self._typed, strict=True):
            boosts += TYPED_CLUE * np.maximum(fit[terms], typed.inherited(index, clue, self.candidates))
            if clue.relation == "anto":  # the encoder puts a word's synonyms nearer than its opposites
                boosts -= TYPED_CLUE * typed.linked(index, clue._replace(relation="syn"))[terms]
        if query.likely_pos:
            boosts += PART_OF_SPEECH * self._has_pos(senses, query.likely_pos)
        return np.asarray(boosts + REGISTER * self._in_register(senses))

    def _in_register(self, senses: Array) -> Array:
        def marked(*marks: str) -> Array:
            return np.asarray(senses["marks"] & sum(1 << MARKS.index(mark) for mark in marks) > 0, np.float32)

        facts = self.index.facts.take(senses["term"])
        rarity = np.clip(4 - facts["zipf"], -1, 1) * (facts["words"] == 1)
        match self.query.register:
            case "fancier" | "technical":
                return np.asarray(rarity + marked("formal", "literary", "technical") / 2 - marked("informal", "slang"))
            case "plainer":
                return np.asarray(-rarity)
            case "informal":
                return marked("informal", "slang", "humorous")
            case mark:
                return marked(*filter(None, [mark]))


def meaning_of(view: View, text: str) -> Meaning | None:
    if not text or not (encoding := view.encoding()):
        return None
    encoder, space = encoding
    return Meaning(space, *_vectors(view.index, encoder, text))


@partial(per_index, most=8)  # an editor asks why of each word that it shows
def _vectors(_: Index, encoder: Encoder, text: str) -> tuple[Floats, Floats, Floats]:
    (vector,) = encoder.encode([text])
    return reduced(vector), *ranker.project(vector)
