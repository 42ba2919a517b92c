import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from motjuste import Motjuste
from motjuste.health import examine
from motjuste.settings import Home


def test_a_backup_of_a_live_home_is_a_whole_home(app, run, tmp_path):
    (tmp_path / "mine.csv").write_text("word,type,other\nkato,isa,besto\n")
    assert run("import", tmp_path / "mine.csv", "--lang", "eo").returncode == 0
    app.teach("zorbing", "isa", "sport")
    with app.store.transaction() as connection:
        connection.execute("DELETE FROM weights")  # another process's unfinished write
        assert run("backup", tmp_path / "copy").returncode == 0
    assert not (tmp_path / "copy" / "cache").exists()
    copy = Motjuste(tmp_path / "copy", language="eo")
    assert copy.store.rows("SELECT start FROM weights") == [("zorbing",)]
    assert copy.links("kato")[0].end == "besto"
    assert "not empty" in run("backup", tmp_path / "copy").stderr


def test_the_doctor_finds_what_is_wrong(app, run, home):
    assert run("doctor").returncode == 0
    (home / "settings.toml").write_text("spelling = 3")
    with closing(sqlite3.connect(app.home.store)) as store:
        store.execute("PRAGMA user_version = 999")
    done = run("doctor")
    assert done.returncode and "settings, store" in done.stderr and "newer motjuste" in done.stdout


def test_the_doctor_reads_sources_and_corpora_through(tmp_path):
    home = Home.locate(shutil.copytree(Path(__file__).parent / "fixtures" / "home-1", tmp_path / "copy"))
    for file in (*home.data.glob("sources/animals.*"), home.data / "corpora" / "eo-texts.sqlite"):
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    wrong = {check.subject: check.finding for check in examine(home) if not check.is_well}
    assert "sources remove animals" in wrong["source animals"] and "--undo" in wrong["corpus eo-texts"]
    assert "source birds" not in wrong and "corpus eo-lessons" not in wrong
