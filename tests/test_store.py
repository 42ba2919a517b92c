import sqlite3
from contextlib import closing

import pytest

from motjuste import MotjusteError
from motjuste.store import Store, database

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
