import fnmatch
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info

from motjuste import Hints, Motjuste, QueryError
from motjuste.finding.papers import aki, intersection, union
from motjuste.finding.results import METHODS


def found(app, query, limit=10, **options):
    return [result.word for result in app.find(query, limit, **options)]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("small rodent with a bushy tail that buries nuts", "squirrel"),
        ("shout at a comedian", "heckle"),
        ("what do you call the person who fixes your leaking pipes", "plumber"),
        ("stripes, africa, horse", "zebra"),
        ("instrumnet that measurs temprature", "thermometer"),
        (":isa insect :do sting", "wasp"),
        ("opposite of generous", "stingy"),
        ("a fancier word for talkative", "loquacious"),
    ],
)
def test_finds_the_word(english, query, word):
    assert word in found(english, query, 5)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        (":isa citrus", "lemon"),
        (":hypo oak", "tree"),
        (":syn purchase", "buy"),
        (":anto hot", "cold"),
        (":subst wax", "candle"),
        (":loc desert :isa animal", "camel"),
        (":locfor book", "library"),
        (":carac sour :isa fruit", "lemon"),
        (":part pedal", "bicycle"),
        (":partof bicycle", "pedal"),
        (":do bark", "dog"),
        (":patientof sharpen", "pencil"),
        (":cause malaria", "mosquito"),
        (":hascause earthquake", "tsunami"),
        (":use cutting paper", "scissors"),
    ],
)
def test_every_type_of_clue_works_on_a_fresh_install(english, query, word):
    assert word in found(english, query)


def test_the_gloss_is_of_the_sense_that_matched(english):
    glosses = [
        next(result.gloss for result in english.find(query, 30) if result.word == "bat")
        for query in ("flying mammal that sleeps upside down", "wooden thing for hitting a baseball")
    ]
    assert "ball" in glosses[1] and "ball" not in glosses[0]


@pytest.mark.parametrize("pattern", ["p*tion", "b__k", "*ph*", "c_t*"])
def test_a_pattern_filters_before_the_cut(english, pattern):
    words = found(english, f"something unrelated like weather :spell {pattern}")
    assert len(words) == 10
    assert all(fnmatch.fnmatch(word.lower(), pattern.replace("_", "?")) for word in words)


def test_other_hard_filters(english):
    assert {result.pos for result in english.find("a loud noise :pos verb", 30)} == {"verb"}
    assert "squirrel" not in found(english, "rodent with a bushy tail :not squirrel")
    assert found(english, "head covering :rhymes cat")[0] == "hat"
    assert found(english, "yellow fruit :syllables 3")[0] == "banana"
    assert "prostrate" in found(english, "lying face down :sounds prostate", 3)
    assert "xylophone" in found(english, "xyl*ne")


def test_a_rhyme_is_another_word_and_seldom_a_name(english):
    assert not [word for word in found(english, "rhymes with orange") if word.lower().endswith("orange")]
    assert all(word.islower() for word in found(english, "rhymes with cat"))


def test_a_remembered_form_lifts_and_does_not_filter(english):
    assert found(english, "very happy, starts with j")[0].startswith("j")
    assert "thermometer" in found(english, "instrument that measures temperature, starts with q", 3)


def test_no_echoes_and_one_spelling(english):
    words = found(english, "dogs barking", 50)
    assert not {"dog", "dogs", "bark", "barking"} & set(words)
    assert len({"color", "colour"} & set(found(english, "red, green or blue; hue", 50))) == 1


@pytest.mark.parametrize(("spelling", "word"), [("us", "neighbor"), ("uk", "neighbour")])
def test_a_setting_chooses_the_spelling(home, spelling, word):
    (home / "settings.toml").write_text(f'spelling = "{spelling}"\nlow_memory = true')
    assert word in found(Motjuste(), "person who lives next door")


def test_obscenities_only_when_asked_for(english):
    assert "shit" not in found(english, "solid waste from the bowels, excrement", 200)
    assert not {"Negress", "quadroon"} & set(found(english, "black person", 100))
    assert "shit" in found(english, "swear word for excrement")


def test_a_slur_is_not_offered_under_its_harmless_sense(english):
    assert not {"homo", "fag", "shirtlifter"} & set(found(english, "gay man", 50))
    assert "chink" not in found(english, "person of chinese descent", 50)
    assert "chink" in found(english, "narrow gap in armour that lets light through")


def test_hints_reorder(english):
    for pos in ("noun", "verb"):
        assert english.find("shout at a comedian", hints=Hints(pos={pos: 8}))[0].pos == pos


def test_low_memory_answers_without_the_encoder(home):
    app = Motjuste(low_memory=True)
    assert "squirrel" in found(app, "small rodent with a bushy tail that buries nuts", 3)
    assert app.view().encoding() is None


@pytest.mark.parametrize("query", ["the of and", "zxqv wkjh", "🐿️ nuts", "a " * 499, "*a" * 60 + "*b", "\ud800 nut"])
def test_odd_queries_get_an_answer(english, query):
    scores = [result.score for result in english.find(query)]
    assert scores == sorted(scores, reverse=True) and all(0 <= score <= 1 for score in scores)


def test_a_call_has_one_blas_thread_and_gives_the_callers_back(english):
    def threads():
        return [pool["num_threads"] for pool in threadpool_info()]

    class Spy(dict):
        def get(self, *_):
            during.append(min(threads()))
            return 0

    before, during = threads(), []
    english.find("small animal", hints=Hints(Spy(noun=0)))
    assert set(during) == {1}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(english.find, [f"{count} small animals" for count in range(12)]))
    assert threads() == before


def test_limits(english):
    assert len(english.find("animal", 300)) == 300
    with pytest.raises(QueryError, match="limit"):
        english.find("animal", 0)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_a_word_from_its_clues(english, method):
    assert "squirrel" in found(english, "acorn, bushy, rodent, nuts", method=method)


def test_aki_intersects_then_votes():
    signatures = [{"a": 4, "b": 1, "c": 9}, {"a": 1, "b": 9, "d": 2}]
    assert intersection(signatures) == {"a": 2, "b": 3}
    assert union(signatures)["a"] > union(signatures)["c"] > union(signatures)["d"]
    assert sorted(aki(signatures), key=aki(signatures).get, reverse=True) == ["b", "a", "c", "d"]


def test_why_names_text_links_and_form(english):
    query = "rodent that buries nuts, starts with s"
    reasons = english.why(query, english.find(query)[0])
    assert {reason.partition(":")[0] for reason in reasons} >= {"text", "words", "link", "form"}
    assert any("squirrel :isa rodent" in reason for reason in reasons)
