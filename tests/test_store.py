import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from motjuste import MotjusteError
from motjuste.store import Store, database
from motjuste.store.files import opened

ROW = "INSERT INTO weights VALUES ('en', 'a', 'everyone', 'assoc', 'b', '', 1)"


@pytest.fixture
def path(tmp_path):
    Store(tmp_path / "store.sqlite").rows(ROW)
    return tmp_path / "store.sqlite"


def add_migration(monkeypatch, folder, sql):
    (folder / "next.sql").write_text(sql)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, folder / "next.sql"])


def test_a_migration_is_backed_up_first(path, monkeypatch):
    add_migration(monkeypatch, path.parent, "DELETE FROM weights;")
    assert Store(path).rows("SELECT * FROM weights") == []
    (backup,) = path.parent.glob("*.before-*.sqlite")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM weights").fetchone() == (1,)


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    add_migration(monkeypatch, path.parent, "DELETE FROM weights; SELECT nothing FROM nowhere;")
    with pytest.raises(MotjusteError):
        Store(path)
    monkeypatch.undo()
    assert len(Store(path).rows("SELECT * FROM weights")) == 1


def test_a_newer_store_is_refused(path):
    Store(path).rows("PRAGMA user_version = 999")
    with pytest.raises(MotjusteError, match="newer"):
        Store(path)


def test_a_file_that_is_no_store_is_left_alone(tmp_path):
    (tmp_path / "store.sqlite").write_text("notes " * 100)
    with pytest.raises(MotjusteError, match="not a database"):
        Store(tmp_path / "store.sqlite")
    assert (tmp_path / "store.sqlite").read_text() == "notes " * 100


def test_a_transaction_is_all_or_nothing(path):
    store = Store(path)
    with pytest.raises(ZeroDivisionError), store.transaction() as connection:
        connection.execute("DELETE FROM weights")
        raise ZeroDivisionError
    assert len(store.rows("SELECT * FROM weights")) == 1


def test_a_full_store_says_so_and_keeps_its_rows(path):
    store = Store(path)
    store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(MotjusteError, match="full"), store.transaction() as connection:
        connection.execute("UPDATE weights SET sense = ?", ["x" * 10**6])
    assert store.rows("SELECT sense FROM weights") == [("",)]


@pytest.mark.parametrize("name", ["a b#c", "100%25 é", "x&mode=memory"])
def test_a_file_is_opened_by_its_own_name(tmp_path, name):
    with opened(tmp_path / name) as connection:
        connection.execute("CREATE TABLE kept (x)")
    assert [file.name for file in tmp_path.iterdir()] == [name]
    # Two slashes, as a Windows network path starts with, name no host.
    with opened(Path(f"/{tmp_path / name}"), mode="ro") as connection:
        assert connection.execute("SELECT * FROM kept").fetchall() == []


def test_reading_a_missing_file_does_not_make_it(tmp_path):
    with pytest.raises(MotjusteError), opened(tmp_path / "gone", mode="ro"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_not_taken_for_damage(tmp_path):
    with pytest.raises(MotjusteError, match="room"), opened(tmp_path / "file", "Delete it.") as connection:
        connection.executescript("PRAGMA max_page_count = 1; CREATE TABLE kept (x);")
