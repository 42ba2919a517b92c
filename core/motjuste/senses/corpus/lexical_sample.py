"""Senseval-2's English lexical sample, on which Cuadros, Padró and Rigau compare topic signatures."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from motjuste.errors import MotjusteError
from motjuste.network.view import View
from motjuste.progress import Progress
from motjuste.senses.chooser import Chooser
from motjuste.senses.context import Context
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.opening import own_corpus
from motjuste.senses.corpus.queries import STRATEGIES, sense_queries
from motjuste.senses.corpus.relatives import described
from motjuste.senses.corpus.signatures import METHODS, SCORINGS, score, signatures
from motjuste.senses.evaluation import Item, Score
from motjuste.senses.locating import candidates, phrase_at
from motjuste.sources.formats.definitions import part_of_speech
from motjuste.text.words import us_spelling

SIZES = (200, 400, 600)
_INSTANCE = re.compile(r'<lexelt item="([^"]+)\.([nva])"|<instance id="([^"]+)"[^>]*>\s*<context>(.*?)</context>', re.S)
_HEAD = re.compile(r"<head([^>]*)>(.*?)</head>", re.S)

Answers = Sequence[str]  # a sense's key for each item, or nothing


class System(NamedTuple):
    method: str
    scoring: str
    strategy: str
    size: int


@dataclass(frozen=True)
class Sample:
    items: list[Item]
    phrases: list[str]  # for each item: the phrasal verb that the task marks there, if any
    parents: Mapping[str, str]  # the coarser sense that a sense belongs to

    @classmethod
    def read(cls, folder: Path) -> Self:
        """From the task's test file (*.xml), its key (*.key) and its `sensemap`."""
        xml, key, groups = (_only(folder, pattern) for pattern in ("*.xml", "*.key", "sensemap"))
        lines = (line.split() for line in key.splitlines())
        gold = {
            fields[1]: frozenset(_key(each) for each in fields[2:] if "%" in each) for fields in lines if fields[1:]
        }
        items, phrases, word = [], [], ("", "")
        for lemma, letter, name, markup in _INSTANCE.findall(xml):
            word = (_key(lemma), part_of_speech(letter)) if lemma else word
            if name in gold and (head := _HEAD.search(markup)):
                before, after = _plain(markup[: head.start()]) + " ", " " + _plain(markup[head.end() :])
                text, said = before + head[2].strip() + after, re.findall(r"<sat [^>]*>(.*?)</sat>", markup)
                items.append(Item(Context(text, len(before), len(text) - len(after), *word), gold[name]))
                phrases.append(" ".join([word[0], *said]) if said else "")
        if not items:
            raise MotjusteError(f"{folder} has no instance that its key answers.")
        chains = ([_key(each) for each in line.split()[::2]] for line in groups.splitlines())
        return cls(items, phrases, {chain[0]: chain[-1] for chain in chains if chain})

    def drawn(self, count: int) -> Self:
        chosen = sorted(Random(0).sample(range(len(self.items)), min(count, len(self.items))))
        return replace(self, items=[self.items[n] for n in chosen], phrases=[self.phrases[n] for n in chosen])

    def mapped(self, view: View) -> list[bool]:
        """For each item, whether WordNet 3.0 still has one of its WordNet 1.7 keys."""

        def is_known(key: str) -> bool:
            return view.index.sense_named(key.partition("%")[0].replace("_", " "), key) is not None

        return [any(map(is_known, item.keys)) for item in self.items]

    def score(self, answers: Answers, is_coarse: bool = False, among: Iterable[bool] | None = None) -> Score:
        def grouped(key: str) -> str:
            for _ in range(4 * is_coarse):
                key = self.parents.get(key, key)
            return key

        rows = zip(answers, self.items, among or [True] * len(answers), strict=True)
        pairs = [(answer, item.keys) for answer, item, is_counted in rows if is_counted]
        right = sum(grouped(answer) in map(grouped, keys) for answer, keys in pairs)
        return Score(len(pairs), sum(bool(answer) for answer, _ in pairs), right)


def chooser_answers(view: View, sample: Sample, chooser: Chooser, progress: Progress) -> Answers:
    """As on hover, a set phrase around the word is taken whole. The task scores phrases by their own senses."""
    answers: list[str] = []
    for (context, _), marked in zip(sample.items, sample.phrases, strict=True):
        progress.step("Choosing senses", len(answers) / len(sample.items))
        whole = phrase_at(view, context.text, context.start) if context.pos != "verb" else None
        if marked and view.senses(marked):
            context = replace(context, lemma=marked)
        elif whole and whole.start <= context.start and context.end <= whole.end and whole.word != context.word:
            context = whole
        answers.append(next((choice.sense.key for choice in chooser(view, context)), ""))
    progress.step("Choosing senses", 1)
    return answers


def signature_answers(view: View, sample: Sample, progress: Progress) -> dict[System, Answers]:
    """The paper's way: the word's own senses, each scored against all of the instance's text."""
    lemmas, by_word = lemmas_of(view.index), defaultdict[tuple[str, str], list[int]](list)
    for number, (context, _) in enumerate(sample.items):
        by_word[context.lemma, context.pos].append(number)
    answers = {System(*each): [""] * len(sample.items) for each in product(METHODS, SCORINGS, STRATEGIES, SIZES)}
    with own_corpus(view) as (texts, vocabulary):
        for done, ((lemma, _), numbers) in enumerate(by_word.items()):
            progress.step("Making signatures", done / len(by_word))
            senses = described(view.index, candidates(view.index, sample.items[numbers[0]].context))
            senses = sorted((each for each in senses if each.sense.wordnet_key), key=lambda each: each.sense.number)
            around = {n: set(lemmas.of(sample.items[n].context.text)) - {lemmas[lemma]} for n in numbers}
            for strategy, method in product(STRATEGIES, METHODS) if senses else ():
                full = signatures(method, sense_queries(strategy, senses), texts, vocabulary, lemmas, max(SIZES))
                for size in SIZES:
                    cut = [dict(list(signature.items())[:size]) for signature in full]
                    for scoring, (number, words) in product(SCORINGS, around.items()):
                        if best := max(scores := [score(signature, words, scoring) for signature in cut]):
                            key = senses[scores.index(best)].sense.key
                            answers[System(method, scoring, strategy, size)][number] = key
    progress.step("Making signatures", 1)
    return dict(answers)


def agreement(one: Answers, other: Answers) -> tuple[float, float]:
    """Of the items that both answer: the share on which they agree, and Cohen's kappa."""
    pairs = [pair for pair in zip(one, other, strict=True) if all(pair)]
    if not pairs:
        return 0, 0
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    observed = sum(first == second for first, second in pairs) / len(pairs)
    chance = sum(count * seconds[key] for key, count in firsts.items()) / len(pairs) ** 2
    return observed, (observed - chance) / (1 - chance) if chance < 1 else 1


def _only(folder: Path, pattern: str) -> str:
    if len(files := list(folder.glob(pattern))) != 1:
        raise MotjusteError(f"The lexical sample is a folder with one {pattern}, and {folder} has {len(files)}.")
    return files[0].read_text(encoding="iso-8859-1")


def _plain(markup: str) -> str:
    return " ".join(re.sub(r"\[/?\w+[^\[\]]{0,40}\]|<[^<>]*>|&\w+;", " ", html.unescape(markup)).split())


def _key(key: str) -> str:
    """The task spells one of its words the British way, and marks some heads of adjectives with their position."""
    lemma, mark, rest = key.partition("%")
    return (us_spelling(lemma) if "colour" in lemma else lemma) + mark + re.sub(r"\(\w+\)", "", rest)
