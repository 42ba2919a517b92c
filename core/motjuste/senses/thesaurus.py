"""Synonyms, opposites, and broader and narrower words for a word in its sentence, inflected to fit."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.layout import NONE
from motjuste.network.records import Sense
from motjuste.network.relations import RELATIONS
from motjuste.network.view import View
from motjuste.senses.chooser import Choice, weigh
from motjuste.senses.context import Context
from motjuste.senses.features import Case
from motjuste.senses.substitutes import SYNONYMOUS, Substitutes
from motjuste.senses.weights import weighted, weights
from motjuste.text.fitting import cased_like
from motjuste.text.grammar import tag_among
from motjuste.text.morphology import inflect, tags_of
from motjuste.text.words import spelling_family, term_key

KINDS = {"syn": SYNONYMOUS, "anto": ("opposite",), "isa": ("broader",), "hypo": ("narrower",)}
LEAST_STRENGTH, LEAST_LIKENESS = 0.12, 0.55
MANY, GROUPS, IN_A_GROUP = 60, 8, 10


class Alternative(NamedTuple):
    word: str  # as it would stand in the sentence
    lemma: str
    sense: Sense | None = None  # its own nearest sense

    @property
    def meaning(self) -> str:
        return self.sense.gloss if self.sense else ""

    @property
    def register(self) -> str:
        return ", ".join(self.sense.marks) if self.sense else ""


class Group(NamedTuple):
    sense: Sense  # of the word that was asked about
    words: list[Alternative]


class Thesaurus:
    """Reads the sentence once, and answers from it. Every list is best first."""

    def __init__(self, view: View, context: Context) -> None:
        self._view, self._case = view, Case(view, context)
        self.choices = weigh(self._case)

    def substitutes(self, limit: int = 10) -> list[Alternative]:
        """What would best stand in for the word. Where it has few synonyms, broader and nearby words follow."""
        return self._listed("syn", limit, lambda found: found.way("opposite") < LEAST_STRENGTH)

    def related(self, relation: str, limit: int = 10, seen: Iterable[str] = ()) -> list[Alternative]:
        """Only the words that have one relation to the likeliest sense: syn, anto, isa or hypo."""

        def is_related(found: Substitutes) -> Array:
            strength = np.max(
                [found.way(way, likeliest_only=True) for way in KINDS[relation] if way != "lists it"], axis=0
            )
            is_close = (found.way("lists it") > 0) & (found.likeness > LEAST_LIKENESS) & (relation == "syn")
            return np.asarray((strength > LEAST_STRENGTH) | is_close)

        return self._listed(relation, limit, is_related, seen)

    def by_relation(self, limits: Mapping[str, int]) -> dict[str, list[Alternative]]:
        """The words for each of these relations. One that has two is listed under the first."""
        found: dict[str, list[Alternative]] = {}
        for relation, limit in limits.items():
            found[relation] = self.related(relation, limit, [each.lemma for each in chain(*found.values())])
        return found

    def groups(self) -> list[Group]:
        """A wide list, by sense. The likeliest sense's group is long enough to make `MANY` in all, if it can."""
        seen: set[str] = set()

        def fresh(choice: Choice, breadth: int) -> Iterator[Alternative]:
            found = Substitutes(self._case, [choice], breadth)
            order = self._order(found)
            return self._fitted(self._named(found, order[found.way("opposite")[order] == 0]), choice.sense, seen)

        if not self.choices:
            return []
        decent = [choice for choice in self.choices[1:] if not choice.sense.is_rude][: GROUPS - 1]
        likeliest = fresh(self.choices[0], 6)
        groups = [Group(self.choices[0].sense, list(islice(likeliest, 2 * IN_A_GROUP)))]
        groups += [Group(choice.sense, list(islice(fresh(choice, 1), IN_A_GROUP))) for choice in decent]
        groups[0].words.extend(islice(likeliest, max(0, MANY - sum(len(group.words) for group in groups))))
        return [group for group in groups if group.words]

    @cached_property
    def _found(self) -> Substitutes:
        return Substitutes(self._case, self.choices)

    @cached_property
    def _best_first(self) -> Array:
        return self._order(self._found)

    def _order(self, found: Substitutes) -> Array:
        return np.argsort(-weighted(found.features(), weights("synonyms", bool(self._case.setting))), kind="stable")

    def _listed(
        self, relation: str, limit: int, keep: Callable[[Substitutes], Array], seen: Iterable[str] = ()
    ) -> list[Alternative]:
        sense = self.choices[0].sense if self.choices else None
        taught = self._taught(relation, sense)
        named = [(word, next(iter(self._view.senses(word)), None)) for word, weight in taught.items() if weight > 0]
        barred = set(map(spelling_family, [*seen, *(word for word, weight in taught.items() if weight < 0)]))
        built = self._named(self._found, self._best_first[keep(self._found)[self._best_first]]) if sense else ()
        return list(islice(self._fitted(chain(named, built), sense, barred), limit))

    def _taught(self, relation: str, sense: Sense | None) -> dict[str, float]:
        """The weight of each word that was taught as so related. A word with no sense has only its links."""
        word = term_key(sense.word if sense else self._case.context.word)
        keys = ("", sense.key, sense.alias) if sense else ("",)
        found = {}
        links = self._view.taught([word]) + ([] if sense else self._view.links(word))
        for link in sorted(links, key=lambda link: -link.weight):
            if link.start == word and link.relation == relation and link.start_sense in keys:
                found[link.end] = link.weight
            elif link.end == word and link.relation == RELATIONS[relation].inverse:
                found[link.start] = link.weight
        return found

    def _named(self, found: Substitutes, places: Array) -> Iterator[tuple[str, Sense | None]]:
        index = self._view.index
        for term, row in zip(found.terms[places].tolist(), found.rows[places].tolist(), strict=True):
            sense = None if row == NONE else index.sense(row)
            yield self._view.respelled(sense.word) if sense else index.spellings[term], sense

    def _fitted(
        self, words: Iterable[tuple[str, Sense | None]], own: Sense | None, seen: set[str]
    ) -> Iterator[Alternative]:
        """Leaves out the spellings in `seen`, and adds to it."""
        context, is_english = self._case.context, self._view.index.language == "en"
        lemma, pos = (own.word, own.pos) if own else (context.word, "")
        tag = tag_among(tags_of(context.word, lemma, pos), context.before) if is_english else ""
        seen |= {spelling_family(lemma), spelling_family(context.word)}
        for word, sense in words:
            form = inflect(word, pos, tag)
            if seen.isdisjoint(families := {spelling_family(word), spelling_family(form)}):
                seen |= families
                yield Alternative(form if context.word == lemma else cased_like(form, context.word), word, sense)
