"""What /word, /define, /synonyms and /map show. None of it is stored, and none of it is offensive."""

from textwrap import shorten

from motjuste.community.claims import Claim, in_words, is_offensive
from motjuste.errors import MotjusteError
from motjuste.finding.finder import find
from motjuste.games.dealer import known_word
from motjuste.games.screens import Screen, listed, strong
from motjuste.network.records import merged
from motjuste.network.view import View
from motjuste.pictures.map import draw_map
from motjuste.senses.chooser import choose
from motjuste.senses.locating import locate
from motjuste.senses.thesaurus import Thesaurus
from motjuste.text.words import term_key

MOST_WORDS, MOST_SENSES, LONGEST_GLOSS = 10, 10, 200
HEADINGS = {"syn": "Synonyms", "anto": "Opposites", "isa": "Broader", "hypo": "Narrower"}


def words(view: View, query: str) -> Screen:
    found = find(view, query, 2 * MOST_WORDS)
    decent = [each for each in found if _is_decent(view, each.word) and not (each.sense and each.sense.is_rude)]
    lines = [f"{strong(each.word)} {_described(each.pos, each.gloss)}" for each in decent[:MOST_WORDS]]
    return Screen("Is it one of these?", lines) if lines else Screen("No word fits", ["Try other clues."])


def definitions(view: View, text: str, sentence: str) -> Screen:
    """With a sentence, the sense that it uses comes first. A word with no sense has its links."""
    word = known_word(view, text)
    senses = [choice.sense for choice in choose(view, locate(view, text, sentence))] if sentence else view.senses(word)
    decent = [sense for sense in senses if not sense.is_rude][:MOST_SENSES]
    lines = [f"{number}. {_described(sense.pos, sense.gloss)}" for number, sense in enumerate(decent, 1)]
    if not lines:
        links = (link for link in merged(view.links(word)) if link.weight > 0 and _is_decent(view, link.end))
        lines = [in_words(Claim(*link[:3]) for link in links)]
    return Screen(word, lines if any(lines) else ["I have no definition of it yet."])


def synonyms(view: View, text: str, sentence: str) -> Screen:
    word = known_word(view, text)
    thesaurus = Thesaurus(view, locate(view, text, sentence or text))
    senses = [choice.sense for choice in thesaurus.choices[:1]]
    if any(sense.is_rude for sense in senses):
        raise MotjusteError("That sense of the word is not shown here.")
    lines = [_described(sense.pos, sense.gloss) for sense in senses]
    for relation, heading in HEADINGS.items():
        found = thesaurus.related(relation, MOST_WORDS)
        if relation == "syn" and not found:
            heading, found = "Nearby", thesaurus.substitutes(MOST_WORDS)
        if decent := [each.word for each in found if _is_decent(view, each.lemma)]:
            lines.append(f"{strong(heading)}: {listed(decent)}")
    return Screen(word, lines or ["I know no synonym of it yet. /teach adds one."])


def map_of(view: View, text: str) -> Screen:
    word = known_word(view, text)
    return Screen(word, file=("map.png", draw_map(view, word)))


def _is_decent(view: View, word: str) -> bool:
    return not is_offensive(view, term_key(word))


def _described(pos: str, gloss: str) -> str:
    return f"({pos}) " * bool(pos) + shorten(gloss, LONGEST_GLOSS, placeholder="...")
