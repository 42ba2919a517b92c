"""Fits the query projection and both rankers, from a fixed seed. Needs torch.

The projection learns from the lexicon's situations and clue lists, each left out of its own sense's centre. The
rankers learn from queries that the index has never seen: the model-written ones in `queries`, and Wiktionary's
definitions across frequency bands, for words with and without a lexicon entry.
"""

import argparse
import lzma
import random
import re
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from toolkit import encoder
from torch import nn
from torch.nn import functional

from motjuste import Motjuste, QueryError
from motjuste.finding import ranker
from motjuste.finding.evaluation import Case, read_cases
from motjuste.finding.features import matrix
from motjuste.finding.query import parse
from motjuste.finding.reading import read
from motjuste.finding.search import Search
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.space import SHARES, centres
from motjuste.network.vectors import WIDTH, basis
from motjuste.text.encoder import DIMENSIONS
from motjuste.text.words import stems

BANDS = {(True, 1, 2): 700, (True, 2, 3): 1_100, (True, 3, 4): 1_500, (True, 4, 7): 1_000, (False, 0, 3.5): 1_200}
HIDDEN, NEGATIVES, SHARPNESS = 384, 4_096, 22
KEPT_CANDIDATES, NETWORKS, WIDTH_OF_RANKER = 160, 3, 64
CROSS_REFERENCE = re.compile(r"(?i)\b(form|spelling|plural|participle|abbreviation|synonym|tense|\w+ism) of\b|surname")


def wiktionary_cases(index, file):
    """The first definition of words drawn from each band: whether the lexicon has the word, and a range of Zipf."""
    first = {}
    with lzma.open(file, "rt", encoding="utf-8") as lines:
        for word, *_, text in (line.rstrip("\n").split("\t") for line in lines):
            first.setdefault(word, re.sub(r"\([^)]*\) ?", "", text).split(". ")[0].strip(" ."))
    bands = defaultdict(list)
    for word, text in sorted(first.items(), key=lambda item: zlib.crc32(item[0].encode())):
        term = index.term(word)
        if term is None or not word.islower() or not 12 < len(text) < 130 or CROSS_REFERENCE.search(text):
            continue
        facts = index.facts[term]
        if set(stems(word)).isdisjoint(stems(text)) and not facts["inflected"]:
            for band in BANDS:
                if facts["everyday"] == band[0] and band[1] <= facts["zipf"] * (0.6 if " " in word else 1) < band[2]:
                    kind = "wiktionary" if band[0] else "wiktionary, no entry"
                    bands[band].append(Case(frozenset([word]), text[0].lower() + text[1:], kind))
    return [case for band, count in BANDS.items() for case in bands[band][:count]]


class Projection(nn.Module):
    def __init__(self):
        super().__init__()
        self.change = nn.Parameter(torch.zeros(DIMENSIONS, WIDTH))
        self.inner, self.outer = nn.Linear(DIMENSIONS, HIDDEN), nn.Linear(HIDDEN, WIDTH, bias=False)
        self.pos = nn.Linear(HIDDEN, len(PARTS_OF_SPEECH), bias=False)
        self.basis = torch.tensor(basis())
        nn.init.zeros_(self.outer.weight)

    def forward(self, vectors):
        hidden = functional.dropout(self.inner(vectors * 10).relu(), 0.2, self.training)
        return functional.normalize(vectors @ (self.basis + self.change) + self.outer(hidden) / 10), self.pos(hidden)

    def arrays(self):
        linear, outer = self.basis + self.change, self.outer.weight.T / 10
        inner = {"inner": self.inner.weight.T * 10, "bias": self.inner.bias}
        return {"linear": linear, "outer": outer, "pos": self.pos.weight.T, **inner}


def fit_projection(view, epochs=3):
    index, (_, space) = view.index, view.encoding()
    senses = index.senses[index.senses["everyday"]]
    texts = space.texts(senses["document"])
    slots = [2, 3, 4]  # the two situations and the clues
    queries = torch.tensor(
        encoder().encode([index.texts[text] for slot in slots for text in index.documents[senses["document"], slot]])
    )
    targets = torch.tensor(np.concatenate([centres(texts * (np.arange(len(SHARES)) != s)[:, None]) for s in slots]))
    terms, pos = (torch.tensor(np.tile(senses[column], len(slots)).astype(int)) for column in ("term", "pos"))
    model = Projection()
    for batch in steps(model, len(queries), 256, epochs, 6e-4, 0.3):
        others = torch.cat([batch, torch.randint(len(targets), (NEGATIVES,))])
        projected, pos_odds = model(queries[batch])
        same_word = terms[batch, None] == terms[others]
        same_word.fill_diagonal_(False)
        odds = (SHARPNESS * projected @ targets[others].T).masked_fill(same_word, -1e4)
        loss = functional.cross_entropy(odds, torch.arange(len(batch)))
        (loss + 0.5 * functional.cross_entropy(pos_odds, pos[batch])).backward()
    save("projection", model.arrays(), np.float16)


def steps(model, count, size, epochs, rate, decay):
    """Yields batches of row numbers, and steps the optimiser after each."""
    batches = [batch for _ in range(epochs) for batch in torch.randperm(count).split(size)]
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        yield batch
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    model.eval()


def examples(view, cases):
    """For each case that can be searched: its kind, its candidates' features, and which of them are right."""
    for case in cases:
        try:
            search = Search(view, read(view, parse(case.query)))
        except QueryError:
            continue
        if search.query.text and len(rows := search.candidates):
            answers = [view.index.term(answer) for answer in case.answers]
            is_right = np.isin(view.index.senses["term"][rows], [term for term in answers if term is not None])
            yield case.kind, matrix(search.features(), len(rows)), is_right


def padded(found, scores=None):
    """Tensors of features, rightness and presence. Given a first model's scores, only the hardest candidates."""
    width = KEPT_CANDIDATES
    features = torch.zeros(len(found), width, found[0][1].shape[1])
    right, present = torch.zeros((2, len(found), width), dtype=torch.bool)
    for place, (_, table, is_right) in enumerate(found):
        hardness = scores(table) if scores else np.random.rand(len(table))
        rows = np.argsort(-(hardness + 1e3 * is_right))[:width]
        features[place, : len(rows)], right[place, : len(rows)] = (
            torch.tensor(table[rows]),
            torch.tensor(is_right[rows]),
        )
        present[place, : len(rows)] = True
    return features, right, present


def fit_network(found, hardness, epochs, width):
    features, right, present = padded([example for example in found if example[2].any()], hardness)
    mean, spread = features[present].mean(0), features[present].std(0).clamp(min=1e-3)
    layers = [nn.Linear(len(mean), width), nn.Linear(width, width // 2), nn.Linear(width // 2, 1)]
    model = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    for batch in steps(model, len(features), 32, epochs, 4e-3, 0.15):
        odds = model((features[batch] - mean) / spread)[..., 0].masked_fill(~present[batch], -1e4)
        (odds.logsumexp(1) - odds.masked_fill(~right[batch], -1e4).logsumexp(1)).mean().backward()
    with torch.no_grad():
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    return layers, lambda table: model(torch.tensor(table))[:, 0].detach().numpy()


def fit_ranker(name, found):
    random.Random(0).shuffle(found)
    held_out, seen = found[: len(found) // 10], found[len(found) // 10 :]
    _, rough = fit_network(seen, None, 1, 32)
    report(name, held_out, fit_network(seen, rough, 6, WIDTH_OF_RANKER)[1])
    save(name, averaged([fit_network(found, rough, 6, WIDTH_OF_RANKER)[0] for _ in range(NETWORKS)]), np.float32)


def averaged(networks):
    """One network whose output is the mean of theirs."""
    first, middle, last = zip(*networks, strict=True)
    return {
        "weights0": torch.cat([layer.weight for layer in first]).T,
        "bias0": torch.cat([layer.bias for layer in first]),
        "weights1": torch.block_diag(*(layer.weight for layer in middle)).T,
        "bias1": torch.cat([layer.bias for layer in middle]),
        "weights2": torch.cat([layer.weight for layer in last], dim=1).T / len(networks),
        "bias2": torch.zeros(1),
    }


def report(name, held_out, scores):
    ranks = defaultdict(list)
    for kind, table, is_right in held_out:
        order = is_right[np.argsort(-scores(table))]
        for group in (kind, "all"):
            ranks[group].append(order.argmax() + 1 if order.any() else np.inf)
    for kind, each in sorted(ranks.items()):
        at = " ".join(f"{np.mean(np.array(each) <= cut):.3f}" for cut in (1, 10, 10_000))
        print(f"{name}, held out, {kind} ({len(each)}): at 1, within 10, among candidates: {at}")


def save(name, tensors, kind):
    np.savez(ranker.WEIGHTS / name, **{key: t.detach().numpy().astype(kind) for key, t in tensors.items()})
    ranker.fitted.cache_clear()


def training_cases(index, wiktionary):
    written = [case for file in sorted((Path(__file__).parent / "queries").glob("*.tsv")) for case in read_cases(file)]
    return written + wiktionary_cases(index, wiktionary)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiktionary", type=Path, help="word, part of speech and definition, as .tsv.xz")
    wiktionary = parser.parse_args().wiktionary
    torch.manual_seed(0)
    np.random.seed(0)
    view = Motjuste().view()
    cases = training_cases(view.index, wiktionary)
    fit_projection(view)
    space = view.encoding()[1]
    fit_ranker("ranker", list(examples(replace(view, encoding=lambda: (encoder(), space)), cases)))
    fit_ranker("ranker-without-vectors", list(examples(replace(view, encoding=lambda: None), cases)))


if __name__ == "__main__":
    main()
