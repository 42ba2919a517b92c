"""Tries the methods that need no labels on a tagged corpus with its tags hidden, then checks them against the tags."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from motjuste.network.view import View
from motjuste.progress import Progress
from motjuste.senses.corpus.bootstrapping import bootstrap, dictionary_seeds
from motjuste.senses.corpus.examples import GLOSS, Example, gather
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.pairs import JOINTS, weigh_pair
from motjuste.senses.corpus.relatives import Described, described
from motjuste.senses.corpus.texts import Texts
from motjuste.senses.evaluation import Item
from motjuste.senses.locating import candidates

FEWEST_USES, MOST_EXAMPLES, LONGEST_GAP = 10, 1_000, 2
_PAIRS = {("verb", "noun"), ("adj", "noun"), ("adv", "verb")}

Tally = dict[str, Counter[str]]  # for each method: how many it found, how many tags can judge, how many are right


def examples(view: View, items: Sequence[Item], most_words: int, progress: Progress) -> Tally:
    """For ambiguous words drawn at random. An example is judged by the tag on the phrase that it was found by."""
    lemmas, by_text = lemmas_of(view.index), defaultdict[str, list[Item]](list)
    for item in items:
        by_text[item.context.text].append(item)
    uses = Counter((item.context.lemma, item.context.pos) for item in items)
    words = {(item.context.lemma, item.context.pos): item for item in items}
    frequent = [item for word, item in words.items() if uses[word] >= FEWEST_USES and len(_senses(view, item)) > 1]
    chosen, tally = Random(0).sample(frequent, min(most_words, len(frequent))), defaultdict[str, Counter[str]](Counter)
    with TemporaryDirectory() as folder, Texts.open(Path(folder, "hidden.sqlite")) as texts:
        texts.add(Path(folder), "", by_text, lemmas)
        for done, item in enumerate(chosen):
            progress.step("Gathering examples", done / len(chosen))
            senses = _senses(view, item)
            gathered = gather(texts, senses, MOST_EXAMPLES)
            tagged = bootstrap(texts, senses, dictionary_seeds(senses), MOST_EXAMPLES)
            for total, found in (("all gathered", gathered), ("seeds and bootstrapped", tagged)):
                for sense, example in ((s, e) for s, own in zip(senses, found, strict=True) for e in own):
                    verdicts = _judged(view, example, sense, senses[0], by_text[example.sentence.text])
                    for name in (example.way, total):
                        tally[name].update(verdicts)
    progress.step("Gathering examples", 1)
    return dict(sorted(tally.items()))


def word_pairs(view: View, items: Sequence[Item], texts: Texts, most: int, progress: Progress) -> Tally:
    """For tagged words that stand together, drawn at random. A word is judged if any count is above zero."""
    cases = list(_pairs(view, items))
    cases, tally = Random(0).sample(cases, min(most, len(cases))), defaultdict[str, Counter[str]](Counter)
    for done, (item, other, is_first) in enumerate(cases):
        progress.step("Counting pairs", done / len(cases))
        senses, word = _senses(view, item), lemmas_of(view.index).phrase(other.context.word)
        for joint in JOINTS:
            weighed = weigh_pair(texts, senses, word, joint, is_first)
            for by in ("sentences", "score"):
                (own := tally[f"pairs, {joint}, by {by}"]).update(found=1)
                if any(each.sentences for each in weighed):
                    best = max(weighed, key=attrgetter(by)).sense
                    own.update(judged=1, right=best.sense.key in item.keys, first=senses[0].sense.key in item.keys)
    progress.step("Counting pairs", 1)
    return tally


def _senses(view: View, item: Item) -> list[Described]:
    senses = described(view.index, candidates(view.index, item.context))
    return sorted((each for each in senses if each.sense.wordnet_key), key=lambda each: each.sense.number)


def _judged(view: View, example: Example, sense: Described, first: Described, tags: Sequence[Item]) -> dict[str, int]:
    index, lemmas = view.index, lemmas_of(view.index)
    anchors = [tag for tag in tags if example.phrase == lemmas.phrase(tag.context.word)]
    # A tag on a longer phrase, or on a word in another part of speech, counts against the example.
    anchors = anchors or [tag for tag in tags if f" {example.phrase} " in f" {lemmas.phrase(tag.context.word)} "]
    rows = [index.sense_named(key.partition("%")[0].replace("_", " "), key) for tag in anchors for key in tag.keys]
    if example.way == GLOSS or not (known := [row for row in rows if row is not None]):  # no tag covers a gloss
        return {"found": 1}

    def is_right(wanted: Described) -> bool:
        concepts = index.senses["concept"][[wanted.row, *(kind for _, kind in wanted.ends("hypo") if kind >= 0)]]
        return any(index.senses["concept"][row] in concepts for row in known)

    return {"found": 1, "judged": 1, "right": is_right(sense), "first": is_right(first)}


def _pairs(view: View, items: Sequence[Item]) -> Iterator[tuple[Item, Item, bool]]:
    for one, two in pairwise(items):
        first, second = one.context, two.context
        gap = first.text[first.end : second.start].split()
        is_close = first.text == second.text and len(gap) <= LONGEST_GAP * (first.pos == "verb")
        if is_close and (first.pos, second.pos) in _PAIRS and all(map(str.isalpha, gap)):
            both = (one, two, True), (two, one, False)
            yield from (case for case in both if len(candidates(view.index, case[0].context)) > 1)
