"""Topic signatures: for each sense, the words that a corpus puts near it (Cuadros, Padró and Rigau 2006)."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import nlargest
from math import log

import numpy as np

from motjuste.senses.corpus.lemmas import Lemmas
from motjuste.senses.corpus.queries import Formula
from motjuste.senses.corpus.texts import Sentence, Texts
from motjuste.senses.corpus.vocabulary import Vocabulary
from motjuste.text.encoder import unit

Signature = dict[str, float]  # strongest first
METHODS, SCORINGS = ("mi", "tfidf", "lsi"), ("occurrences", "weights")
MOST_EXAMPLES = 1_000  # for each sense, as in the signatures that were taken from the web
DISCOUNT = 0.5  # added to a word's expected count: plain mutual information ranks the words seen once above all


def signatures(
    method: str, queries: Sequence[Formula], texts: Texts, vocabulary: Vocabulary, lemmas: Lemmas, size: int
) -> list[Signature]:
    """One for each sense's query."""
    if method == "lsi":
        return [nearest_words(query, vocabulary, size) for query in queries]
    found = [texts.find(query.search(), MOST_EXAMPLES) for query in queries]
    counts = [counted(examples, lemmas) for examples in found]
    if method == "tfidf":
        return tf_idf(counts, size)
    return [mutual_information(own, len(each), vocabulary, size) for own, each in zip(counts, found, strict=True)]


def counted(examples: Iterable[Sentence], lemmas: Lemmas) -> Counter[str]:
    counts = Counter(word for example in examples for word in set(example.lemmas.split()))
    return Counter({word: counts[word] for word in lemmas.content(counts)})


def mutual_information(counts: Counter[str], examples: int, vocabulary: Vocabulary, size: int) -> Signature:
    """log P(word and sense) / P(word) P(sense), over sentences."""
    return _strongest(counts, lambda word: log(counts[word] / (examples * vocabulary.share(word) + DISCOUNT)), size)


def tf_idf(counts: Sequence[Counter[str]], size: int) -> list[Signature]:
    """Each sense's examples are one document, and the other senses' are the rest of the collection."""
    spread, senses = Counter(word for each in counts for word in each), max(2, len(counts))

    def signature(own: Counter[str]) -> Signature:
        most = max(own.values(), default=1)
        return _strongest(own, lambda word: own[word] / most * log(senses / spread[word]), size)

    return list(map(signature, counts))


def nearest_words(query: Formula, vocabulary: Vocabulary, size: int) -> Signature:
    """As Infomap does: the query's words are summed, and what it shuns is projected away."""
    vector, shunned = vocabulary.vector(dict.fromkeys(query.words())), vocabulary.vector(query.words(False))
    cosines = vocabulary.vectors @ unit(vector - (vector @ shunned) * shunned)
    rows = np.argsort(-cosines, kind="stable")[:size].tolist()
    return {vocabulary.words[row]: float(cosines[row]) for row in rows if cosines[row] > 0}


def score(signature: Signature, words: Collection[str], scoring: str) -> float:
    weights = [signature[word] for word in words if word in signature]
    return len(weights) if scoring == "occurrences" else sum(weights)


def _strongest(words: Iterable[str], weight: Callable[[str], float], size: int) -> Signature:
    return {word: value for value, word in nlargest(size, ((weight(word), word) for word in words)) if value > 0}
