"""Choosing words to play: ones that people know, where the network is thin."""

import hashlib
import re
from collections.abc import Collection
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from motjuste.community.claims import filed, is_offensive, public_term, unsuitable
from motjuste.errors import MotjusteError
from motjuste.network.arrays import Array
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.memo import per_index
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View
from motjuste.sources.english import LEXICON
from motjuste.text.words import stop_words


class Level(NamedTuple):
    rarest: float  # Zipf frequencies
    commonest: float
    cues: int  # how many of the lexicon's words must bring it to mind: a word with few may owe its frequency to a name
    is_concrete: bool = False


LEVELS = {"easy": Level(3.4, 5.3, 13, True), "medium": Level(3.7, 5.3, 10), "hard": Level(2.8, 3.7, 5)}
KNOWN = Level(3.4, 5.3, 10)
CONCRETE = re.compile("%1:(05|06|08|13|17|20):")  # WordNet's animals, artifacts, body parts, foods, objects, plants
NUMBER = "%1:23:"  # WordNet's quantities
DRAWN, FEWEST_LINKS, FEWEST_WORDS = 4, 4, 200


def deal(view: View, random: Random, level: str = "", avoid: Collection[str] = ()) -> str:
    """The least linked of a few words drawn at random."""
    pool = _pool(view.index, LEVELS.get(level, KNOWN))
    shuffled = sorted(random.sample(pool, min(len(pool), 20 * DRAWN)), key=avoid.__contains__)
    if not (drawn := list(islice((word for word in shuffled if not is_offensive(view, word)), DRAWN))):
        raise MotjusteError("This network has too few familiar words to deal one.")
    fresh = [word for word in drawn if word not in avoid] or drawn
    return min(fresh, key=lambda word: len(view.neighbours(word)) + len(view.neighbours(word, incoming=True)))


def daily(view: View, day: int) -> str:
    """The same on every machine. A word added to the network seldom changes it."""
    pool = sorted(_pool(view.index, LEVELS["easy"]), key=lambda word: hashlib.sha256(f"{day} {word}".encode()).digest())
    if word := next((word for word in pool if not is_offensive(view, word)), ""):
        return word
    raise MotjusteError("This network has too few familiar words for a daily one.")


def known_word(view: View, text: str) -> str:
    """A word that a player chose, as it is filed."""
    word = public_term(view, text)
    if not view.knows(word) and not view.knows(word := filed(view, word)):
        near = [other for other in view.suggestions(word) if not is_offensive(view, other)]
        raise MotjusteError(f"I don't know '{word}'." + (f" Did you mean: {', '.join(near)}?" if near else ""))
    return word


@per_index
def _pool(index: Index, level: Level) -> list[str]:
    """Everyday nouns, verbs and adjectives; in a network without the lexicon, any familiar word that has links."""
    facts, senses = index.facts, index.senses
    links = np.diff(index.forward.offsets) + np.diff(index.backward.offsets)
    fit = (
        (facts["zipf"] >= level.rarest)
        & (facts["zipf"] < level.commonest)
        & (facts["words"] == 1)
        & (facts["letters"] > 2)
    )
    fit &= (links >= FEWEST_LINKS) & ~facts["rude"] & ~facts["inflected"]
    fit[senses["term"][senses["rude"]]] = False
    everyday = np.flatnonzero(fit & facts["everyday"] & (_cues(index) >= level.cues))
    first = senses.take(index.sense_offsets[everyday])
    everyday = everyday[(first["pos"] < PARTS_OF_SPEECH.index("verb" if level.is_concrete else "adv")) & ~first["name"]]
    keys = {term: _first_wordnet_key(index, term) for term in everyday.tolist()}
    suited = [term for term, key in keys.items() if (CONCRETE.search(key) if level.is_concrete else NUMBER not in key)]
    terms = suited if len(suited) >= FEWEST_WORDS else np.flatnonzero(fit).tolist()
    unwanted = stop_words(index.language) | unsuitable()["grim"]
    return [word for word in map(index.terms.__getitem__, terms) if word.isalpha() and word not in unwanted]


@per_index
def _cues(index: Index) -> Array:
    links, lexicon = index.links.values, index.sources.index(LEXICON) if LEXICON in index.sources else NONE
    is_cue = (links["source"] == lexicon) & (links["relation"] == index.relation_id(ASSOCIATION))
    return np.bincount(links["end"][is_cue], minlength=len(index.terms))


def _first_wordnet_key(index: Index, term: int) -> str:
    return next((key for key in map(index.sense_key, index.senses_of(term)) if "%" in key), "")
