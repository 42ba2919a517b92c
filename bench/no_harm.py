"""All-words F1 without and with what the home folder has learned from texts.

python bench/no_harm.py ALL_WORDS_FOLDER [--low-memory]
"""

import sys
from collections import Counter
from pathlib import Path

from motjuste import Motjuste
from motjuste.senses.chooser import EVIDENCE, weigh
from motjuste.senses.corpus.evidence import learned
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.evaluation import Score, read_sets
from motjuste.senses.features import Case

KINDS = {"before": [each for each in EVIDENCE if each is not learned], "after": EVIDENCE}


def main():
    view = Motjuste(low_memory="--low-memory" in sys.argv).view()
    roots = Learner(view).roots()
    assert roots, "Run `motjuste learn` first."
    print(f"Learned: {sum(root.words for root in roots):,} words")
    items, right = [item for each in read_sets([Path(sys.argv[1])]).values() for item in each], Counter()
    for context, keys in items:
        if (case := Case(view, context)).senses:
            verdicts = {name: weigh(case, evidence)[0].sense.key in keys for name, evidence in KINDS.items()}
            right.update(verdicts, answered=1, gained=verdicts["after"] > verdicts["before"])
    for name in KINDS:
        print(f"{name}: F1 {Score(len(items), right['answered'], right[name]).f1:.2f} on {len(items):,} items")
    print(f"gained {right['gained']}, lost {right['gained'] + right['before'] - right['after']}")


if __name__ == "__main__":
    main()
