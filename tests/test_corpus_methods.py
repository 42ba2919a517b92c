from collections import Counter
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.errors import QueryError
from motjuste.progress import SILENT
from motjuste.senses import ablation
from motjuste.senses.chooser import choose
from motjuste.senses.clues import Reach, activations, clue_evidence, guess
from motjuste.senses.context import Context
from motjuste.senses.corpus import hidden_tags
from motjuste.senses.corpus.bootstrapping import bootstrap, dictionary_seeds
from motjuste.senses.corpus.counting import Counts
from motjuste.senses.corpus.examples import gather
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.lexical_sample import Sample, agreement
from motjuste.senses.corpus.pairs import pair_counts, similarity_lists
from motjuste.senses.corpus.queries import STRATEGIES, sense_queries
from motjuste.senses.corpus.relatives import described
from motjuste.senses.corpus.signatures import METHODS, mutual_information, score, signatures, tf_idf
from motjuste.senses.corpus.texts import Texts
from motjuste.senses.corpus.vocabulary import Vocabulary
from motjuste.senses.evaluation import Item

SEAT, POST, OFFICER = "chair%1:06:00::", "chair%1:04:00::", "chair%1:18:00::"
RODENT, DEVICE = "mouse%1:05:00::", "mouse%1:06:00::"
SENTENCES = [
    *(f"The wheelchair had a soft cushion and {what}." for what in ("oak", "paint", "rust", "mud", "wheels")),
    *(f"The chairperson read the agenda and {what}." for what in ("voted", "spoke", "left", "sighed", "smiled")),
    "She won a professorship at last.",
    "The chairperson fell off a highchair.",
    "A folding chair stood on the veranda.",
    "Two folding chairs faced the veranda.",
    "The chair creaked on the veranda.",
    "How that chair creaks.",
    "They elected a chairwoman.",
    "A chairwoman was duly elected.",
    "The chairwoman of the board said that she had not wished to be elected.",
    "Upstairs a chair creaked.",
    "The chair was nowhere.",
    *(f"Nothing happened on day {day}." for day in range(3)),
    "Who has the chair now?",
]


@pytest.fixture(scope="module")
def index(english):
    return english.view().index


@pytest.fixture(scope="module")
def chair(index):
    return described(index, [index.sense_named("chair", key) for key in (SEAT, POST, OFFICER)])


@pytest.fixture(scope="module")
def texts(index, tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "texts.sqlite"
    with Texts.open(file) as texts:
        texts.add(file, "", SENTENCES, lemmas_of(index))
        yield texts


def test_the_strategies_take_the_relatives_that_the_paper_names(chair):
    a, b, c, meaning = (sense_queries(name, chair) for name in STRATEGIES)
    assert {"wheelchair", "highchair"} <= set(a[0].words()) and "seat" not in a[0].words()
    assert "seat" in b[0].words() and "wheelchair" not in b[0].words()
    assert str(c[0]).startswith("(chair and ") and set(c[0].words()) == {"chair", *a[0].words(), *b[0].words()}
    assert str(meaning[1]).startswith("(chair and (position or professor)) or professorship")


def test_words_shared_between_senses_are_removed(index):
    senses = described(index, index.senses_of(index.term("bank")))
    alone = Counter(word for sense in senses for word in set(sense_queries("Meaning1", [sense])[0].words()))
    together = Counter(word for query in sense_queries("Meaning1", senses) for word in set(query.words()))
    assert alone["money"] > 1
    assert set(together) == {"bank", *(word for word, count in alone.items() if count == 1)}


def test_a_written_strategy_is_searched(chair, texts):
    def found(strategy):
        return [texts.count(query.search()) for query in sense_queries(strategy, chair)]

    assert found('or(nrel(1, hypo)) and not "rust"')[0] == 7
    assert found('{word and "veranda"} not or(rel(chair#n#1, hypo))') == [1, 1, 1]
    assert found("word and or(rel(anto))") == [0, 0, 0]


TOKENS = [
    "or",
    "and",
    "not",
    "(",
    ")",
    ",",
    "word",
    "rel(syns)",
    "nrel(2,hype)",
    "Glos(or,and,noempty)",
    "Glos(and,or)",
]


@given(st.lists(st.sampled_from([*TOKENS, '"a * b"', "chair#n#2", "x", '"']), max_size=7))
def test_a_strategy_is_refused_or_gives_a_valid_search(chair, texts, tokens):
    try:
        queries = sense_queries(" ".join(tokens), chair)
    except QueryError as error:
        assert "needs" in str(error)
    else:
        assert all(texts.count(query.search()) <= len(SENTENCES) for query in queries)


@pytest.mark.parametrize("strategy", ["(" * 40 + "word" + ")" * 40, "word or " * 99, "chair#n#99", "rel(kin)"])
def test_a_bad_strategy_is_refused(chair, strategy):
    with pytest.raises(QueryError):
        sense_queries(strategy, chair)


@pytest.mark.parametrize("method", METHODS)
def test_signatures_tell_senses_apart(index, chair, texts, method):
    vocabulary = Counts(texts, index).vocabulary
    seat, _, officer = signatures(method, sense_queries("A", chair), texts, vocabulary, lemmas_of(index), 6)
    assert score(seat, ["cushion", "soft"], "weights") > score(officer, ["cushion", "soft"], "weights")
    assert score(officer, ["agenda", "read"], "occurrences") > score(seat, ["agenda", "read"], "occurrences")


def test_the_weights_follow_the_formulas():
    vocabulary = Vocabulary(["a", "b"], np.array([50, 5]), np.zeros(2), np.zeros((0, 1)), 100)
    assert mutual_information(Counter(a=5, b=5), 10, vocabulary, 9) == {"b": pytest.approx(log(5))}
    assert tf_idf([Counter(a=4, b=2), Counter(a=1), Counter()], 1)[0] == {"b": pytest.approx(log(3) / 2)}


def test_examples_come_from_monosemous_relatives_and_none_goes_to_two_senses(chair, texts):
    seat, post, officer = ({e.sentence.text: e.phrase for e in own} for own in gather(texts, chair, 50))
    assert post == {"She won a professorship at last.": "professorship"}
    assert seat[SENTENCES[0]] == "wheelchair" and officer[SENTENCES[5]] == "chairperson"
    assert "The chairperson fell off a highchair." not in seat | officer


def test_examples_come_from_gloss_phrases(index, chair, tmp_path):
    with Texts.open(tmp_path / "texts.sqlite") as texts:
        said = ["He took the position of professor.", "This chair is a position that professors want."]
        texts.add(tmp_path, "", said, lemmas_of(index))
        assert [example.way for example in gather(texts, chair, 50)[1]] == ["gloss phrase", "gloss words"]


def test_bootstrapping_goes_beyond_its_seeds(chair, texts):
    tagged = bootstrap(texts, chair, dictionary_seeds(chair), 50)
    assert {e.sentence.text: e.way for e in tagged[0]} == {
        **dict.fromkeys(SENTENCES[12:14], "seed"),
        **dict.fromkeys([*SENTENCES[14:16], "The chair was nowhere."], "near a tagged use"),
        "Upstairs a chair creaked.": "new seed",
    }
    assert tagged[1:] == [[], []]


@pytest.mark.parametrize(("joint", "count"), [("phrase", 0), ("near", 2), ("and", 3)])
def test_pairs_are_counted_through_relatives(chair, texts, joint, count):
    assert pair_counts(texts, similarity_lists(chair), "elect", joint, is_first=False) == [0, 0, count]


def test_a_phrase_keeps_the_pairs_order(chair, texts):
    counts = (pair_counts(texts, similarity_lists(chair), "read", "phrase", first) for first in (True, False))
    assert [own[2] for own in counts] == [5, 0]


def test_clues_intersect_and_else_add_up():
    assert guess(np.array([[9, 0, 0], [1, 4, 0]])).tolist() == [0, 2]
    assert guess(np.array([[9, 0], [0, 4]])).tolist() == [9, 4]


def test_a_typed_clue_needs_a_link_of_its_type(index):
    rows = np.array([index.sense_named("mouse", key) for key in (RODENT, DEVICE)])
    clues = [("isa", "rodent"), ("part", "rodent"), ("isa", "animal")]
    assert (activations(index, rows, clues, Reach()) > 0).tolist() == [[True, False, True], [False] * 3]
    assert activations(index, rows, clues[:2], Reach(types=False, weights=False)).tolist() == [[1, 1], [0, 0]]


def test_clues_choose_a_sense(english):
    for clue, key in ((("isa", "rodent"), RODENT), (("isa", "electronic device"), DEVICE)):
        first = choose(english.view(), Context("mouse", 0, 5), [clue_evidence([clue])])[0]
        assert (first.sense.key, first.words[0]) == (key, clue[1])


def test_the_ablation_uses_links_except_at_random(english):
    contexts = [Context(f"mouse {number} cursor", 0, 5) for number in range(12)]
    picks = {
        name: {chooser(english.view(), context)[0].sense.key for context in contexts}
        for name, chooser in ablation.choosers().items()
    }
    assert picks["belly and tail"] == {DEVICE} and len(picks["random"]) > 2


def test_kappa_has_no_logarithm():
    assert agreement(["a", "a", "b", "b", ""], ["a", "a", "b", "a", "b"]) == (0.75, 0.5)


def test_the_lexical_sample_is_scored_fine_and_coarse(english, tmp_path):
    contexts = ["[p] A soft <head>chair</head>&mdash; mine.", "The <head>chairs</head> met.", "A <head>chair</head>."]
    instances = "".join(f'<instance id="chair.{n}">\n<context>{text}</context>' for n, text in enumerate(contexts))
    (tmp_path / "test.xml").write_text(f'<lexelt item="chair.n">{instances}')
    (tmp_path / "test.key").write_text(f"chair chair.0 P {SEAT}\nchair chair.1 {OFFICER}\nchair chair.2 U\n")
    (tmp_path / "sensemap").write_text(f"{SEAT}\n{OFFICER} 2 {POST}\n")
    sample = Sample.read(tmp_path)
    assert sample.items[0].context == Context("A soft chair — mine.", 7, 12, "chair", "noun")
    assert sample.mapped(english.view()) == [True, True, False]
    assert sample.score([SEAT, POST, ""]) == (3, 2, 1)
    assert sample.score([SEAT, POST, ""], is_coarse=True) == (3, 2, 2)


def test_hidden_tags_count_the_wrong_examples_too(english, texts):
    def item(text, word, lemma, pos, key):
        return Item(Context(text, text.index(word), text.index(word) + len(word), lemma, pos), frozenset([key]))

    items = [item("A wheelchair rolled by.", "wheelchair", "wheelchair", "noun", "wheelchair%1:06:00::")]
    items += [item("A highchair fell.", "highchair", "highchair", "noun", "lion%1:05:00::")]
    for day in range(10):
        text = f"We elect a chair on day {day}."
        items += [
            item(text, "elect", "elect", "verb", "elect%2:41:00::"),
            item(text, "chair", "chair", "noun", OFFICER),
        ]
    gathered = hidden_tags.examples(english.view(), items, 9, SILENT)["monosemous kind"]
    assert (gathered["judged"], gathered["right"]) == (2, 1)
    pairs = hidden_tags.word_pairs(english.view(), items, texts, 99, SILENT)
    near, phrase = (pairs[f"pairs, {joint}, by sentences"] for joint in ("near", "phrase"))
    assert (near["right"], near["first"], phrase["judged"]) == (10, 0, 0)
