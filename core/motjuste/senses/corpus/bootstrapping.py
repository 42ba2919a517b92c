"""From a few seed phrases to many tagged uses of a word (Yarowsky 1995; Mihalcea 2002)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from motjuste.senses.corpus.examples import BOOTSTRAPPED, SEED, Example, gather
from motjuste.senses.corpus.lemmas import Lemmas, lemmas_of
from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import Sentence, Texts, quoted

ROUNDS, REACH = 3, 5
FEWEST_FOR_A_RULE, TAGGED_SHARE = 2, 0.4


def every_example(texts: Texts, senses: Sequence[Described], most: int) -> list[list[Example]]:
    """For each sense: uses of the word itself, bootstrapped from the dictionary's seeds, then those gathered."""
    both = bootstrap(texts, senses, dictionary_seeds(senses), 2 * most), gather(texts, senses, most)
    return [
        list({e.sentence: e for e in (*tagged, *gathered)}.values()) for tagged, gathered in zip(*both, strict=True)
    ]


def dictionary_seeds(senses: Sequence[Described]) -> list[list[str]]:
    """For each sense, phrases that hold the word: compounds that are kinds of it, and pairs from its examples."""
    return unshared([list(_seeds(sense)) for sense in senses])


def bootstrap(
    texts: Texts, senses: Sequence[Described], seeds: Sequence[Sequence[str]], most: int
) -> list[list[Example]]:
    """Tags those of `most` uses of the word that hold a seed. Words that keep to one sense then become seeds too."""
    lemmas, word = lemmas_of(senses[0].index), senses[0].word
    uses = texts.find(quoted(word), most) if any(seeds) else []
    tags: dict[Sentence, tuple[int, str]] = {}
    for use in uses:
        padded = f" {use.lemmas} "
        if len(places := [place for place, own in enumerate(seeds) if any(f" {s} " in padded for s in own)]) == 1:
            tags[use] = places[0], SEED
    nearby = {use: _nearby(use, word, lemmas) for use in uses} if tags else {}
    totals = Counter(cue for cues in nearby.values() for cue in cues)
    for _ in range(ROUNDS):
        votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for use, (place, _) in tags.items():
            for cue in nearby[use]:
                votes[cue][place] += 1
        # A word that is mostly seen in untagged uses may belong to a sense that has no seed.
        rules = {
            cue: next(iter(each))
            for cue, each in votes.items()
            if len(each) == 1 and each.total() >= max(FEWEST_FOR_A_RULE, TAGGED_SHARE * totals[cue])
        }
        verdicts = ((use, {rules[cue] for cue in cues if cue in rules}) for use, cues in nearby.items())
        tags |= {use: (own.pop(), BOOTSTRAPPED) for use, own in verdicts if len(own) == 1 and use not in tags}
    return [
        [Example(use, word, way) for use, (own, way) in tags.items() if own == place] for place in range(len(seeds))
    ]


def _nearby(use: Sentence, word: str, lemmas: Lemmas) -> list[str]:
    before, _, after = f" {use.lemmas} ".partition(f" {word} ")
    return lemmas.content([*before.split()[-REACH:], *after.split()[:REACH]])


def _seeds(sense: Described) -> Iterator[str]:
    lemmas, padded = lemmas_of(sense.index), f" {sense.word} "
    yield from (phrase for phrase in sense.relatives(["syn", "hypo"], 1) if padded in f" {phrase} ")
    for example in sense.sense.examples:
        before, found, after = f" {lemmas.phrase(example)} ".partition(padded)
        left, right = before.split()[::-1][:2], after.split()[:2]
        for side, step in ((left, -1), (right, 1)) if found else ():
            if content := lemmas.content(side):
                yield " ".join([sense.word, *side[: side.index(content[0]) + 1]][::step])
