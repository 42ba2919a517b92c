"""What the chooser takes besides its fitted model, and the evidence of taught links."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.senses.context import Context

TAUGHT_LINK, MOST_TAUGHT = 4.0, 8.0  # log-odds


class Support(NamedTuple):
    """What speaks for one sense."""

    odds: float = 0.0  # log-odds to add
    words: tuple[str, ...] = ()  # those of the context that decided, best first


# Given a word in its sentence and the senses that it may have, gives a Support for each.
Evidence = Callable[[View, Context, Sequence[Sense]], Sequence[Support]]


def taught_links(view: View, context: Context, senses: Sequence[Sense]) -> list[Support]:
    """Links that were taught for one sense of the word, and that end in the sentence."""
    index = view.index
    links = [link for link in view.taught({sense.word for sense in senses}) if link.start_sense]
    said = {
        name: word
        for word in (context.neighbours(index.language) if links else ())
        for name in (word, *(index.terms[term] for term in index.readings(word)))
    }
    supports = []
    for sense in senses:
        own = [link for link in links if link.start_sense in (sense.key, sense.alias) and link.end in said]
        odds = TAUGHT_LINK * sum(max(-1, min(1, link.weight)) for link in own)
        supports.append(Support(min(odds, MOST_TAUGHT), tuple(said[link.end] for link in own if link.weight > 0)))
    return supports
