"""Inflection, articles, capitals and names."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.senses.locating import readings
from motjuste.text.fitting import article_for, corrected_article
from motjuste.text.gaps import Gap
from motjuste.text.grammar import tag_among
from motjuste.text.morphology import inflect, tags_of
from motjuste.text.naming import as_name, naming_style
from motjuste.text.sentences import opens_sentence, sentence_span


@pytest.fixture
def gap(english):
    return lambda before, description: Gap(before, description, "", partial(readings, english.view().index))


@pytest.mark.parametrize(
    ("lemma", "pos", "tag", "form"),
    [
        ("give up", "verb", "VBN", "given up"),
        ("double-check", "verb", "VBG", "double-checking"),
        ("point of view", "noun", "NNS", "points of view"),
        ("brother-in-law", "noun", "NNS", "brothers-in-law"),
        ("field mouse", "noun", "NNS", "field mice"),
        ("happy", "adj", "JJR", "happier"),
        ("enormous", "adj", "JJS", "most enormous"),
        ("doomscroll", "verb", "VBD", "doomscrolled"),
        ("berating", "verb", "VBN", "berating"),
        ("overthink", "verb", "VBD", "overthought"),
        ("goose", "noun", "VBD", "goose"),
    ],
)
def test_inflect(lemma, pos, tag, form):
    assert inflect(lemma, pos, tag) == form


@pytest.mark.parametrize(
    ("before", "form", "lemma", "pos", "tag"),
    [
        ("She had never ", "walked", "walk", "verb", "VBN"),
        ("She ", "walked", "walk", "verb", "VBD"),
        ("She ", "cut", "cut", "verb", "VBD"),
        ("They will ", "cut", "cut", "verb", ""),
        ("We need to ", "cut", "cut", "verb", ""),
        ("three ", "sheep", "sheep", "noun", "NNS"),
        ("a ", "sheep", "sheep", "noun", ""),
        ("the ", "Geese", "goose", "noun", "NNS"),
    ],
)
def test_which_form_a_word_has(before, form, lemma, pos, tag):
    assert tag_among(tags_of(form, lemma, pos), before) == tag


@pytest.mark.parametrize(
    ("before", "description", "word", "pos", "form"),
    [
        ("he was ", "shouted at on stage", "heckle", "verb", "heckled"),
        ("she is still ", "walking slowly", "trudge", "verb", "trudging"),
        ("Then Ann ", "slowly walked", "creep", "verb", "crept"),
        ("Ann ", "walks slowly", "trudge", "verb", "trudges"),
        ("they had ", "take without asking", "steal", "verb", "stolen"),
        ("she ", "take without asking", "steal", "verb", "steals"),
        ("It was late, so she ", "take without asking", "steal", "verb", "stole"),
        ("he left without ", "give money", "pay", "verb", "paying"),
        ("you must not ", "walked slowly", "trudge", "verb", "trudge"),
        ("", "walking slowly", "trudge", "verb", "trudge"),
        ("we saw 12 ", "honking bird", "goose", "noun", "geese"),
        ("the ", "big birds that honk", "goose", "noun", "geese"),
        ("the ", "people who collect stamps", "philatelist", "noun", "philatelists"),
        ("the ", "collects stamps", "philatelist", "noun", "philatelist"),
        ("his ", "fear of spiders", "arachnophobia", "noun", "arachnophobia"),
        ("He ", "hit lightly", "tap", "verb", "tapped"),
        ("The ", "wall between birds", "fence", "noun", "fence"),
        ("the ", "small brown and white birds that sing", "wren", "noun", "wrens"),
        ("the ", "dried plums", "prune", "noun", "prunes"),
        ("her ", "back teeth, large", "molar", "noun", "molars"),
        ("a swarm of ", "stinging insect", "wasp", "noun", "wasps"),
        ("two tall, thin ", "man who rides", "horseman", "noun", "horsemen"),
        ("", "checks that it is right", "auditor", "noun", "auditor"),
        ("We ", "slept outside", "camping", "noun", "camped"),
        ("It is for ", "sleeping outside", "camping", "noun", "camping"),
        ("I have ", "red bumps on the skin", "pimple", "noun", "pimples"),
        ("It is the ", "most ugly", "worst", "adj", "worst"),
        ("good at ", "tricking people", "deceit", "noun", "deceit"),
        ("Why did she ", "ran off", "flee", "verb", "flee"),
        ("Has he ", "run off", "flee", "verb", "fled"),
        ("It snowed. We ", "really like", "adore", "verb", "adore"),
        ("It is ", "more sad", "gloomy", "adj", "gloomier"),
        ("It is the ", "biggest", "enormous", "adj", "most enormous"),
        ("It is ", "more than enough", "ample", "adj", "ample"),
        ("She left ", "in a cross way", "angry", "adj", "angrily"),
        ("She is ", "with no money", "broke", "adj", "broke"),
    ],
)
def test_a_word_takes_the_form_of_its_gap(gap, before, description, word, pos, form):
    assert gap(before, description).fitted(*gap(before, description).recast(word, pos)) == form


@pytest.mark.parametrize(
    ("before", "description", "pos"),
    [
        ("The candle ", "burned unsteadily", "verb"),
        ("The road ", "bends twice", "verb"),
        ("They are ", "asking for money", "verb"),
        ("She sang ", "in a flat way", "adv"),
        ("I gave you ", "money that is lent", "noun"),
        ("The ", "stolen money", "noun"),
        ("She sells ", "boats with sails", "noun"),
        ("a feeling of ", "joy at a win", "noun"),
    ],
)
def test_the_sentence_and_the_wording_hint_at_a_part_of_speech(gap, before, description, pos):
    odds = gap(before, description).parts_of_speech()
    assert max(odds, key=odds.get) == pos


@pytest.mark.parametrize(
    ("before", "description", "word", "pos", "gloss", "opening"),
    [
        ("She is ", "a woman who writes", "author", "noun", "a writer of books", "an "),
        ("She is a ", "a woman who writes", "author", "noun", "a writer of books", ""),
        ("", "a woman who writes", "author", "noun", "a writer of books", ""),
        ("He has ", "a fear of cats", "ailurophobia", "noun", "fear of cats", ""),
        ("He hopes ", "to stop work", "retire", "verb", "to stop working", "to "),
        ("He hopes to ", "to stop work", "retire", "verb", "to stop working", ""),
    ],
)
def test_a_descriptions_own_small_word_stays_where_it_is_needed(gap, before, description, word, pos, gloss, opening):
    assert gap(before, description).opening(word, pos, gloss) == opening


def test_articles_go_by_sound():
    an = "egg hour heir honest umbrella unimportant unusual upheaval usher unaware uninformed onerous MRI x-ray 8 élan"
    a = "house unicorn unanimous euphemism ewe one-off useful utopia urine ubiquitous UFO NASA union year"
    assert [word for word in an.split() if article_for(word) != "an"] == []
    assert [word for word in a.split() if article_for(word) != "a"] == []
    assert corrected_article("So. An “", "pear") == (4, 6, "A")
    assert (
        corrected_article("a ", "pear")
        is corrected_article("plan A ", "is")
        is corrected_article("tuna ", "egg")
        is None
    )


def test_where_a_sentence_opens():
    assert all(
        map(opens_sentence, ["", "Stop! ", 'He left." ', "title\n\n", "a\n- ", "a\n## ", "# Title\n", 'She said, "'])
    )
    assert not any(map(opens_sentence, ["ask Dr. ", "e.g. ", "wrapped\n", "wait... ", "a, ", 'the "']))


@given(st.text("ab .!\n", max_size=400), st.data())
def test_a_sentence_holds_its_span(text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    first, last = sentence_span(text, start, end)
    assert 0 <= first <= start <= end <= last <= len(text)


def test_names():
    assert naming_style("get_", "aB cD", "camel") == naming_style("x.", "a_b c_d eF", "camel") == "snake"
    assert naming_style("x.", "", "camel") == "camel"
    assert [as_name("writer's café", style) for style in ("snake", "camel", "kebab")] == [
        "writers_cafe",
        "writersCafe",
        "writers-cafe",
    ]
