"""From a few seed phrases to many tagged uses of a word (Mihalcea 2002)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from motjuste.network.index import Index
from motjuste.senses.corpus.examples import BOOTSTRAPPED, NEARBY, SEED, Example, gather
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import Texts, any_of, quoted

ROUNDS, REACH = 3, 3
COMMONEST = 5.5  # in Zipf points: a commoner word goes with any sense
FEWEST = 2  # tagged uses that make a phrase a seed


def every_example(texts: Texts, senses: Sequence[Described], most: int) -> list[list[Example]]:
    """For each sense: uses of the word itself, bootstrapped from the dictionary's seeds, then those gathered."""
    both = bootstrap(texts, senses, dictionary_seeds(senses), most), gather(texts, senses, most)
    return [
        list({e.sentence: e for e in (*tagged, *gathered)}.values()) for tagged, gathered in zip(*both, strict=True)
    ]


def dictionary_seeds(senses: Sequence[Described]) -> list[list[str]]:
    """For each sense, phrases that hold the word: compounds that are kinds of it, and pairs from its examples."""
    return unshared([list(_seeds(sense)) for sense in senses])


def bootstrap(
    texts: Texts, senses: Sequence[Described], seeds: Sequence[Sequence[str]], most: int
) -> list[list[Example]]:
    """For each sense, up to `most` uses of the word.

    A use that holds a seed has its sense, and so has a use a few sentences away: a writer keeps to one sense. The
    phrases that those stand in are the next round's seeds.
    """
    index, word = senses[0].index, senses[0].word
    uses = set(texts.places(quoted(word)) if any(seeds) else ())
    found: list[list[Example]] = [[] for _ in senses]
    for way in (SEED, *[BOOTSTRAPPED] * (ROUNDS - 1)):
        held = _claimed([texts.places(any_of(map(quoted, own))) for own in seeds], uses)
        near = _claimed([[place + step for place in own for step in range(-REACH, REACH + 1)] for own in held], uses)
        if not any(held):
            break
        for own, *both in zip(found, held, near, strict=True):
            for places, how in zip(both, (way, NEARBY), strict=True):
                own += (Example(use, word, how) for use in texts.at(places, most - len(own)))
        phrases = [Counter(p for each in own for p in _phrases(each.sentence.lemmas, word, index)) for own in found]
        kept = unshared(list(map(list, phrases)))
        seeds = [[each for each in own if seen[each] >= FEWEST] for own, seen in zip(kept, phrases, strict=True)]
    return found


def _claimed(claims: list[list[int]], uses: set[int]) -> list[list[int]]:
    """For each sense, the uses that it alone claims. All that are claimed leave `uses`."""
    granted = unshared([[place for place in own if place in uses] for own in claims])
    uses.difference_update(*claims)
    return granted


def _seeds(sense: Described) -> Iterator[str]:
    yield from (phrase for phrase in sense.relatives(["syn", "hypo"], 1) if f" {sense.word} " in f" {phrase} ")
    for example in sense.sense.examples:
        yield from _phrases(lemmas_of(sense.index).phrase(example), sense.word, sense.index)


def _phrases(sentence: str, word: str, index: Index) -> Iterator[str]:
    """The word with the content word beside it, on each side. A set phrase has senses of its own, and is left out."""
    before, found, after = f" {sentence} ".partition(f" {word} ")
    for side, step in ((before.split()[::-1][:2], -1), (after.split()[:2], 1)) if found else ():
        for other in lemmas_of(index).content(side)[:1]:
            phrase, term = " ".join([word, *side[: side.index(other) + 1]][::step]), index.terms.find(other)
            if (term is None or index.facts["zipf"][term] < COMMONEST) and index.terms.find(phrase) is None:
                yield phrase
