"""What players have agreed to, what may therefore leave the store, and erasure."""

from functools import partial

from motjuste.community import ledger, rules
from motjuste.community.claims import Claim
from motjuste.community.rules import NOBODY, Act
from motjuste.network.records import Link
from motjuste.network.view import OWNER, TAUGHT, person_scope
from motjuste.store import Store


def has_read_notice(store: Store, person: str) -> bool:
    return bool(store.rows("SELECT 1 FROM players WHERE person = ?", (person,)))


def accept_notice(store: Store, person: str) -> None:
    store.rows("INSERT OR IGNORE INTO players (person) VALUES (?)", (person,))


def allows_export(store: Store, person: str) -> bool:
    return person in (OWNER, NOBODY) or bool(store.rows("SELECT 1 FROM players WHERE person = ? AND exports", [person]))


def set_export(store: Store, person: str, allowed: bool) -> None:
    store.rows("INSERT OR REPLACE INTO players VALUES (?, ?)", (person, allowed))


def exportable(store: Store, language: str, scope: str) -> list[Link]:
    """The links of a scope that would stand on the word of those alone who opted in to export."""
    rows = store.rows(
        """SELECT id, start, relation, "end", sense, weight
           FROM weights JOIN claims USING (language, start, relation, "end", sense)
           WHERE language = ? AND scope = ? ORDER BY 2, 3, 4, 5""",
        (language, scope),
    )
    links = []
    for claim, start, relation, end, sense, weight in rows:
        said = ledger.events(store, claim)
        kept = [event for event in said if event.act != Act.ASSERT or allows_export(store, event.person)]
        was_given, is_given = (any(event.act == Act.ASSERT for event in each) for each in (said, kept))
        weights = rules.weights(kept, partial(ledger.voice, store), partial(ledger.is_trusted, store))
        if scope == person_scope(OWNER) or (scope in weights and is_given == was_given):
            links.append(Link(start, relation, end, min(weight, weights[scope]), TAUGHT, sense))
    return links


def contributions(store: Store, person: str) -> list[dict[str, object]]:
    """Every event of one person, oldest first."""
    names = ("at", "act", "origin", "server", "language", *Claim._fields)
    columns = ", ".join(f'"{name}"' for name in names)
    sql = f"SELECT {columns} FROM ledger JOIN claims ON claims.id = claim WHERE person = ? ORDER BY ledger.id"
    return [dict(zip(names, row, strict=True)) for row in store.rows(sql, (person,))]


def erase(store: Store, person: str) -> int:
    """Delete all that a person said. Their rulings as a moderator stay in force, with no name. Counts the links."""
    with store.transaction():
        rulings = store.rows("SELECT id, server FROM ledger WHERE person = ? AND act IN ('approve', 'undo')", (person,))
        for event, server in rulings:
            if server and not ledger.is_banned(store, person, server):
                store.rows("UPDATE ledger SET person = ? WHERE id = ?", (NOBODY, event))
        store.rows("DELETE FROM players WHERE person = ?", (person,))
        return ledger.delete(store, "person = ?", (person,))


def flush(store: Store) -> None:
    """Deleted rows linger in the write-ahead log until it is emptied."""
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
