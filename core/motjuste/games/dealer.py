"""Choosing words to play: ones that people know, where the network is thin."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from motjuste.community.claims import filed, is_offensive, public_term
from motjuste.errors import MotjusteError
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.view import View
from motjuste.text.words import stop_words, term_key


class Level(NamedTuple):
    rarest: float  # Zipf frequencies
    commonest: float
    is_concrete: bool = False


LEVELS = {"easy": Level(3.7, 5.3, True), "medium": Level(3.7, 5.3), "hard": Level(2.8, 3.7)}
KNOWN = Level(3.4, 5.3)
CONCRETE = re.compile("%1:(05|06|08|13|17|20):")  # WordNet's animals, artifacts, body parts, foods, objects, plants
DRAWN, FEWEST_LINKS, FEWEST_WORDS = 4, 4, 200
MOST_DECKS, LARGEST_DECK = 25, 500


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


def part_of_speech(view: View, word: str) -> str:
    return next((sense.pos for sense in view.senses(word)), "noun")


def deck(view: View, name: str) -> list[str]:
    decks = dict(view.store.rows("SELECT name, words FROM decks WHERE server = ?", (view.viewer.server,)))
    if term_key(name) not in decks:
        raise MotjusteError(f"There is no such deck. The decks are {', '.join([*LEVELS, *decks])}.")
    return list(json.loads(decks[term_key(name)]))


def save_deck(view: View, name: str, text: str) -> tuple[int, int]:
    """Keep a word list for the viewer's server; an empty one is deleted. Counts the words kept and left out."""
    name, server, store = public_term(view, name), view.viewer.server, view.store
    entries = list(dict.fromkeys(split_answers(text)))
    words = list(dict.fromkeys(_playable(view, entries)))
    if name in LEVELS:
        raise MotjusteError(f"{name} is a built-in deck. Choose another name.")
    if len(words) > LARGEST_DECK or (entries and not words):
        raise MotjusteError(f"A deck needs from 1 to {LARGEST_DECK} playable words. This has {len(words):,}.")
    with store.transaction():
        store.rows("DELETE FROM decks WHERE server = ? AND name = ?", (server, name))
        if store.rows("SELECT count(*) FROM decks WHERE server = ?", (server,))[0][0] >= MOST_DECKS:
            raise MotjusteError(f"A server may have {MOST_DECKS} decks. Delete one first.")
        if words:
            store.rows("INSERT INTO decks VALUES (?, ?, ?)", (server, name, json.dumps(words)))
    return len(words), len(entries) - len(words)


def split_answers(text: str) -> list[str]:
    return [key for part in re.split(r"[,;\t\r\n]", text) if (key := term_key(part))]


def _playable(view: View, entries: Iterable[str]) -> Iterable[str]:
    for entry in entries:
        try:
            yield public_term(view, entry)
        except MotjusteError:
            continue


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
    # A word that few others call to mind may owe its frequency to a name.
    everyday = np.flatnonzero(fit & facts["everyday"] & (np.diff(index.backward.offsets) >= 3 * level.rarest))
    first = senses.take(index.sense_offsets[everyday])
    everyday = everyday[(first["pos"] < PARTS_OF_SPEECH.index("verb" if level.is_concrete else "adv")) & ~first["name"]]
    if level.is_concrete:
        everyday = everyday[[_is_concrete(index, term) for term in everyday.tolist()]]
    terms = everyday if len(everyday) >= FEWEST_WORDS else np.flatnonzero(fit)
    words = (index.terms[term] for term in terms.tolist())
    return [word for word in words if word.isalpha() and word not in stop_words(index.language)]


def _is_concrete(index: Index, term: int) -> bool:
    keys = map(index.sense_key, index.senses_of(term))
    return bool(CONCRETE.search(next((key for key in keys if "%" in key), "")))
