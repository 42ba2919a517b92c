"""Sense and synonyms in context, on the real network and through the commands."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste import Link, Sense, Viewer
from motjuste.community import teach
from motjuste.network.records import Source
from motjuste.senses.chooser import choose
from motjuste.senses.context import Context
from motjuste.senses.evidence import Support
from motjuste.senses.locating import locate, phrase_at
from motjuste.senses.thesaurus import Thesaurus

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


@pytest.fixture
def view(english):
    return english.view()


def marked(sentence):
    return Context(sentence.replace("[", "").replace("]", ""), sentence.index("["), sentence.index("]") - 1)


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("We fished from the muddy [bank] of the river.", RIVER),
        ("The [bank] refused to lend me the money.", MONEY),
        ("The pilot [banked] the plane steeply.", "bank%2:38:00::"),
        ("Three [geese] flew over the lake.", "goose%1:05:00::"),
        ("The car [plant] employs 900 workers.", "plant%1:06:01::"),
        ("Water the [plant] when its leaves droop.", "plant%1:03:00::"),
    ],
)
def test_the_sentence_decides(view, sentence, key):
    choices = choose(view, marked(sentence))
    assert choices[0].sense.key == key
    assert sum(choice.probability for choice in choices) == pytest.approx(1)


def test_without_the_encoder_the_links_decide(view):
    bare = replace(view, encoding=lambda: None)
    (river, *_), (money, *_) = (
        choose(bare, marked(s))
        for s in ("the [bank] of the river", "the tellers at the [bank] lend money from its vault")
    )
    assert (river.sense.key, river.words) == (RIVER, ("river",))
    assert "money" in money.sense.gloss and "money" in money.words


def test_a_modern_sense_can_win(view):
    first, *_ = choose(view, marked("You can [stream] the whole series tonight."))
    assert first.sense.wordnet_key is None and "video" in first.sense.gloss


def test_more_evidence_is_added_to_the_model(view):
    def for_the_river(_, context, senses):
        return [Support(20, ("refused",)) if sense.key == RIVER else Support() for sense in senses]

    first, *_ = choose(view, marked("The [bank] refused the loan."), [for_the_river])
    assert (first.sense.key, first.words[0]) == (RIVER, "refused")


def test_a_link_taught_for_a_sense_points_to_it(app):
    view, context = replace(app.view(), encoding=lambda: None), marked("the zorbling [bank]")
    teach(view, "bank", "assoc", "zorbling", sense=choose(view, context)[1].sense.key)
    first, *_ = choose(view, context)
    assert first.words == ("zorbling",) and first.sense == choose(view, context, [])[1].sense


def french_records():
    yield from (Sense("avocat", "noun", gloss, f"avocat>{gloss}") for gloss in ("juriste", "fruit"))
    yield Link("avocat", "assoc", "tribunal", 0.8, start_sense="avocat>juriste")
    yield Link("avocat", "assoc", "salade", 0.8, start_sense="avocat>fruit")
    yield Link("avocat", "syn", "plaideur", 0.8, start_sense="avocat>juriste")


def test_imported_senses_in_another_language(app, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    view = app.view(Viewer(language="fr"), [Source("avocats", "1", french_records, 5)])
    assert choose(view, marked("Une salade d'[avocat]."))[0].sense.gloss == "fruit"
    assert Thesaurus(view, marked("L'[Avocat] entre au tribunal.")).related("syn")[0].word == "Plaideur"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("She g|ave up smoking", "gave up"),
        ("two ice cre|ams, please", "ice creams"),
        ("ice, cre|am", "cream"),
        ("a well-kn|own face", "well-known"),
        ("a dog-sha|ped cloud", "shaped"),
        ("the do|g's bowl", "dog"),
        ("a cafe\u0301| here", "cafe\u0301"),
        ("I do|n't", None),
        ("a | b", None),
    ],
)
def test_the_phrase_at_a_place(view, text, word):
    context = phrase_at(view, text.replace("|", ""), text.index("|"))
    assert (context and context.word) == word


def test_a_word_is_located_by_its_lemma(view):
    assert locate(view, "give up", "He never gives up.").word == "gives up"


@pytest.mark.parametrize(
    ("sentence", "relation", "word"),
    [
        ("She has [selected] a red one.", "syn", "chosen"),
        ("She [selected] a red one.", "syn", "chose"),
        ("[Kids] love mud.", "syn", "Children"),
        ("Mine is [bigger] than yours.", "anto", "smaller"),
        ("Two [oaks] shade the lawn.", "isa", "trees"),
        ("The [dogs] barked.", "hypo", "puppies"),
    ],
)
def test_related_words_are_inflected_to_fit(view, sentence, relation, word):
    assert word in [found.word for found in Thesaurus(view, marked(sentence)).related(relation, 30)]


def test_synonyms_are_of_the_sense_meant(view):
    def synonyms(sentence):
        return {found.lemma for found in Thesaurus(view, marked(sentence)).related("syn")}

    assert "factory" in synonyms("The car [plant] employs 900 workers.") - synonyms("Water the [plant] in its pot.")


def test_nothing_rude_is_offered_for_a_decent_word(view):
    words = [word for group in Thesaurus(view, marked("He fell on his [bottom].")).groups() for word in group.words]
    assert len(words) >= 50 and not any(view.is_rude(word.lemma) or word.sense.is_rude for word in words)


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["bank", "geese", "gave up", " ", "'s", "-", "😀", "\ud83d", "\0", "İ", "\n\n", "."]),
        min_size=1,
    ).map("".join),
    st.data(),
)
def test_any_span_of_any_text_gets_an_answer(view, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, min(len(text), start + 8)))
    if not text[start:end].isspace():
        thesaurus = Thesaurus(view, Context(text, start, end))
        assert all(0 <= choice.probability <= 1 for choice in thesaurus.choices)
        assert text[start:end] not in [found.word for found in thesaurus.substitutes()]


def test_batches_give_a_line_for_each_line(run, english):
    good = {"text": "😀 She purchased a car.", "start": 6, "end": 15}
    given = [good, good | {"end": 99}, good | {"start": "6"}, good | {"pos": "x"}, [], good | {"text": "x" * 20}]
    lines = "\n".join([*map(json.dumps, given), "not json"])
    senses, synonyms = (
        list(map(json.loads, run(name, "--batch", "-", "--json", stdin=lines).stdout.splitlines()))
        for name in ("sense", "synonyms")
    )
    assert [list(line) for line in senses] == [["senses"], *[["error"]] * 4, ["senses"], ["error"]]
    assert senses[0]["senses"][0]["key"] == "purchase%2:40:00::" and senses[5] == {"senses": []}
    assert synonyms[0]["results"][0] == {"word": "bought", "lemma": "buy"}


def test_the_commands_explain_themselves(run):
    assert "pointed to by" in run("sense", "--low-memory", "bank", "the bank of the river").stdout
    assert "opposites" in run("synonyms", "--low-memory", "buy", "She bought it.").stdout
    absent, unknown = run("sense", "--low-memory", "bank", "no such word"), run("synonyms", "--low-memory", "rivver")
    assert absent.returncode and "does not hold" in absent.stderr
    assert unknown.returncode and "Did you mean: river" in unknown.stderr


def test_the_evaluations_count_right_and_wrong(run, tmp_path):
    words = '<instance id="{}" lemma="bank" pos="NOUN">bank</instance><wf>of the river</wf>'
    sentences = "".join(f"<sentence>{words.format(name)}</sentence>" for name in "ab")
    (tmp_path / "tiny.data.xml").write_text(f"<corpus>{sentences}</corpus>")
    (tmp_path / "tiny.gold.key.txt").write_text(f"a {RIVER}\nb {MONEY}\n")
    scores = json.loads(run("eval", "sense", "--low-memory", "--json", tmp_path).stdout)
    assert scores["first sense"]["tiny"]["f1"] == scores["motjuste"]["all"]["f1"] == 50
    (tmp_path / "tiny.preprocessed").write_text("purchase.v\t1\t1\twe purchase it\npurchase.v\t2\t1\twe purchase it\n")
    (tmp_path / "tiny.gold").write_text("purchase.v 1 :: buy 3;get 1;\npurchase.v 2 :: zzz 1;\n")
    scores = json.loads(run("eval", "synonyms", "--low-memory", "--json", tmp_path).stdout)
    assert scores["motjuste"] == {"items": 2, "first": 0.5, "within_ten": 0.5}
