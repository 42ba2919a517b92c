"""Numbers the senses in new files of the lexicon, and ties each to the WordNet sense that means the same, if one does.

Numbers and ties that are already in the files stay as they are.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from toolkit import encoder

from motjuste.sources import lexicon, wordnet
from motjuste.sources.english import entry_texts
from motjuste.text.encoder import unit
from motjuste.text.words import term_key

LEAST_LIKENESS, LEAST_FOR_ONLY_SENSE = 0.6, 0.53  # a wrong tie hides a real sense, so none is better
SHARES = np.array([2, 0.6, 0.6, 0.8], np.float32)  # meaning, two situations, clues


def number(entries):
    taken = set()
    for entry in entries:
        while entry.id in taken:
            entry.number += 1
        taken.add(entry.id)


def tie(entries, senses):
    """Pairs one word's untied entries with its free WordNet senses, one to one."""
    own = unit(np.stack([SHARES @ encoder().encode(entry_texts(entry)[1:]) for entry in entries]))
    likeness = own @ encoder().encode([sense.texts.definition for sense in senses]).T
    least = LEAST_FOR_ONLY_SENSE if likeness.size == 1 else LEAST_LIKENESS
    # Between near ties, the commoner sense and the one with the entry's synonyms are likelier.
    for column, sense in enumerate(senses):
        synonyms = set(wordnet.synsets()[sense.concept].words)
        likeness[:, column] += 0.015 * np.log1p(sense.tagged) + 0.04 / sense.number - 0.03
        likeness[:, column] += [0.03 * min(2, len(synonyms.intersection(entry.synonyms))) for entry in entries]
        likeness[:, column] -= [0.1 * (sense.word.islower() != entry.word.islower()) for entry in entries]
    for row, column in zip(*linear_sum_assignment(np.maximum(likeness - least, 0) ** 2, maximize=True), strict=True):
        if likeness[row, column] >= least:
            entries[row].wordnet_key = senses[column].key


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="only new ones: older entries may be untied on purpose")
    files = {file.resolve(): lexicon.read(file)[0] for file in parser.parse_args().files}
    older = [
        entry for file in lexicon.shipped_files() if file.resolve() not in files for entry in lexicon.read(file)[0]
    ]
    entries = [entry for each in files.values() for entry in each]
    number(older + entries)
    tied = {entry.wordnet_key for entry in older + entries}
    untied, free = defaultdict(list), defaultdict(list)
    for entry in entries:
        if not entry.wordnet_key:
            untied[term_key(entry.word), entry.pos].append(entry)
    for sense in wordnet.senses().values():
        if sense.key not in tied:
            free[term_key(sense.word), sense.pos].append(sense)
    for (word, pos), waiting in untied.items():
        parts = ("noun", "verb", "adj", "adv") if pos == "phrase" else (pos,)
        if senses := [sense for part in parts for sense in free[word, part] if sense.key not in tied]:
            tie(waiting, senses)
            tied |= {entry.wordnet_key for entry in waiting}
    for file, each in files.items():
        file.write_text("\n\n".join(map(str, each)) + "\n", encoding="utf-8")
    print(f"{sum(bool(entry.wordnet_key) for entry in entries):,} of {len(entries):,} senses are tied.")


if __name__ == "__main__":
    main()
