"""Works out what a corpus says of each sense of the ambiguous words that it uses most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log1p

from motjuste.network.index import Index
from motjuste.progress import Progress
from motjuste.senses.corpus.bootstrapping import every_example
from motjuste.senses.corpus.counting import Counts
from motjuste.senses.corpus.examples import Example
from motjuste.senses.corpus.lemmas import Lemmas, lemmas_of
from motjuste.senses.corpus.lessons import Lesson
from motjuste.senses.corpus.profiles import Profiles
from motjuste.senses.corpus.relatives import Described, described
from motjuste.senses.corpus.signatures import counted, mutual_information
from motjuste.senses.corpus.texts import Texts

TASK = "Studying senses"
FEWEST_USES, MOST_WORDS, MOST_WITH_EXAMPLES = 3, 6_000, 1_200
MOST_EXAMPLES, SIGNATURE_SIZE, MOST_PAIRS = 80, 40, 20
HALF_TRUST = 10  # uses of a word, or examples of a sense, that earn half of the full weight


def study(texts: Texts, counts: Counts, index: Index, progress: Progress) -> Iterator[Lesson]:
    words = _ambiguous(counts, index)
    for rank, (word, term) in enumerate(words):
        if rank % 20 == 0:
            progress.step(TASK, (rank / len(words)) ** 0.4)  # the first words take longest
        senses = described(index, index.senses_of(term))
        profiles = Profiles(senses, counts)
        trust = _trust(uses := int(counts.vocabulary.counts[word]))
        is_worthwhile = rank < MOST_WITH_EXAMPLES and uses >= HALF_TRUST  # examples take most of the time
        examples = every_example(texts, senses, MOST_EXAMPLES) if is_worthwhile else [[] for _ in senses]
        vectors = profiles.in_word_space()
        for sense, leaning, vector, own in zip(senses, profiles.leanings(word), vectors, examples, strict=True):
            yield Lesson(sense.sense.key, trust * float(leaning), trust, vector, *_cues(own, sense, counts))
    progress.step(TASK, 1)


def _ambiguous(counts: Counts, index: Index) -> list[tuple[int, int]]:
    """Each word's row and term, the corpus's most characteristic first."""
    vocabulary = counts.vocabulary
    frequent = (word for word in counts.characteristic() if vocabulary.counts[word] >= FEWEST_USES)
    terms = ((word, index.term(vocabulary.words[word])) for word in frequent)
    return [(word, term) for word, term in terms if term is not None and len(index.senses_of(term)) > 1][:MOST_WORDS]


def _cues(examples: Sequence[Example], sense: Described, counts: Counts) -> tuple[dict[str, float], dict[str, float]]:
    """The signature of a sense's examples, and the words that stand next to it there."""
    lemmas, trust = lemmas_of(sense.index), _trust(len(examples))
    words = counted((example.sentence for example in examples), lemmas)
    repeated = Counter({word: count for word, count in words.items() if count > 1 and word != sense.word})
    signature = mutual_information(repeated, len(examples), counts.vocabulary, SIGNATURE_SIZE)
    beside = Counter(word for example in examples for word in _beside(example, sense.word, lemmas))
    pairs = {word: round(log1p(count), 2) for word, count in beside.most_common(MOST_PAIRS)}
    return {word: round(trust * weight, 2) for word, weight in signature.items()}, pairs


def _beside(example: Example, word: str, lemmas: Lemmas) -> list[str]:
    phrase = word if word in example.phrase.split() else example.phrase
    before, _, after = f" {example.sentence.lemmas} ".partition(f" {phrase} ")
    return lemmas.beside(before.split(), after.split())


def _trust(amount: int) -> float:
    return amount / (amount + HALF_TRUST)
