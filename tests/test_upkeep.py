import sqlite3
from contextlib import closing

from motjuste import Motjuste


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
