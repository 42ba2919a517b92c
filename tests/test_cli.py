import json
import subprocess
import sys

import pytest


def test_find(run):
    assert run("find", "small rodent with a bushy tail that buries nuts").stdout.split()[:2] == ["squirrel", "noun"]


def test_a_batch_gives_one_line_for_each_line(run):
    lines = ["\ufeffstripes, africa, horse\r", "", ":colour red", "x" * 3_000_000, "bee\u2028food"]
    done = run("find", "--batch", "-", "--json", "--limit", "2", "--low-memory", stdin="\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [list(answer) for answer in answers] == [["results"], ["error"], ["error"], ["error"], ["results"]]
    assert [list(result) for result in answers[0]["results"]] == [["word", "pos", "gloss", "score"]] * 2


def test_show_marks_belly_and_tail(run):
    shown = json.loads(run("show", "Geese", "--json").stdout)
    assert shown["word"] == "goose" and shown["senses"]
    for side in ("outgoing", "incoming"):
        belly, tail = (sum(link["weight"] for link in shown[side] if link["belly"] is part) for part in (True, False))
        assert belly == pytest.approx(tail, abs=2.5)


def test_eval_scores_each_kind(run, tmp_path):
    (tmp_path / "mine.tsv").write_text("zebra|quagga\tstripes, africa, horse\tclues\n\nzzz\ta pet\tPlain\n")
    scores = json.loads(run("eval", "find", tmp_path / "mine.tsv", "--json", "--low-memory").stdout)["mine"]
    assert {kind: score["accuracy"]["10"] for kind, score in scores.items()} == {"all": 0.5, "clues": 1, "plain": 0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["find", ""], "Describe the word"),
        (["find", "chat", "--lang", "fr"], "no network for the language"),
        (["find", "cat", "--lang", "../x"], "not a language code"),
        (["show", "squirel"], "Did you mean: squirrel"),
        (["eval", "find", __file__], "line 1"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    done = run(*arguments)
    assert done.returncode and message in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("settings", ["spelling = 'fr'", "low_memory = 'yes'", "colour = 1", "spelling ="])
def test_bad_settings_are_named(run, home, settings):
    (home / "settings.toml").write_text(settings)
    done = run("find", "cat")
    assert done.returncode and "setting" in done.stderr


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "motjuste", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "find" in done.stdout and "numpy" not in done.stderr
