"""Scores a chooser on all-words files in the format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from motjuste.errors import MotjusteError
from motjuste.network.view import View
from motjuste.senses.chooser import Choice, Chooser
from motjuste.senses.context import Context
from motjuste.senses.locating import candidates


class Item(NamedTuple):
    context: Context
    keys: frozenset[str]  # any of them is right


class Score(NamedTuple):
    items: int
    answered: int
    right: int

    @property
    def f1(self) -> float:
        return 200 * self.right / max(1, self.items + self.answered)


def read_sets(paths: Iterable[Path]) -> dict[str, list[Item]]:
    """Each NAME.data.xml, given or in a given folder, with the NAME.gold.key.txt beside it."""
    files = [file for path in paths for file in (sorted(path.glob("*.xml")) if path.is_dir() else [path])]
    if not files:
        raise MotjusteError("There is no NAME.data.xml there.")
    return {file.name.split(".")[0]: _read_items(file) for file in files}


def _read_items(file: Path) -> list[Item]:
    try:
        sentences = ElementTree.parse(file).iter("sentence")
    except ElementTree.ParseError as error:
        raise MotjusteError(f"{file} is not all-words XML: {error}.") from error
    answers = file.with_name(file.name.removesuffix(".xml").removesuffix(".data") + ".gold.key.txt")
    lines = filter(None, map(str.split, answers.read_text(encoding="utf-8-sig").splitlines()))
    gold, items = {name: frozenset(keys) for name, *keys in lines}, []
    for sentence in sentences:
        text, start = " ".join(token.text or "" for token in sentence), 0
        for token in sentence:
            end = start + len(token.text or "")
            if keys := gold.get(token.get("id", "")):
                items.append(
                    Item(Context(text, start, end, token.get("lemma", ""), token.get("pos", "").lower()), keys)
                )
            start = end + 1
    if not items:
        raise MotjusteError(f"{file} has no instance that {answers.name} answers.")
    return items


def first_sense(view: View, context: Context) -> list[Choice]:
    """The baseline: WordNet's first sense, whatever the sentence."""
    senses = [sense for sense in map(view.index.sense, candidates(view.index, context)) if sense.wordnet_key]
    return [Choice(min(senses, key=lambda sense: sense.number), 1.0)] if senses else []


def evaluate(view: View, items: Sequence[Item], chooser: Chooser) -> Score:
    """Only the first choice counts, so a modern sense that has no WordNet key is an error."""
    firsts = [(choices[0].sense.key, item.keys) for item in items if (choices := chooser(view, item.context))]
    return Score(len(items), len(firsts), sum(key in keys for key, keys in firsts))


def evaluate_sets(view: View, sets: dict[str, list[Item]], chooser: Chooser) -> dict[str, Score]:
    """A score for each set, and one for all of them."""
    scores = {name: evaluate(view, items, chooser) for name, items in sets.items()}
    return scores | {"all": Score(*map(sum, zip(*scores.values(), strict=True)))}
