"""A real server process, spoken to as an editor would."""

import asyncio
import json
import os
import shutil
import signal
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import make_home
from lsp_client import CAPABILITIES, Editor
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from motjuste import Hints
from motjuste.community import forget
from motjuste_lsp.options import RULES, Options, read_options

SPIDERS = "??morbid fear of spiders"
needs_pgrep = pytest.mark.skipif(not shutil.which("pgrep"), reason="needs pgrep")


@pytest.fixture(scope="module")
def editor(english):
    with Editor(english.home.data, {"learn": False}, encoding="utf-8") as editor:
        yield editor.loaded()


def texts(editor, marked, language="markdown"):
    """The document as each completion would leave it."""
    return [editor.accepting(item) for item in editor.open(marked, language).complete()["items"]]


def titled(editor, marked, language="markdown"):
    """The document as each action would leave it, by the action's heading."""
    found = {}
    for action in editor.open(marked, language).actions():
        found.setdefault(action["title"].split(":")[0], []).append("edit" in action and editor.accepting(action))
    return found


def test_a_reply_has_the_shape_that_editors_filters_let_through(editor):
    query = "??small rodent with a bushy tail that buries nuts"
    reply = editor.open(f"é😀\u2028\f\r\né😀 the {query}").complete()
    items = reply["items"]
    assert reply["isIncomplete"] and {item["filterText"] for item in items} == {query}
    assert [item["sortText"] for item in items] == [f"{rank:03}" for rank in range(12)]
    assert len({item["kind"] for item in items}) == 1
    squirrel = next(item for item in items if item["label"] == "squirrel")
    assert editor.accepting(squirrel) == "é😀\u2028\f\r\né😀 the squirrel"
    assert squirrel["detail"].startswith("noun: ") and "command" not in squirrel
    details = editor.request("completionItem/resolve", squirrel)["documentation"]
    assert "Example: " in details and "Why it matched" in details
    triggers = editor.capabilities["completionProvider"]["triggerCharacters"]
    assert set("? ,-*_:'") <= set(triggers) and "a" not in triggers


@pytest.mark.parametrize(("query", "label"), [("??", "Describe"), ("??:foo a", "no type :foo"), ("??😀", "Describe")])
def test_an_open_query_never_gets_an_empty_list(editor, query, label):
    (item,) = editor.open(f"a {query}").complete()["items"]
    assert label in item["label"] and editor.accepting(item) == f"a {query}" and item["filterText"] == query


def test_outside_a_query_there_is_nothing(editor):
    assert editor.open("really?? ").complete() is None
    assert editor.request("textDocument/hover", editor.at_cursor() | {"textDocument": {"uri": "file:///no"}}) is None


@pytest.mark.parametrize(
    ("language", "typed", "result"),
    [
        ("markdown", "he was ??shouted at on stage", "he was heckled"),
        ("markdown", f"It was late. {SPIDERS}??| is common.", "It was late. Arachnophobia is common."),
        ("markdown", f"He has a\n{SPIDERS}", "He has an\narachnophobia"),
        ("markdown", "She is ??a person who designs buildings", "She is an architect"),
        ("markdown", "I saw three ??farm bird that honks", "I saw three geese"),
        ("python", f"# a note\n# on {SPIDERS}", "# a note\n# on arachnophobia"),
        ("python", "self.??sucks up dust :spell vac*er", "self.vacuum_cleaner"),
        ("python", "MAX_??sucks up dust :spell vac*er", "MAX_VACUUM_CLEANER"),
        ("python", "class ??sucks up dust :spell vac*er|:", "class VacuumCleaner:"),
        ("python", "oldName = newName\nx.??sucks up dust :spell vac*er", "oldName = newName\nx.vacuumCleaner"),
        ("javascript", "let ??sucks up dust :spell vac*er", "let vacuumCleaner"),
        ("javascript", "say('??sucks up dust :spell vac*er|')", "say('vacuum cleaner')"),
    ],
)
def test_a_word_arrives_fitted(editor, language, typed, result):
    assert result in texts(editor, typed, language)


def test_the_sentence_hints_at_the_part_of_speech(editor):
    def verbs(before):
        return sum(item["detail"].startswith("verb") for item in editor.open(f"{before} ??anger").complete()["items"])

    assert verbs("They will") > verbs("It was his")


@pytest.mark.parametrize("query", ["walk slowly", "very big", "small red fruit", "in a sneaky way"])
def test_a_wrong_hint_hides_none_of_the_best_words(english, query):
    best = {result.word for result in english.find(query, 5)}
    for pos in ("noun", "verb", "adj", "adv"):
        assert best <= {result.word for result in english.find(query, 12, hints=Hints({pos: 9}, ["bank", "money"]))}


def test_edits_land_on_the_right_line(editor):
    editor.open("a\u2028b\fc\r\nthe |")
    editor.change(editor.range, SPIDERS)
    editor.range["end"]["character"] += len(SPIDERS)
    assert editor.complete()["items"][0]["filterText"] == SPIDERS


def test_a_request_is_answered_from_the_text_as_it_was_when_asked(editor):
    for _ in range(10):
        asked = editor.open(SPIDERS).start("textDocument/completion", editor.at_cursor())
        editor.change({"start": {"line": 0, "character": 0}, "end": editor.range["end"]}, "gone")
        assert editor.reply(asked)["result"]["items"][0]["filterText"] == SPIDERS


def test_stale_and_cancelled_requests_are_dropped(editor):
    editor.open(f"the {SPIDERS}")
    numbers = [editor.start("textDocument/completion", editor.at_cursor()) for _ in range(30)]
    editor.start("textDocument/codeAction", editor.document | {"range": editor.range, "context": {"diagnostics": []}})
    cancelled = editor.start("textDocument/hover", editor.at_cursor())
    editor.notify("$/cancelRequest", {"id": cancelled})
    counts = [len(editor.reply(number)["result"]["items"]) for number in numbers]
    assert counts[-1] == 12 and counts.count(1) > 10
    assert editor.reply(cancelled)["error"]["code"] == -32800


def test_a_querys_answers_come_as_actions_too(editor):
    first, *_ = editor.open("He has a ??morbid fe|ar of spiders. Poor man.").actions(triggerKind=2)
    assert editor.accepting(first) == "He has an arachnophobia. Poor man."
    assert editor.actions(only=["quickfix"]) == [] and editor.actions(only=["refactor"])
    first, *_ = editor.open(f"His |{SPIDERS}| got worse.").actions()
    assert editor.accepting(first) == "His arachnophobia got worse."


def test_a_word_for_a_selection(editor):
    assert "He trudged home." in titled(editor, "He |walked slowly and heavily |home.")["Find a word for this"]


def test_hover(editor):
    hover = editor.open("😀 We fished from the muddy ba|nk of the river.").hover()
    first, *rest = hover["contents"]["value"].split("\n\n")
    assert first.startswith("**bank** (noun)") and ("river" in first or "water" in first)
    assert any(line.startswith("Pointed to by") and "river" in line for line in rest) and "Other senses:" in rest
    assert [end["character"] for end in hover["range"].values()] == [30, 34]
    assert editor.open("The gee|se flew south.").hover()["contents"]["value"].startswith("**goose**")
    assert editor.open("She gave u|p smoking.").hover()["contents"]["value"].startswith("**give up**")
    assert "Unsure" in editor.open("se|t").hover()["contents"]["value"]
    assert (
        editor.open("a zzx|qy").hover() is editor.open("by th|e sea").hover() is editor.open("a  |  b").hover() is None
    )


def test_synonyms_then_opposites_then_broader_and_narrower_words(editor):
    assert list(titled(editor, "He is my fri|end.")) == ["Synonym", "Opposite", "Broader", "Narrower", "More words…"]
    found = titled(editor, "Yesterday she bou|ght two cars.")
    assert "Yesterday she purchased two cars." in found["Synonym"][:2]
    assert "Yesterday she sold two cars." in found["Opposite"]
    offered = [text for texts in titled(editor, "They live in a hou|se.").values() for text in texts]
    assert len(offered) == len(set(offered)) > 8
    assert "It was an enormous dog." in titled(editor, "It was a |h|uge dog.")["Synonym"]
    assert editor.actions(triggerKind=2) == []


def test_in_code_only_comments_and_strings_get_hints_and_synonyms(editor):
    assert editor.open("hu|ge = 1", "python").hover() is None and editor.actions() == []
    assert editor.open("a = 1  # a hu|ge file", "python").hover() and editor.actions()
    editor.open("hu|ge = 1", "python").run("motjuste.moreWords", editor.uri, editor.range)
    assert editor.wait_for("window/showMessage", "left alone")


def test_more_words_are_many_and_grouped_and_the_one_picked_is_applied(editor):
    more = editor.open("It was a hu|ge dog.").actions()[-1]["command"]
    groups = editor.run(more["command"], *more["arguments"])
    words = [word for group in groups for word in group["words"]]
    assert len({word["word"] for word in words}) >= 50 and all(word["meaning"] for word in words)
    assert any(word["register"] for word in words)
    question = editor.wait_for("window/showMessageRequest")
    editor.send(id=question["id"], result=next(a for a in question["params"]["actions"] if "enormous" in a["title"]))
    assert editor.accepting(editor.wait_for("workspace/applyEdit")["params"]) == "It was an enormous dog."


def test_accepting_and_teaching_are_remembered_and_nothing_else_is(home, app, english):
    with Editor(home) as editor:
        items = editor.loaded().open("Zanzibar's secret: ??small red fruit").complete()["items"]
        editor.run(items[4]["command"]["command"], *items[4]["command"]["arguments"])
        assert editor.complete()["items"][0]["label"] == items[4]["label"]
        assert not any(b"anzibar" in file.read_bytes() for file in home.glob("store*"))
        forget(app.view())
        assert editor.complete()["items"][0]["label"] == items[0]["label"]

        editor.notify("workspace/didChangeConfiguration", {"settings": {"motjuste": {"learn": False}}})
        editor.run(items[4]["command"]["command"], *items[4]["command"]["arguments"])
        assert not app.view().taught()

        (teach,) = editor.open("|huge :syn ginormongous|").actions()
        editor.run(teach["command"]["command"], *teach["command"]["arguments"])
        assert titled(editor.loaded(), "a hu|ge dog")["Synonym"][0] == "a ginormongous dog"
        assert "huge" in editor.open("ginorm|ongous").hover()["contents"]["value"]
        editor.run("motjuste.teach", "huge", ":nonsense", "big")
        assert editor.wait_for("window/showMessage", "no type :nonsense")
    assert editor.log == ""


def test_settings_and_the_ways_of_some_editors(home, english):
    settings = {"opener": "¿¿", "limit": -1, "lowMemory": True, "hoverOnNames": True}
    with Editor(home, settings, name="Sublime Text LSP") as editor:
        assert editor.wait_for("window/showMessage", "limit must be")
        assert "¿" in editor.capabilities["completionProvider"]["triggerCharacters"]
        while len(items := editor.open("a ¿¿fear of spiders").complete()["items"]) == 1:
            assert items[0]["label"].endswith("…")
        assert len(items) == 12 and all(item["filterText"] == f"{item['label']} spiders" for item in items)
        assert editor.open("countGee|seHere = 1", "python").hover()["contents"]["value"].startswith("**goose**")
        assert editor.actions() == []


def test_workspace_settings_are_asked_for_and_add_to_the_initialization_options(home, english):
    def answer(settings):
        question = editor.wait_for("workspace/configuration")
        assert question["params"]["items"] == [{"section": "motjuste"}]
        editor.send(id=question["id"], result=[settings | {"colour": "red"}])

    capabilities = CAPABILITIES | {"workspace": {"configuration": True}}
    with Editor(home, {"learn": False, "lowMemory": True}, capabilities=capabilities) as editor:
        answer({"limit": 3})
        editor.wait_for("window/showMessage", "colour")
        assert ["command" in item for item in editor.loaded().complete()["items"]] == [False] * 3
        editor.notify("workspace/didChangeConfiguration", {"settings": None})
        answer({"limit": 5, "size": 1})
        editor.wait_for("window/showMessage", "size")
        assert len(editor.complete()["items"]) == 5

        # This editor cannot apply an edit that the server starts.
        editor.open("a hu|ge dog").run("motjuste.moreWords", editor.uri, editor.range)
        assert editor.wait_for("window/showMessage", "actions again") and len(editor.actions()) > 40


@needs_pgrep
def test_helix_is_answered_for_what_was_typed_while_it_waited(home, english):
    @contextmanager
    def held_up():
        (worker,) = editor.workers()
        os.kill(worker, signal.SIGSTOP)
        yield
        editor.request("textDocument/hover", editor.at_cursor() | {"textDocument": {"uri": "file:///no"}})
        os.kill(worker, signal.SIGCONT)

    def ask(method="completion"):
        return editor.start(f"textDocument/{method}", editor.at_cursor())

    with Editor(home, {"lowMemory": True}, name="helix") as editor:
        editor.loaded().open("a ??morbid fear of |, I say")
        with held_up():
            asked = ask()
            editor.change(editor.range, "spiders")
        items = editor.reply(asked)["result"]["items"]
        assert {item["filterText"] for item in items} == {SPIDERS}
        assert "an arachnophobia, I say" in map(editor.accepting, items)

        # An older request that caught up would push the newest out of the queue.
        editor.open("a ??fear of spider|")
        with held_up():
            ask(), ask("hover")
            editor.change(editor.range, "s")
            editor.range["end"]["character"] += 1
            asked = ask()
        assert len(editor.reply(asked)["result"]["items"]) > 1


def test_a_request_that_is_out_of_turn_or_malformed_gets_the_protocols_error(home, english):
    def code(method, params):
        return editor.reply(editor.start(method, params))["error"]["code"]

    editor = Editor(home, early=[{"id": "early", "method": "shutdown"}])
    assert editor.reply("early")["error"]["code"] == -32002
    assert code("initialize", {"processId": None, "capabilities": {}}) == -32600
    assert code("textDocument/hover", {"position": "nowhere"}) == -32602
    editor.process.stdin.write(b"Content-Length: 2\r\n\r\n{}Content-Length: 4\r\n\r\nnullContent-Length: 1\r\n\r\n{")
    assert code("$/unheardOf", {}) == -32601
    assert editor.reply(editor.start("shutdown", None))["result"] is None
    assert code("textDocument/hover", editor.open("a").at_cursor()) == -32600
    editor.notify("exit", None)
    assert editor.process.wait(30) == 0


def test_the_server_ends_when_its_editor_is_gone(home, english):
    (editor := Editor(home)).process.stdin.close()
    assert editor.process.wait(30) == 1


def test_a_uri_comes_back_as_it_was_given(editor):
    uri = "file:///C%3A/Caf%C3%A9/a%20b.PY"
    opened = {"uri": uri, "languageId": "", "version": 1, "text": "huge = 1  # a huge file"}
    editor.notify("textDocument/didOpen", {"textDocument": opened})
    editor.document = {"textDocument": {"uri": uri}}
    editor.range = {end: {"line": 0, "character": 1} for end in ("start", "end")}
    assert editor.actions() == []
    editor.range["start"]["character"] = editor.range["end"]["character"] = 15
    assert list(editor.actions(only=[""])[0]["edit"]["changes"]) == [uri]


@needs_pgrep
def test_an_idle_server_ends_its_worker_and_starts_another_when_asked(home, english):
    with Editor(home, {"idleMinutes": 0.02, "lowMemory": True}) as editor:
        editor.loaded()
        assert editor.workers()
        for _ in range(300):
            time.sleep(0.1 * len(editor.workers()))
        assert not editor.workers()
        assert editor.loaded().workers()


def test_a_first_build_reports_progress_and_holds_up_nothing(tmp_path):
    with Editor(tmp_path, {"lowMemory": True}) as editor:
        assert editor.wait_for("$/progress", "Indexing")["params"]["value"]["kind"] == "begin"
        (item,) = editor.open("a ??red fruit").complete()["items"]
        assert item["label"].startswith("Indexing") and editor.accepting(item) == "a ??red fruit"


def test_a_broken_settings_file_is_named(tmp_path):
    (make_home(tmp_path) / "settings.toml").write_text("spelling = ", encoding="utf-8")
    with Editor(tmp_path) as editor:
        assert editor.wait_for("window/showMessage", "not valid TOML")
        assert "not valid TOML" in editor.open("??red").complete()["items"][0]["label"]


@pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")
@pytest.mark.parametrize("profile", ["visual_studio_code", "emacs"])
async def test_replies_keep_to_what_a_real_client_declares(profile, home, english):
    client = await ClientServerConfig([sys.executable, "-m", "motjuste_lsp"]).start()
    try:
        hello = types.InitializeParams(client_capabilities(profile), initialization_options={"lowMemory": True})
        await client.initialize_session(hello)
        opened = types.TextDocumentItem("file:///a.txt", "plaintext", 1, f"a {SPIDERS}")
        client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
        asked = types.CompletionParams(types.TextDocumentIdentifier(opened.uri), types.Position(0, len(opened.text)))
        while len(items := (await client.text_document_completion_async(asked)).items) == 1:
            assert items[0].label.endswith("…")
            await asyncio.sleep(0.2)
        assert (await client.completion_item_resolve_async(items[0])).documentation
    finally:
        await client.shutdown_session()
        await client.stop()


def test_the_extension_and_the_docs_name_every_setting():
    root = Path(__file__).parents[1]
    manifest = json.loads((root / "lsp_server/editors/vscode/package.json").read_bytes())
    defaults = {
        name.split(".")[1]: each["default"]
        for name, each in manifest["contributes"]["configuration"]["properties"].items()
    }
    assert set(RULES) <= set(defaults) and read_options(defaults) == (Options(), [])
    assert all(f"`{name}`" in (root / "docs/editors.md").read_text(encoding="utf-8") for name in defaults)
