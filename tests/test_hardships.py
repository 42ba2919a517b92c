"""Kills, full disks, read-only folders, truncated files and crowds: each ends in recovery or one clear message."""

import asyncio
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest
from discord_stand_in import StandIn
from lsp_client import Editor
from test_importing import site  # noqa: F401

from motjuste import Motjuste
from motjuste.network import vectors
from motjuste.store import Store, database

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the hardships are made with POSIX's calls")

ANIMALS = "word,type,other\nkato,isa,besto\nhundo,isa,besto\nbirdo,do,flugi\n"
PLANTS = "word,type,other\nrozo,isa,floro\n"
# The command's process leads a group of its own, so its children die with it.
KILL = "sys.addaudithook(lambda name, given: name == {!r} and {!r} in str(given) and os.killpg(0, 9))"
FILL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
# Root may write anywhere. Nobody may be unable to read Python's own files, so what is needed is loaded first.
DEMOTE = """
import encodings.utf_8_sig, motjuste.api, motjuste.cli.commands.teach
os.getuid() or os.setuid(65534)"""


def motjuste(home, *arguments, first="", stdin=""):
    """Runs the command, after the Python in `first`."""
    script = f"import os, sys\n{first}\nfrom motjuste.cli import main\nmain()"
    done = subprocess.run(
        [sys.executable, "-B", "-c", script, *map(str, arguments)],
        env=os.environ | {"MOTJUSTE_HOME": str(home)},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def refusal(done):
    (message,) = (line for line in done.stderr.splitlines() if not line.endswith("..."))
    assert done.returncode == 1 and message.startswith("Error: ")
    return message


def labels_once_loaded(editor):
    while (labels := [item["label"] for item in editor.complete()["items"]])[0].endswith("…"):
        time.sleep(0.2)
    return labels


def assert_whole(home):
    app = Motjuste(home)
    assert app.store.rows("PRAGMA integrity_check") == [("ok",)]
    assert {link.end for link in app.links("kato")} == {"besto", "miaŭi"}


def litter(home):
    return [path for pattern in ("draft*", "unpacked*/*", "downloads/*/*") for path in home.rglob(pattern)]


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lived-in")
    (folder / "animals.csv").write_text(ANIMALS)
    (folder / "home").mkdir()
    (folder / "home" / "settings.toml").write_text('language = "eo"')
    for command in (["import", folder / "animals.csv"], ["teach", "kato", ":do", "miaŭi"]):
        assert motjuste(folder / "home", *command).returncode == 0
    return folder / "home"


@pytest.fixture
def home(lived_in, tmp_path):
    """A tiny language, whose index is quick to build, and one taught link."""
    return shutil.copytree(lived_in, tmp_path / "home")


@pytest.mark.parametrize("moment", [("os.rename", "eo-private"), ("pathlib.Path.glob", "translations")], ids=str)
def test_a_killed_import_and_its_build(home, tmp_path, moment):
    (tmp_path / "plants").mkdir()
    (tmp_path / "plants" / "plants.csv").write_text(PLANTS)
    archive = shutil.make_archive(tmp_path / "plants", "zip", tmp_path / "plants")
    assert motjuste(home, "import", archive, first=KILL.format(*moment)).returncode == -signal.SIGKILL
    assert_whole(home)
    assert motjuste(home, "import", archive).returncode == 0
    assert Motjuste(home).links("rozo") and not litter(home)


def test_a_killed_download_goes_on(home, site):  # noqa: F811
    site.pages["/net"] = b"IsA\trozo\tfloro\n" + b"IsA\tpino\tarbo\n" * 300
    command = "sources", "download", "conceptnet", "--from", f"{site.url}/net"
    kill = "import motjuste.cli.terminal as t; t.TerminalProgress.step = lambda *_: os.killpg(0, 9)"
    assert motjuste(home, *command, first=kill).returncode == -signal.SIGKILL
    assert motjuste(home, *command).returncode == 0
    assert Motjuste(home).links("rozo") and not litter(home)
    assert_whole(home)


def test_a_download_that_arrives_damaged_is_not_kept_for_ever(home, site):  # noqa: F811
    site.pages["/net"] = b"\x1f\x8b is no gzip at all"
    command = "sources", "download", "conceptnet", "--from", f"{site.url}/net"
    assert "Get it again" in refusal(motjuste(home, *command))
    site.pages["/net"] = b"IsA\trozo\tfloro".ljust(19) + b"\n"  # of the same size and version
    assert motjuste(home, *command).returncode == 0


def test_a_killed_learn(home, tmp_path):
    kill = KILL.format("os.rename", "lessons")
    (tmp_path / "notes.md").write_text("La kato kaj la hundo dormas. " * 5)
    assert motjuste(home, "learn", tmp_path / "notes.md", first=kill).returncode == -signal.SIGKILL
    assert_whole(home)
    assert "notes.md" in motjuste(home, "learn").stdout
    assert (home / "corpora" / "eo-lessons.sqlite").exists() and not litter(home)


def test_a_game_killed_as_it_saves_keeps_all_of_the_move_or_none(home):
    kill = """
from motjuste.games import saves
saves.update = lambda store, save, plain=saves.update: plain(store, save) or save.game.is_over and os.killpg(0, 9)"""
    moves, store = "besto\n2\n", Store(home / "store.sqlite")
    assert motjuste(home, "play", "aki", first=kill, stdin=moves).returncode == -signal.SIGKILL
    assert store.rows("SELECT (SELECT count(*) FROM results), count(*) FROM ledger") == [(0, 1)]
    assert "I found" in motjuste(home, "play", "aki", stdin=moves).stdout
    assert store.rows("SELECT (SELECT count(*) FROM results), count(*) FROM ledger") == [(1, 2)]


def test_a_killed_migration(home, tmp_path, monkeypatch):
    (step := tmp_path / "next.sql").write_text("DELETE FROM weights; CREATE TABLE later (x);")
    kill = f"""
import pathlib, sqlite3
from motjuste.store import database
database.MIGRATIONS.append(pathlib.Path({str(step)!r}))
def connect(*given, plain=sqlite3.connect, **named):
    connection = plain(*given, **named)
    connection.execute("PRAGMA cache_spill = 1")
    connection.set_trace_callback(lambda sql: "later" in sql and os.killpg(0, 9))
    return connection
sqlite3.connect = connect"""
    assert motjuste(home, "sources", first=kill).returncode == -signal.SIGKILL
    assert_whole(home)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, step])
    assert Store(home / "store.sqlite").rows("SELECT * FROM later") == []
    (backup,) = home.glob("*.before-*.sqlite")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM weights").fetchone() == (1,)


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk(home, tmp_path, room):
    (tmp_path / "many.csv").write_text("word,other\n" + "".join(f"vorto{n},alia{n}\n" for n in range(2_000)))
    for command in (["import", tmp_path / "many.csv"], ["backup", tmp_path / "copy"]):
        assert re.search("disk|too large", refusal(motjuste(home, *command, first=FILL.format(room))))
    assert_whole(home)
    assert not litter(tmp_path) and not (tmp_path / "copy").exists()


def test_a_backup_holds_a_source_that_is_named_like_a_draft(home, tmp_path):
    (tmp_path / "draft notes.csv").write_text(PLANTS)
    motjuste(home, "import", tmp_path / "draft notes.csv")
    motjuste(home, "backup", tmp_path / "copy")
    assert len(list(tmp_path.glob("copy/sources/draft-notes.*"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_utf_8(home, tmp_path):
    (file := tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text(PLANTS)
    assert "added" in motjuste(home, "import", file).stdout


def test_a_file_where_a_folder_should_be(home):
    assert "MOTJUSTE_HOME" in refusal(motjuste(home / "settings.toml" / "home", "find", "besto"))
    shutil.rmtree(home / "cache")
    (home / "cache").touch()
    assert str(home / "cache") in refusal(motjuste(home, "find", "besto"))


def test_a_read_only_home(lived_in):
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(lived_in, Path(folder, "home"))
        for path in (Path(folder), home, *home.rglob("*")):
            path.chmod(0o555)
        assert "MOTJUSTE_HOME" in refusal(motjuste(home, "teach", "kato", ":isa", "amiko", first=DEMOTE))
        for path in (Path(folder), home, *home.rglob("*")):
            path.chmod(0o755)
        assert_whole(home)


def test_a_truncated_index_and_segment_are_built_again(home):
    for file in (*home.glob("cache/index/*/*/terms.npy"), *home.glob("cache/segments/*/*/sizes.json")):
        os.truncate(file, 10)
    assert "kato" in motjuste(home, "find", "besto").stdout
    assert_whole(home)


@pytest.mark.parametrize("size", [0, 6_000])
def test_a_truncated_store_is_refused_and_no_source_is_swept_away(home, tmp_path, size):
    (tmp_path / "plants.csv").write_text(PLANTS)
    os.truncate(home / "store.sqlite", size)
    assert "backup" in refusal(motjuste(home, "import", tmp_path / "plants.csv"))
    assert "backup" in motjuste(home, "doctor").stdout
    assert list(home.glob("sources/animals.*"))


def test_a_truncated_shard_keeps_its_whole_rows(english, tmp_path):
    vectors.write_shard(tmp_path, vectors.shard_rows(["one", "two"], english.view().encoding()[0]))
    (shard,) = tmp_path.iterdir()
    os.truncate(shard, shard.stat().st_size - 1)
    assert vectors.read_shard(shard)["key"].tolist() == [vectors.text_key("one")]


def test_an_exit_with_no_shutdown_is_a_failure_as_the_protocol_says(home):
    editor = Editor(home)
    editor.notify("exit", None)
    assert editor.process.wait(60) == 1


async def test_two_editors_and_the_bot_start_at_once_with_nothing_built(home):
    def completions():
        with Editor(home) as editor:
            return labels_once_loaded(editor.open("??besto"))

    assert motjuste(home, "sources", "share", "animals").returncode == 0
    shutil.rmtree(home / "cache")
    async with StandIn() as discord:
        *offered, _ = await asyncio.gather(*(asyncio.to_thread(completions) for _ in "ab"), discord.start(home))
        assert "kato" in (await discord.command(1001, "word", clues="besto")).text
    assert all("kato" in each for each in offered) and not litter(home)
    assert_whole(home)
