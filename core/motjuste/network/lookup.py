"""From a word as someone typed it to the name that the network has for it."""

from motjuste.errors import MotjusteError
from motjuste.network.view import View
from motjuste.text.words import term_key


def known_word(view: View, word: str) -> str:
    """The word, or the one that it is an inflection of. Raises MotjusteError, with near spellings, if neither."""
    if view.knows(word):
        return term_key(word)
    if readings := view.index.readings(word):
        return view.index.terms[readings[0]]
    near = ", ".join(view.suggestions(word))
    raise MotjusteError(f"The network has no word {word[:60]!r}." + (near and f" Did you mean: {near}?"))
