"""Fits the small network that tells, from a word's vector in context, what its sense should look like. Needs torch.

A sense looks like its definition and its parent's, its category, and a vector learned for its concept. Each use is
told from the word's other senses, in every part of speech, and from the senses of the other uses in its batch.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import semcor
import toolkit
import torch
from torch import nn
from torch.nn import functional

from motjuste.network.vectors import WIDTH, reduced
from motjuste.senses.contextual import CATEGORIES, key_number
from motjuste.senses.weights import SHIPPED
from motjuste.sources import wordnet
from motjuste.text.encoder import DIMENSIONS

HIDDEN, CONCEPT_WIDTH, BATCH, EPOCHS = 512, 64, 512, 3
MOST_USES, RARE, SHORT = 60, 5, 6  # of one sense; tags below which examples help; words in an example


def uses(archive, rivals):
    """The vector, the sense and the kind of each tag. WordNet's examples fill in for rare senses of common words."""
    senses = wordnet.senses()

    def helps(example):
        sense = senses[example.tags[0].keys[0]]
        others = rivals[sense.word.lower()]
        is_wanted = sense.tagged < RARE and len(others) > 1 and any(other.tagged for other in others)
        return is_wanted and len(example.text.split()) <= SHORT

    tagged = [s for s in semcor.sentences(archive) if "/brownv/" not in s.document and not semcor.is_held_out(s)]
    random.Random(0).shuffle(tagged)
    seen = Counter()
    for sentence, reading in semcor.readings([*filter(helps, semcor.examples()), *tagged]):
        whole = reduced(reading.sentence)
        for tag, word in zip(sentence.tags, reading.words, strict=True):
            seen[key := tag.keys[0]] += 1
            if word.any() and seen[key] <= MOST_USES:
                yield np.concatenate([word, whole], dtype=np.float16), senses[key], "/" in sentence.document


def looks(concepts):
    """The fixed part of how each concept looks."""
    synsets, texts = wordnet.synsets(), {sense.concept: sense.texts.definition for sense in wordnet.senses().values()}
    parents = [next((p.target for p in synsets[c].pointers if p.symbol[0] == "@"), c) for c in concepts]
    own, above = (reduced(toolkit.encoder().encode([texts[c] for c in each])) for each in (concepts, parents))
    categories = np.eye(CATEGORIES, dtype=np.float32)[[synsets[concept].category for concept in concepts]]
    return torch.tensor(np.hstack([2 * own + above, categories / 2]))


class Network(nn.Module):
    def __init__(self, fixed, learned):
        super().__init__()
        self.inner, self.outer = (
            nn.Linear(DIMENSIONS + WIDTH, HIDDEN),
            nn.Linear(HIDDEN, fixed.shape[1] + CONCEPT_WIDTH),
        )
        self.fixed, self.concepts = fixed, nn.Embedding(learned + 1, CONCEPT_WIDTH, padding_idx=learned)
        nn.init.zeros_(self.concepts.weight)

    def forward(self, vectors, concepts):
        with torch.autocast("cpu"):
            hidden = self.inner(functional.dropout(vectors, 0.15)).relu()
            wanted = self.outer(functional.dropout(hidden, 0.1))
        # Dropping a concept's own vector makes the network learn what senses with no tags will need.
        learned = self.concepts(concepts.clamp(max=self.concepts.padding_idx)) * (torch.rand(len(concepts), 1) > 0.3)
        return wanted.float(), torch.cat([self.fixed[concepts], learned], dim=1)


def loss(model, vectors, choices):
    """Each choice is the concepts of a word's senses, the right one first, and their log-odds by frequency."""
    lengths = torch.tensor([len(concepts) for concepts, _ in choices])
    concepts, priors = (torch.tensor(np.concatenate(each)) for each in zip(*choices, strict=True))
    wanted, senses = model(vectors, concepts)
    firsts, owners = lengths.cumsum(0) - lengths, torch.repeat_interleave(lengths)
    own = torch.full((len(choices), int(lengths.max())), -1e4)
    own[owners, torch.arange(len(owners)) - firsts[owners]] = (wanted[owners] * senses).sum(dim=1) + priors
    is_twin = (concepts[firsts, None] == concepts[firsts]).fill_diagonal_(False)
    others = (wanted @ senses[firsts].T).masked_fill(is_twin, -1e4)
    return -own.log_softmax(1)[:, 0].mean() - others.log_softmax(1).diag().mean() / 2


def train(model, vectors, choices):
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(vectors)).split(BATCH)]
    layers = [*model.inner.parameters(), *model.outer.parameters()]
    optimiser = torch.optim.AdamW(
        [{"params": layers}, {"params": [model.concepts.weight]}], weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [2e-3, 8e-3], total_steps=len(batches), pct_start=0.1)
    for step, batch in enumerate(batches):
        (error := loss(model, vectors[batch], [choices[row] for row in batch.tolist()])).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 100 == 0:
            print(f"Step {step} of {len(batches)}: loss {error.item():.2f}", flush=True)


def save(model, mean, spread, slots):
    """Every scale is folded into the weights."""
    table = model.concepts.weight.detach()[:-1]
    step = table.abs().max() / 127
    scales = torch.cat([torch.full([WIDTH], 2), torch.full([CATEGORIES], 0.5), step.repeat(CONCEPT_WIDTH)])
    inner = model.inner.weight / spread
    layers = {"inner": inner.T, "inner_bias": model.inner.bias - inner @ mean}
    layers |= {"outer": model.outer.weight.T * scales, "outer_bias": model.outer.bias * scales}
    keys = {key_number(s.key): slots[s.concept] for s in wordnet.senses().values() if s.concept in slots}
    np.savez_compressed(
        SHIPPED / "network.npz",
        **{name: layer.detach().half().contiguous().numpy() for name, layer in layers.items()},
        concepts=(table / step).round().char().numpy(),
        keys=np.array(sorted(keys), np.uint32),
        slots=np.array([keys[key] for key in sorted(keys)], np.uint16),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path, help="SemCor 3.0, as a tar archive")
    torch.manual_seed(0)
    rivals = defaultdict(list)
    for sense in wordnet.senses().values():
        rivals[sense.word.lower()].append(sense)
    vectors, senses, in_semcor = zip(*uses(parser.parse_args().semcor, rivals), strict=True)
    learned = {concept: slot for slot, concept in enumerate(dict.fromkeys(sense.concept for sense in senses))}
    slots, choices = dict(learned), {}
    for sense, is_counted in dict.fromkeys(zip(senses, in_semcor, strict=True)):
        others = [other for other in rivals[sense.word.lower()] if other is not sense]
        counts = np.clip([sense.tagged - 1, *(other.tagged for other in others)], 0, MOST_USES) * is_counted
        concepts = [slots.setdefault(each.concept, len(slots)) for each in (sense, *others)]
        choices[sense.key, is_counted] = np.array(concepts), np.log1p(counts, dtype=np.float32) / 2
    inputs = torch.tensor(np.stack(vectors)).float()
    mean, spread = inputs.mean(0), inputs[::10].std(0)
    spread[DIMENSIONS:] *= 2  # the sentence says less than the word
    model = Network(looks(list(slots)), len(learned))
    train(
        model, inputs.sub_(mean).div_(spread), [choices[s.key, kind] for s, kind in zip(senses, in_semcor, strict=True)]
    )
    save(model, mean, spread, learned)


if __name__ == "__main__":
    main()
