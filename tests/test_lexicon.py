import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.sources import lexicon
from motjuste.sources.lexicon import Entry

GOOD = """zorb (noun, informal)
= a big clear ball that a person rolls downhill in
? we were strapped inside an inflatable sphere and pushed off the top
? the human hamster thing at adventure parks
+ ball, inflatable, hill, roll
:subst plastic :loc hill, adventure park
"""


def problems(tmp_path, text):
    (tmp_path / "new.txt").write_bytes(text.encode())
    return [problem for _, problem in lexicon.check([tmp_path / "new.txt"])]


def test_the_shipped_lexicon_is_large():
    entries = [entry for file in lexicon.shipped_files() for entry in lexicon.read(file)[0]]
    assert len({entry.word for entry in entries}) >= 25_000
    assert len({entry.word for entry in entries if entry.links}) >= 6_000


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        "# mine\n\n" + GOOD.replace("\n", "  \n\n"),
        GOOD.replace("noun", "Noun"),
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert problems(tmp_path, text) == []
    assert lexicon.read(tmp_path / "new.txt")[0] == lexicon.parse(GOOD)[0]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (GOOD + "\n" + GOOD, 8, "duplicate"),
        (GOOD.replace("human hamster thing", "zorbs"), 1, "contains its word"),
        (GOOD.replace(":subst", ":stuff"), 6, "unknown type"),
        (GOOD.replace("noun", "thing"), 1, "unknown part of speech"),
        (GOOD.replace("informal", "odd"), 1, "unknown mark"),
        (GOOD.replace("? the human", "the human"), 4, "expected a header"),
        (GOOD + "@ nonsense", 1, "sense key"),
        ("", 1, "no entries"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, line, message):
    assert any(found.line == line and message in found.message for found in problems(tmp_path, text))


WORDS = st.from_regex(r"[a-zé]{1,6}( [a-z]{1,6})?", fullmatch=True)


@given(st.builds(Entry, WORDS, st.just("verb"), st.integers(1, 20), st.just(()), WORDS, *[st.lists(WORDS)] * 3))
def test_an_entry_reads_back_as_it_was_written(entry):
    assert lexicon.parse(str(entry)) == ([entry], [])


@given(st.lists(st.sampled_from(GOOD.split("\n")) | st.text("=?+~:@(), a1", max_size=9)).map("\n".join))
def test_any_text_gives_entries_and_problems(text):
    entries, found = lexicon.parse(text)
    assert all(1 <= each.line <= text.count("\n") + 1 for each in [*entries, *found])
