"""Inflection, articles, capitals and names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.text.fitting import article_for, corrected_article
from motjuste.text.gaps import Gap
from motjuste.text.grammar import tag_among
from motjuste.text.morphology import inflect, tags_of
from motjuste.text.naming import as_name, naming_style
from motjuste.text.sentences import opens_sentence, sentence_span

LEMMAS = {
    "shouted": "shout",
    "walked": "walk",
    "walking": "walk",
    "walks": "walk",
    "birds": "bird",
    "stamps": "stamp",
    "collects": "collect",
    "spiders": "spider",
}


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
    ],
)
def test_a_word_takes_the_form_of_its_gap(before, description, word, pos, form):
    gap = Gap(before, description, "", lambda said: [LEMMAS[said]] if said in LEMMAS else [])
    assert gap.fitted(word, pos) == form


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
