import json
from itertools import product

import pytest
from conftest import make_home
from filelock import FileLock

from motjuste import Motjuste, MotjusteError, Viewer
from motjuste.finding.vocabulary import FAVOURITE, favoured
from motjuste.senses.chooser import choose
from motjuste.senses.corpus.evidence import learned
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.corpus.lessons import Files
from motjuste.senses.locating import locate
from motjuste.sources.registry import Registry

COMPUTING = [
    f"{who} {what} {when}."
    for who, what, when in product(
        ["The user", "Each programmer", "A debugger", "The software", "My laptop", "That editor"],
        [
            "tracks the mouse and moves the cursor on the screen",
            "reads the mouse as an electronic device with a button",
            "makes the trackball and the keyboard control the computer",
        ],
        ["at startup", "in a terminal", "after each click", "over the network", "from a menu"],
    )
]
COINED = [f"The snorvel {does} the aquarium water." for does in ("filters", "cleans", "warms", "stirs", "tests")]
COINED += [f"Eels sleep, whereas {fish} swim." for fish in ("carp", "trout", "pike", "cod", "bream")]
DEVICE_WORDS, AT_WORK, AT_HOME = ("computer", "cursor"), "The user found a mouse.", "The barn owl ate a furry mouse."


def folder_of(path, sentences):
    path.mkdir(exist_ok=True)
    (path / "notes.md").write_text("\n".join(sentences))
    return path


def device(view, sentence):
    choices = choose(view, locate(view, "mouse", sentence))
    return sum(each.probability for each in choices if any(word in each.sense.gloss for word in DEVICE_WORDS))


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """It has learned COMPUTING, which has no word that the network lacks."""
    folder = tmp_path_factory.mktemp("taught")
    app = Motjuste(make_home(folder / "home"), low_memory=True)
    Learner(app.view()).learn([folder_of(folder / "notes", COMPUTING)])
    return app


@pytest.fixture
def home(taught, monkeypatch):
    monkeypatch.setenv("MOTJUSTE_HOME", str(taught.home.data))


@pytest.fixture
def fresh(tmp_path):
    return Motjuste(make_home(tmp_path / "fresh"), low_memory=True)


def test_the_domains_sense_gains_but_only_for_the_owner(taught, fresh):
    assert device(taught.view(), AT_WORK) > max(0.5, device(fresh.view(), AT_WORK) + 0.2)
    assert device(taught.view(Viewer("a", "1")), AT_WORK) == device(fresh.view(), AT_WORK)


def test_a_sentence_from_elsewhere_keeps_its_sense(taught):
    assert device(taught.view(), AT_HOME) < 0.5


def test_the_words_that_decided_are_named(taught):
    view = taught.view()
    senses = view.senses("mouse")
    supports = learned(view, locate(view, "mouse", "The mouse and the keyboard are on sale."), senses)
    named = {sense.key: support.words for sense, support in zip(senses, supports, strict=True)}
    assert "keyboard" in named["mouse%1:06:00::"] and "keyboard" not in named["mouse%1:05:00::"]


def test_find_favours_the_corpus_words_a_little_and_only_for_the_owner(taught):
    terms = [taught.view().index.term(word) for word in ("cursor", "walrus")]
    ours, other = favoured(taught.view(), terms)
    assert 0 == other < ours <= FAVOURITE
    assert not favoured(taught.view(Viewer("a", "1")), terms).any()
    viewers = None, Viewer("a", "1")
    scores = [{r.word: r.score for r in taught.find("screen pointer", 200, viewer=viewer)} for viewer in viewers]
    own, others = (each["cursor"] / each["arrow"] for each in scores)
    assert own > 1.5 * others


def test_nothing_is_worked_out_again_when_nothing_changed(taught, run):
    lessons = Files.of(taught.home, "en").lessons
    before = lessons.stat().st_mtime_ns
    report = json.loads(run("learn", "--json").stdout)
    assert (report["read"], report["unchanged"], report["learned"][0]["files"]) == (0, 1, 1)
    assert lessons.stat().st_mtime_ns == before


def test_the_commands_query_the_corpus(run):
    senses = json.loads(run("signature", "mouse", "--pos", "noun", "--json").stdout)["senses"]
    found = next(sense for sense in senses if sense["key"] == "mouse%1:06:00::")
    assert found["sentences"] >= 30 and "electronic" in found["query"] and found["signature"]
    assert "track" in run("examples", "mouse", "--seed", "1", "tracked the mice").stdout
    assert "holds the word" in run("examples", "mouse", "--seed", "1", "cheese").stderr
    assert json.loads(run("pair", "computer mouse", "track", "--json").stdout)["first"][0]["count"] == 30
    assert "a guess" in run("pair", "walrus", "track").stderr
    assert "needs" in run("signature", "mouse", "--strategy", "or(").stderr


def test_clues_on_the_command_line(run):
    answer = json.loads(run("sense", "mouse", "--clues", ":isa rodent", "--json", "--low-memory").stdout)
    assert answer["senses"][0]["key"] == "mouse%1:05:00::"


def test_bad_paths_change_nothing(taught, run, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0")
    before = run("learn", "--list").stdout
    barren, missing, unknown = run("learn", tmp_path), run("learn", tmp_path / "no"), run("learn", "--undo", tmp_path)
    assert "Skipped 1 binary: photo.png" in barren.stdout and "no text" in barren.stderr
    assert "does not exist" in missing.stderr and "was not learned" in unknown.stderr
    assert all(done.returncode for done in (barren, missing, unknown)) and run("learn", "--list").stdout == before


def test_undoing_what_was_never_learned_leaves_no_file(fresh, tmp_path):
    with pytest.raises(MotjusteError, match="Nothing is learned"):
        Learner(fresh.view()).undo([tmp_path])
    assert not list((fresh.home.data / "corpora").iterdir())


def test_one_run_at_a_time(taught):
    with FileLock(taught.home.data / "corpora.lock"), pytest.raises(MotjusteError, match="Another"):
        Learner(taught.view()).undo()


def test_new_terms_are_found_kept_private_and_undone_exactly(taught, fresh, tmp_path):
    def found(viewer=None):
        return [result.word for result in fresh.find("cleans aquarium water", viewer=viewer)]

    def state(app):
        return device(app.view(), AT_WORK), Files.of(app.home, "en").lessons.stat().st_size

    before, registry = found(), Registry(fresh.home, fresh.store)
    fish, notes = folder_of(tmp_path / "fish", COINED), folder_of(tmp_path / "notes", COMPUTING)
    Learner(fresh.view()).learn([fish, notes])
    assert "snorvel" in found() and found(Viewer("a", "1")) == before
    with pytest.raises(MotjusteError, match="cannot be shared"):
        registry.share("learned-en")
    assert not fresh.view().knows("whereas")
    registry.remove("learned-en")
    Learner(fresh.view()).learn()
    assert "snorvel" in found()

    Learner(fresh.view()).undo([fish])
    assert state(fresh) == state(taught) and not registry.entries()
    assert not any(b"snorvel" in file.read_bytes() for file in (fresh.home.data / "corpora").iterdir())
    Learner(fresh.view()).undo([notes])
    assert found() == before and not list((fresh.home.data / "corpora").iterdir())


def test_a_damaged_file_names_its_cure(fresh):
    files = Files.of(fresh.home, "en")
    files.texts.parent.mkdir()
    for file in files.texts, files.lessons:
        file.write_bytes(b"no database" * 100)
    with pytest.raises(MotjusteError, match="motjuste learn"):
        device(fresh.view(), AT_WORK)
    with pytest.raises(MotjusteError, match="--undo"):
        Learner(fresh.view()).learn()
    Learner(fresh.view()).undo()
    assert device(fresh.view(), AT_WORK) > 0


def test_signatures_are_scored_on_a_lexical_sample(run, tmp_path):
    instance = '<instance id="1"><context>A <head>mouse</head> moves the cursor on a screen.</context>'
    (tmp_path / "test.xml").write_text(f'<lexelt item="mouse.n">{instance}')
    (tmp_path / "test.key").write_text("mouse 1 mouse%1:06:00::")
    (tmp_path / "sensemap").write_text("")
    tables = json.loads(run("eval", "sense", "--study", "signatures", tmp_path, "--json", "--low-memory").stdout)
    assert [row["fine"] for row in tables["choosers"]] == [0, 100]
    fine = {(row["method"], row["strategy"], row["size"]): row["fine"] for row in tables["signatures"]}
    assert (len(fine), fine["mi", "Meaning1", 200], fine["mi", "A", 200]) == (36, 100, 0)
