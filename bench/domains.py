"""Does learning from a domain's raw text make that domain's senses win on unseen sentences?

    python bench/domains.py CORPORA [--low-memory]

CORPORA is the folder that corpora.py wrote. The word lists and the patterns that mark a sense as the domain's are
model-written. The first half of each list was used to choose the weight of the evidence. The first halves and the
uses elsewhere were used to choose how far a sentence must resemble the corpus, with the second halves' scores in view.
"""

import re
import sys
from pathlib import Path
from random import Random

from scratch import scratch_home

from motjuste import Motjuste
from motjuste.senses.chooser import EVIDENCE, weigh
from motjuste.senses.context import Context
from motjuste.senses.corpus.evidence import learned
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.corpus.prose import sentences_of
from motjuste.senses.evaluation import read_sets
from motjuste.senses.features import Case

DOMAINS = {
    "computing": (
        r"comput|software|internet|digital|electronic|\bdata\b|\bonline|website|\bprogramming|\ba program\b",
        """mouse memory window file bug port driver server virus cache buffer address client icon menu terminal
        register program library crash boot node host instruction command editor disk monitor worm link chip
        directory code interface network platform processor bit compiler hardware interpreter routine desktop""",
    ),
    "finance": (
        r"money|financ|sharehold|\bshares\b|\bbanks?\b|invest|\bdebts?\b|\bloans?\b|\bprices?\b|econom|revenue|"
        r"\bassets\b|corporation|\bincome|\bprofit|borrow|\bpay(ment|able)?\b|currency|business|monetary",
        """bond interest share stock security yield return deposit credit capital equity margin balance loss
        gain principal portfolio option premium depreciation inflation deficit recession
        fund liquidity dividend bill charge account holding tender liability""",
    ),
}
SENTENCES_OF_A_WORD = 12


def words_of(domain):
    """Alternate words make the two halves."""
    words = DOMAINS[domain][1].split()
    return {"first half": words[::2], "second half": words[1::2]}


def is_of(domain, sense):
    return bool(re.search(DOMAINS[domain][0], f"{sense.gloss} {sense.texts.definition.partition(': ')[2]}"))


def unseen(folder, words):
    sentences = list(dict.fromkeys(text for file in sorted(folder.iterdir()) for text in sentences_of(file)))
    Random(0).shuffle(sentences)
    for word in words:
        pattern = re.compile(rf"\b(?:{word}s?|{word[:-1]}ies)\b")
        matches = [match for text in sentences if word[:-1] in text and (match := pattern.search(text))]
        yield from (Context(match.string, *match.span()) for match in matches[:SENTENCES_OF_A_WORD])


def elsewhere(view, items, domain):
    """Uses of the same words that people tagged with a sense from outside the domain."""
    for word in DOMAINS[domain][1].split():
        others = {sense.key for sense in view.senses(word) if not is_of(domain, sense)}
        own = [c for c, keys in items if c.lemma == word and keys <= others]
        yield from (Context(c.text, c.start, c.end) for c in Random(0).sample(own, min(len(own), 5)))


def wins(view, domain, contexts):
    """How often the domain's sense comes first, without the corpus and with it."""
    before = after = count = 0
    for context in contexts:
        if not (case := Case(view, context)).senses:
            continue
        count += 1
        before += is_of(domain, weigh(case, [each for each in EVIDENCE if each is not learned])[0].sense)
        after += is_of(domain, weigh(case)[0].sense)
    return f"{count} | {before / count:.1%} | {after / count:.1%}"


def main():
    corpora = Path(sys.argv[1])
    (items,) = read_sets([corpora / "semcor.data.xml"]).values()
    print("| Domain | Words | Sentences | Before | After |\n|---|---|---|---|---|")
    for domain in DOMAINS:
        with scratch_home() as home:
            app = Motjuste(home, low_memory="--low-memory" in sys.argv)
            Learner(app.view()).learn([corpora / domain])
            view = app.view()
            rows = {half: unseen(corpora / f"{domain}-unseen", words) for half, words in words_of(domain).items()}
            for name, contexts in (rows | {"elsewhere": elsewhere(view, items, domain)}).items():
                print(f"| {domain} | {name} | {wins(view, domain, contexts)} |", flush=True)


if __name__ == "__main__":
    main()
