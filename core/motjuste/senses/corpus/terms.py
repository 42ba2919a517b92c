"""A corpus's own vocabulary: the words that it favours, and those that the network lacks."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from motjuste.network.index import Index
from motjuste.network.records import Link, Record, Sense
from motjuste.network.records import Texts as Wordings
from motjuste.network.relations import ASSOCIATION
from motjuste.senses.corpus.counting import Counts
from motjuste.senses.corpus.lessons import source_name
from motjuste.senses.corpus.texts import Sentence, Texts, quoted
from motjuste.text.words import WORD, term_key

MOST_FAVOURITES, LEAST_KEYNESS, FULL_KEYNESS = 4_000, 1.0, 4.0
PHRASE_DISCOUNT = 2.0  # Zipf points: a phrase's listed frequency is only that of its rarer word
COMMONEST_TERM = 4.2  # in Zipf points
MOST_TERMS, FEWEST_USES, LEAST_NOVELTY, COMPANY, SHOWN = 300, 4, 1.3, 12, 6
_PLAIN = re.compile(r"[^\W\d_][^\W_]{2,29}")


def favourites(counts: Counts, index: Index) -> dict[str, float]:
    """From 0 to 1, for the words and phrases that the corpus uses far more than ordinary text does."""
    keyness = dict(zip(counts.vocabulary.words, counts.keyness.tolist(), strict=True))
    for phrase, count in counts.phrases.items():
        usual = 10 ** (float(index.facts["zipf"][index.term(phrase)]) - PHRASE_DISCOUNT - 9)
        keyness[phrase] = float(np.log((count + 1) / (usual * counts.length + 1)))
    keenest = sorted((word for word in keyness if keyness[word] > LEAST_KEYNESS), key=lambda word: -keyness[word])
    return {word: min(1, keyness[word] / FULL_KEYNESS) for word in keenest[:MOST_FAVOURITES]}


def new_terms(texts: Texts, counts: Counts, index: Index) -> Iterator[Record]:
    """A sense for each frequent word that the network lacks, described by the words around it."""
    vocabulary = counts.vocabulary
    is_new = (vocabulary.counts >= FEWEST_USES) & (counts.keyness >= LEAST_NOVELTY)
    words = (vocabulary.words[row] for row in counts.characteristic() if is_new[row])
    unknown = dict.fromkeys(word for word in words if _could_be_term(word, index) and not _is_known(index, word))
    singulars = [word for word in unknown if not (word.endswith("s") and word[:-1] in unknown)]
    for word in singulars[:MOST_TERMS]:
        if not (company := _company(counts, index, word)):
            continue
        uses, key = texts.find(quoted(word), 50), f"learned:{word}"
        example = max(uses, key=lambda use: _aptness(use, company)).text[:240]
        wordings = Wordings(f"{word}: {', '.join(company)}")
        gloss = f"in your texts, found with: {', '.join(company[:SHOWN])}"
        yield Sense(_spelling(word, uses), "", gloss, key, wordings, (example,))
        yield from (Link(word, ASSOCIATION, other, 0.9**place, "", key) for place, other in enumerate(company))


def _could_be_term(word: str, index: Index) -> bool:
    """A dictionary of content words lacks `unless` too."""
    row = index.common.find(word)
    return bool(_PLAIN.fullmatch(word)) and (row is None or index.common_zipf[row] < COMMONEST_TERM)


def _is_known(index: Index, word: str) -> bool:
    """Apart from what an earlier run added, so that the result depends on the texts alone."""
    own = source_name(index.language)
    for term in index.readings(word):
        senses = index.senses_of(term)
        if len(senses) != 1 or index.sources[index.senses["source"][senses[0]]] != own:
            return True
    return False


def _company(counts: Counts, index: Index, word: str) -> list[str]:
    """The known words that go with it more than chance would have it."""
    vocabulary = counts.vocabulary
    together, uses = counts.company(vocabulary.rows[word])
    rows = np.flatnonzero(together)
    chance = uses * vocabulary.counts[rows] / vocabulary.sentences
    strength = np.sqrt(together[rows]) * np.log(together[rows] / chance) * np.minimum(1, together[rows] / 2)
    strongest = [vocabulary.words[rows[place]] for place in np.argsort(-strength, kind="stable")[: 5 * COMPANY]]
    return [other for other in strongest if index.term(other) is not None and _is_known(index, other)][:COMPANY]


def _aptness(use: Sentence, company: list[str]) -> float:
    parts = use.lemmas.split()
    return len(set(company).intersection(parts)) / (10 + len(parts))


def _spelling(word: str, uses: list[Sentence]) -> str:
    """Its commonest, away from the start of a sentence if possible."""
    written = (match for use in uses for match in WORD.finditer(use.text) if term_key(match[0]) == word)
    votes = Counter(spelling for match in written for spelling in [match[0]] * (9 if match.start() else 1))
    return max(votes, key=votes.__getitem__, default=word)
