import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import QueryError
from motjuste.finding.forms import Form
from motjuste.finding.query import Clue, Query, parse


@pytest.mark.parametrize(
    "text",
    [
        "meeting at 10:30",
        "language like C++",
        "what? a sudden surprise",
        "snake_case naming",
        "happy face :) in a text",
        "5 * 3 and 2*4",
        "not enough money",
        "something that is not real",
        "a story that ends in tragedy",
        "a party that begins with a speech",
        "a game that ends in a tie",
        "a bird that sounds like a cat",
        "a poem of seventeen syllables",
        "a line of verse with ten syllables",
        "two words that sound alike",
        "making one name out of two words",
        "when you reuse a noun in a sentence",
        "cinema, city, India",
        "note: something written down",
    ],
)
def test_plain_text_is_all_description(text):
    assert parse(text) == Query(text)


@pytest.mark.parametrize(
    "text",
    [
        "what's the word for fear of heights",
        "What do you call fear of heights",
        "ugh, what is it called, fear of heights",
        "a word that means fear of heights",
        "I can't remember the term for fear of heights",
        "fear of heights, what's the word?",
        "  fear   of\theights ",
        "fear **of** heights",
    ],
)
def test_framing_is_ignored(text):
    assert parse(text) == Query("fear of heights")


@pytest.mark.parametrize(
    ("hint", "form"),
    [
        (", starts with p", Form("starts", "p")),
        (" starts with p", Form("starts", "p")),
        (", I think it begins with an M", Form("starts", "m")),
        (", starts with a", Form("starts", "a")),
        (", starts with a b maybe", Form("starts", "b")),
        (" (starts with 'pro')", Form("starts", "pro")),
        (", starts with pro", Form("starts", "pro")),
        (", first letter is d", Form("starts", "d")),
        (", ends in -ism", Form("ends", "ism")),
        (" ending in ology", Form("ends", "ology")),
        (", has a z in it", Form("contains", "z")),
        (", sounds like prostate", Form("sounds", "prostate")),
        (" rhymes with cat", Form("rhymes", "cat")),
        (", three syllables", Form("syllables", "3")),
        (", 7 letters", Form("letters", "7")),
        (" 7 letters long", Form("letters", "7")),
        (", it's two words", Form("words", "2")),
    ],
)
def test_a_remembered_form_is_soft(hint, form):
    query = parse("lying flat" + hint)
    assert (query.description, query.remembered, query.required) == ("lying flat", [form], [])


@pytest.mark.parametrize(
    "text", ["to wander, it's a verb", "to wander (verb)", "verb for to wander", "verb: to wander"]
)
def test_a_remembered_part_of_speech(text):
    assert parse(text) == Query("to wander", likely_pos="verb")


def test_explicit_forms_are_hard():
    query = parse("delay p*tion :spell b__k :sounds book :rhymes look :syllables 3 :pos Verb :not put off")
    assert query.description == "delay"
    assert set(query.required) == {
        Form("spell", "p*tion"),
        Form("spell", "b__k"),
        Form("sounds", "book"),
        Form("rhymes", "look"),
        Form("syllables", "3"),
    }
    assert (query.required_pos, query.excluded) == ("verb", ["put off"])


def test_typed_clues_combine_with_a_description():
    query = parse("big :ISA wild animal :do roar, has a mane")
    assert query.clues == [Clue("isa", "wild animal"), Clue("do", "roar")]
    assert query.text == "big has a mane, a kind of wild animal, that can roar"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("opposite of generous", Query(clues=[Clue("anto", "generous")])),
        ("what's the opposite of generous?", Query(clues=[Clue("anto", "generous")])),
        ("not generous", Query("not generous", [Clue("anto", "generous")], excluded=["generous"])),
        ("a fancier word for sad", Query(clues=[Clue("syn", "sad")], register="fancier")),
        ("another word for sad", Query(clues=[Clue("syn", "sad")])),
        ("cross, but not angry", Query("cross, but not angry", excluded=["angry"])),
    ],
)
def test_contrast(text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Describe the word"),
        ("🙂 ?!", "Describe the word"),
        (":colour red", ":isa :hypo"),
        (":isa", "needs a word"),
        (":spell a[b", ":spell takes"),
        (":syllables many", "small number"),
        (":pos article", "noun, verb"),
        ("x" * 1_001, "1,000"),
        ("a* " * 9, "at most"),
    ],
)
def test_a_bad_query_says_why(text, message):
    with pytest.raises(QueryError, match=message):
        parse(text)


PIECES = [":isa", ":spell", ":not", ":pos", "*", "a*b", "starts with", "not", "opposite of", "3 letters", ",", "(", "'"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=12).map(" ".join))
def test_any_text_is_a_query_or_a_query_error(text):
    try:
        query = parse(text)
    except QueryError:
        return
    assert query.text or query.required or query.remembered
    assert query == parse(f"  {text} ")
