"""Scores synonyms against those that people gave, in the format of SemEval-2007's lexical substitution task."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.locating import candidates
from motjuste.senses.thesaurus import Thesaurus
from motjuste.text.words import spelling_family

Suggester = Callable[[View, Context], list[str]]
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "j": "adj", "r": "adv"}


class Item(NamedTuple):
    context: Context
    given: frozenset[str]  # as spelling families, since the task's own scorer forgives hyphens and US spelling


class Score(NamedTuple):
    items: int
    first: float  # the share whose first synonym is one that people gave
    within_ten: float


def read_items(sentences: Path, gold: Path) -> list[Item]:
    """Sentences are `lemma.pos`, id, token number and text, parted by tabs; answers are `lemma.pos id :: word 3;`."""
    answers = {}
    for line in _lines(gold):
        name, _, listed = line.partition(" :: ")
        answers[name.strip()] = frozenset(map(spelling_family, re.findall(r"([^;]+) \d+(?:;|$)", listed))) - {"pn"}
    items = []
    for number, line in enumerate(_lines(sentences), 1):
        if not (match := re.fullmatch(r"(([^\t]+?)\.(?:\w\.)?([nvajrNVAJR]))\t(\S+)\t(\d+)\t(.+)", line)):
            raise MotjusteError(f"Line {number} of {sentences} is not `lemma.pos`, id, token number and text.")
        name, lemma, pos, identifier, place, text = match.groups()
        spans = [token.span() for token in re.finditer(r"\S+", text)]
        if (given := answers.get(f"{name} {identifier}")) and int(place) < len(spans):
            items.append(Item(Context(text, *spans[int(place)], lemma, _PARTS[pos.lower()]), given))
    if not items:
        raise MotjusteError(f"{gold} answers none of the sentences in {sentences}.")
    return items


def in_context(view: View, context: Context) -> list[str]:
    return [alternative.lemma for alternative in Thesaurus(view, context).substitutes()]


def by_first_senses(view: View, context: Context) -> list[str]:
    """The baseline: WordNet's synonyms, sense by sense and commonest word first, whatever the sentence."""
    index = view.index
    own = index.senses[[row for row in candidates(index, context) if index.sense(row).wordnet_key]]
    fellows = (
        index.senses["term"][index.concept_senses.row(concept)] for concept in own["concept"][own["number"].argsort()]
    )
    terms = (term for each in fellows for term in sorted(each.tolist(), key=lambda term: -index.facts["zipf"][term]))
    return [index.terms[term] for term in dict.fromkeys(terms) if term not in own["term"]]


def evaluate(view: View, items: Sequence[Item], suggest: Suggester) -> Score:
    hits = [[spelling_family(word) in item.given for word in suggest(view, item.context)[:10]] for item in items]
    return Score(len(items), sum(any(each[:1]) for each in hits) / len(items), sum(map(any, hits)) / len(items))


def _lines(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="utf-8-sig", errors="replace").split("\n") if line.strip()]
