"""Problems that players send to the operator."""

from motjuste.errors import MotjusteError
from motjuste.network.view import Viewer
from motjuste.store import Store

MOST_OPEN, LONGEST = 5, 1_000


def report(store: Store, viewer: Viewer, text: str, now: float) -> None:
    if not 0 < len(text.strip()) <= LONGEST:
        raise MotjusteError(f"Say what is wrong, in {LONGEST:,} characters at most.")
    with store.transaction():
        if store.rows("SELECT count(*) FROM reports WHERE person = ?", (viewer.person,))[0][0] >= MOST_OPEN:
            raise MotjusteError(f"{MOST_OPEN} of your reports are still waiting to be read.")
        store.rows("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?)", (viewer.server, viewer.person, text.strip(), now))


def open_reports(store: Store) -> list[tuple[int, float, str, str, str]]:
    """Each one's number, time, server, player and text."""
    return store.rows("SELECT id, at, server, person, text FROM reports ORDER BY id")


def close_report(store: Store, number: int) -> None:
    if not store.rows("DELETE FROM reports WHERE id = ? RETURNING id", (str(number),)):
        raise MotjusteError(f"There is no report {number}.")
