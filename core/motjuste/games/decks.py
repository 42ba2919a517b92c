"""The word lists that a server's moderators keep for parties."""

import json
from contextlib import suppress

from motjuste.community.claims import public_term
from motjuste.errors import MotjusteError
from motjuste.games.dealer import LEVELS
from motjuste.games.screens import counted, split_answers
from motjuste.network.view import View
from motjuste.text.words import term_key

MOST_DECKS, LARGEST = 25, 500


def words_of(view: View, name: str) -> list[str]:
    decks = dict(view.store.rows("SELECT name, words FROM decks WHERE server = ?", (view.viewer.server,)))
    if term_key(name) not in decks:
        raise MotjusteError(f"There is no such deck. The decks are {', '.join([*LEVELS, *decks])}.")
    return list(json.loads(decks[term_key(name)]))


def save(view: View, name: str, text: str) -> str:
    """Keep a list for the viewer's server, or delete one if `text` is empty. Says what was done."""
    name, server, store = public_term(view, name), view.viewer.server, view.store
    entries, playable = list(dict.fromkeys(map(term_key, split_answers(text)))), []
    for entry in entries:
        with suppress(MotjusteError):
            playable.append(public_term(view, entry))
    words = list(dict.fromkeys(playable))
    if name in LEVELS:
        raise MotjusteError(f"{name} is a built-in deck. Choose another name.")
    if len(words) > LARGEST or (entries and not words):
        raise MotjusteError(f"A deck needs from 1 to {LARGEST} playable words. This has {len(words):,}.")
    with store.transaction():
        existed = store.rows("DELETE FROM decks WHERE server = ? AND name = ? RETURNING 1", (server, name))
        if not words:
            if not existed:
                raise MotjusteError("No word was given, and there is no deck of that name to delete.")
            return f"Deleted the deck {name}."
        if store.rows("SELECT count(*) FROM decks WHERE server = ?", (server,))[0][0] >= MOST_DECKS:
            raise MotjusteError(f"A server may have {MOST_DECKS} decks. Delete one first.")
        store.rows("INSERT INTO decks VALUES (?, ?, ?)", (server, name, json.dumps(words)))
    left_out = len(entries) - len(playable)
    return f"Kept {counted(len(words), 'word')}{f', and left out {left_out} that cannot be played' * bool(left_out)}."
