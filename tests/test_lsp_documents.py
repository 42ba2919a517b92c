"""Positions, regions and queries, with no server."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsp_client import CODECS, position_of
from lsprotocol.types import Position, Range

from motjuste_lsp.documents import Document
from motjuste_lsp.options import Options, read_options
from motjuste_lsp.passages import touches_name
from motjuste_lsp.queries import query_at

awkward = st.lists(st.sampled_from([*"aé中😀 \r\n\u2028\f\x85\v\x1c\u0301", "\r\n"]), max_size=12).map("".join)
code = st.lists(st.sampled_from([*"a \n#\"'\\`", '"""', "/*", "*/", "//", "??", "```"]), max_size=14).map("".join)
encodings = st.sampled_from(list(CODECS))


@pytest.fixture(autouse=True)
def short_blocks(monkeypatch):
    """So that short texts cross as many seams as long ones do."""
    monkeypatch.setattr("motjuste_lsp.documents.BLOCK", 3)
    monkeypatch.setattr("motjuste_lsp.syntax.BETWEEN_STOPS", 2)


def places(text):
    """No position lies between the two halves of a CRLF."""
    return [at for at in range(len(text) + 1) if text[max(0, at - 1) : at + 1] != "\r\n"]


def edit_both(data, text, document, new, encoding):
    start, end = sorted(data.draw(st.sampled_from(places(text))) for _ in range(2))
    span = Range(*(Position(**position_of(text, at, encoding)) for at in (start, end)))
    return text[:start] + new + text[end:], document.edited(span, new)


@given(awkward, st.lists(awkward, max_size=5), encodings, st.data())
def test_edits_and_positions_agree_with_the_protocol(text, insertions, encoding, data):
    document = Document("a.txt", "", text, encoding)
    for new in insertions:
        text, document = edit_both(data, text, document, new, encoding)
        assert document[:] == text
    for offset in places(text):
        position = Position(**position_of(text, offset, encoding))
        assert (document.position(offset), document.offset(position)) == (position, offset)
        assert (document[:offset], document[offset : offset + 5]) == (text[:offset], text[offset : offset + 5])


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [("utf-16", 0, 99, 2), ("utf-16", 0, 2, 1), ("utf-8", 0, 3, 1), ("utf-32", 1, 99, 6), ("utf-8", 9, 0, 6)],
)
def test_a_position_past_the_end_or_inside_a_character_is_clamped(encoding, line, character, offset):
    assert Document("a.txt", "", "a😀\r\nbc", encoding).offset(Position(line, character)) == offset


@given(code, st.lists(code, max_size=4), st.sampled_from(["python", "javascript", "markdown", "c"]), st.data())
def test_a_remembered_scan_gives_the_same_regions_as_a_fresh_one(text, insertions, language, data):
    document = Document("a", language, text, "utf-32")
    for new in insertions:
        document.region(len(text))
        text, document = edit_both(data, text, document, new, "utf-32")
        for offset in reversed(range(len(text))):
            assert document.region(offset) == Document("a", language, text, "utf-32").region(offset)


def query(marked, language="markdown", opener="??", typing=True):
    """What would be replaced, and what would be searched for."""
    text, cursor = marked.replace("|", ""), marked.find("|") if "|" in marked else len(marked)
    document = Document("a", language, text, "utf-32")
    found = query_at(document, document.position(cursor), opener, typing=typing)
    return found and (text[found.start : found.end], found.text)


@pytest.mark.parametrize(
    ("language", "text", "replaced", "clues"),
    [
        ("markdown", "??", "??", ""),
        ("markdown", "a ??red, round fruit", "??red, round fruit", "red, round fruit"),
        ("markdown", '("??what? 10:30 C++| later")', "??what? 10:30 C++", "what? 10:30 C++"),
        ("markdown", "a ??red fruit??| fell", "??red fruit??", "red fruit"),
        ("markdown", "a ??red| fruit?? fell", "??red fruit??", "red fruit"),
        ("markdown", "a ??red| fell. Really??", "??red", "red"),
        ("markdown", "a ??one?? and ??two", "??two", "two"),
        ("markdown", "a ??one and ??two", "??two", "two"),
        ("markdown", "a ??one| and ??two", "??one", "one"),
        ("markdown", "so **??very big|**", "??very big", "very big"),
        ("python", "self.??how many", "??how many", "how many"),
        ("python", "def get_??how many|():", "??how many", "how many"),
        ("python", "x = 1  #??it's odd", "??it's odd", "it's odd"),
        ("python", 'say("a ??red fruit|")', "??red fruit", "red fruit"),
        ("python", 'say("a ??red fruit', "??red fruit", "red fruit"),
        ("python", '"""\nA ??red fruit|\n"""', "??red fruit", "red fruit"),
    ],
)
def test_what_opens_a_query(language, text, replaced, clues):
    assert query(text, language) == (replaced, clues)


@pytest.mark.parametrize("language", ["markdown", "javascript"])
@pytest.mark.parametrize(
    "text",
    [
        "really??",
        "really?? yes",
        "a ?? b",
        "a ??= b",
        "a??b",
        "what ???",
        "a ??b?? c",
        "??a\nb",
        "|??a",
        "??" + "a " * 600,
    ],
)
def test_what_opens_none(text, language):
    assert query(text, language) is None


def test_a_prefix_opens_a_query_only_in_code_and_a_string_ends_it():
    assert query("So.??what") is query("get_??what") is query('say("??a") + b', "python") is None


def test_another_opener():
    assert query("a ;;red fruit;;", opener=";;") == (";;red fruit;;", "red fruit")
    assert query("a ??red fruit", opener=";;") is None


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("markdown", "a |??red fruit"),
        ("markdown", "a ??red frui|t. It fell."),
        ("markdown", "a (??r|ed fruit) fell"),
        ("python", "def ??r|ed fruit(self):"),
        ("python", "a = '??r|ed fruit' + b"),
        ("c", "/* a ??r|ed fruit */ int a;"),
    ],
)
def test_for_an_action_an_unclosed_query_runs_to_the_end_of_its_sentence_or_name(language, text):
    assert query(text, language, typing=False) == ("??red fruit", "red fruit")


@given(code, st.sampled_from(["python", "markdown", "javascript"]), st.booleans(), st.data())
def test_a_query_lies_on_one_line_around_the_cursor(text, language, typing, data):
    document, cursor = Document("a", language, text, "utf-8"), data.draw(st.integers(0, len(text)))
    if found := query_at(document, document.position(cursor), "??", typing=typing):
        assert found.start <= cursor <= found.end <= len(text)
        assert text[found.start : found.end] in (f"??{found.text}", f"??{found.text}??") and "\n" not in found.text


@pytest.mark.parametrize(
    ("language", "text", "is_name"),
    [
        ("python", "count = 1", True),
        ("python", "a = '#' + count", True),
        ("python", "f'{a + count}'", True),
        ("python", "# see self.count", True),
        ("python", "# see count_all", True),
        ("javascript", "`${count}`", True),
        ("rust", "fn f<'a>(count: &'a str)", True),
        ("markdown", "```\ncount\n```", True),
        ("markdown", "call `a count`", True),
        ("markdown", "see https://a.example/count/b", True),
        ("markdown", "[a](docs/count)", True),
        ("text", "open count.txt", True),
        ("text", "in ~/count", True),
        ("text", "count@a.example", True),
        ("python", "# https://a.example/count", True),
        ("markdown", "[a](b) and [count](c)", False),
        ("text", "a sum/count. Then", False),
        ("unheard-of", "let count", True),
        ("python", "a = 1  # the count. Then", False),
        ("javascript", "`count`", False),
        ("javascript", "/*\n * the count\n */", False),
        ("markdown", "```\na\n```\nthe _count_", False),
    ],
)
def test_names_are_told_from_words(language, text, is_name):
    start = text.index("count")
    assert touches_name(Document("a", language, text, "utf-8"), start, start + 5) == is_name


def test_a_malformed_setting_keeps_its_default_and_spoils_no_other():
    options, problems = read_options(
        {"motjuste": {"learn": False, "limit": "9", "opener": "a b", "low_memory": True, "colour": 1}}
    )
    assert options == Options(learn=False, low_memory=True)
    assert [name in problem for name, problem in zip(("limit", "opener", "colour"), problems, strict=True)] == [
        True
    ] * 3
    assert read_options("nonsense") == (Options(), ["The settings must be a table of names and values."])
