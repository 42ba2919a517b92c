"""Writes events, and keeps the tables that follow from them up to date."""

import hmac
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product
from typing import Any

from motjuste.community import rules
from motjuste.community.claims import Claim
from motjuste.community.rules import EVERYWHERE, NOBODY, Act, Event, Manner, Status
from motjuste.errors import MotjusteError
from motjuste.network.view import Viewer
from motjuste.store import Store
from motjuste.store.database import Parameters

MOST_A_DAY, DAY = 2_000, 86_400
NAMED = 'language = ? AND start = ? AND relation = ? AND "end" = ? AND sense = ?'


class NotAllowedError(MotjusteError):
    """The player is banned, or has used up the day's answers."""


def record(
    store: Store, viewer: Viewer, claims: Iterable[Claim], manner: Manner, origin: str, act: Act = Act.ASSERT
) -> list[Status]:
    """Enter what the viewer says of these links, and give each one's status in their server afterwards.

    The caller has checked the words. It joins the caller's transaction, if there is one.
    """
    event = Event(act, manner, viewer.person, viewer.server)
    with store.transaction() as connection:
        _check_allowed(store, viewer)
        ids = []
        for claim in claims:
            named = (viewer.language, *claim)
            connection.execute("INSERT OR IGNORE INTO claims VALUES (NULL, ?, ?, ?, ?, ?)", named)
            ids.append(claim_id(store, viewer.language, claim) or 0)
            if not _is_repeat(store, ids[-1], event):
                row = (ids[-1], *event, origin, time.time())
                connection.execute("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
        refresh(store, ids)
        return [status(store, each, viewer.server) for each in ids]


def claim_id(store: Store, language: str, claim: Claim) -> int | None:
    return next((row[0] for row in store.rows(f"SELECT id FROM claims WHERE {NAMED}", (language, *claim))), None)


def status(store: Store, claim: int, server: str) -> Status:
    rows = store.rows("SELECT status FROM standings WHERE claim = ? AND server = ?", (claim, server))
    return Status(rows[0][0]) if rows else Status.UNSEEN


def mark(store: Store, person: str) -> bytes:
    """Names a person in the list of bans."""
    return _marker(store)(person)


def is_banned(store: Store, person: str, server: str) -> bool:
    sql = "SELECT 1 FROM bans WHERE mark = ? AND server IN (?, ?)"
    return bool(store.rows(sql, (mark(store, person), server, EVERYWHERE)))


def agreements(store: Store, person: str, server: str, most: int = -1) -> int:
    sql = "SELECT count(*) FROM (SELECT 1 FROM agreements WHERE person = ? AND server = ? LIMIT ?)"
    return int(store.rows(sql, (person, server, most))[0][0])


def events(store: Store, claim: int) -> list[Event]:
    """In order, less those of banned players."""
    rows = store.rows("SELECT act, manner, person, server FROM ledger WHERE claim = ? ORDER BY id", (claim,))
    said, marker = list(map(Event._make, rows)), _marker(store)
    sql = "SELECT mark, server FROM bans WHERE server IN (SELECT server FROM ledger WHERE claim = ? UNION SELECT ?)"
    if not (bans := set(store.rows(sql, (claim, EVERYWHERE)))):
        return said
    return [each for each in said if bans.isdisjoint(product([marker(each.person)], (each.server, EVERYWHERE)))]


def is_trusted(store: Store, server: str) -> bool:
    return bool(store.rows("SELECT 1 FROM trusted WHERE server = ?", (server,)))


def voice(store: Store, person: str, server: str) -> float:
    return rules.voice(agreements(store, person, server, max(rules.VOICES)))


def refresh(store: Store, claims: Iterable[int]) -> None:
    """Work these links out again, and every link of a player whose voice changes with them."""
    with store.transaction():
        said = {claim: events(store, claim) for claim in claims}
        voices_before: dict[tuple[str, str], float] = {}
        for claim, each in said.items():
            _write_standings(store, claim, each, voices_before)
        voice_now = cache(partial(voice, store))
        for player, before in voices_before.items():
            if voice_now(*player) != before:
                rows = store.rows("SELECT claim FROM agreements WHERE person = ? AND server = ?", player)
                said |= {claim: events(store, claim) for (claim,) in rows if claim not in said}
        for claim, each in said.items():
            _write_weights(store, claim, rules.weights(each, voice_now, partial(is_trusted, store)))


def replay(store: Store) -> None:
    """Work everything out again from the ledger alone."""
    with store.transaction() as connection:
        for table in ("weights", "standings", "agreements"):
            connection.execute(f"DELETE FROM {table}")
        refresh(store, [claim for (claim,) in store.rows("SELECT id FROM claims")])


def delete(store: Store, condition: str, parameters: Parameters) -> int:
    """Remove the events that meet a condition, and every trace of them. Gives the number of links touched."""
    with store.transaction() as connection:
        claims = {row[0] for row in store.rows(f"DELETE FROM ledger WHERE {condition} RETURNING claim", parameters)}
        refresh(store, claims)
        unused = "DELETE FROM claims WHERE id = ? AND NOT EXISTS (SELECT 1 FROM ledger WHERE claim = claims.id)"
        connection.executemany(unused, [(claim,) for claim in claims])
        return len(claims)


def _marker(store: Store) -> Callable[[str], bytes]:
    ((key,),) = store.rows("SELECT key FROM secret")
    return lambda person: hmac.digest(key, person.encode(), "sha256")


def _check_allowed(store: Store, viewer: Viewer) -> None:
    if viewer.is_owner or viewer.person == NOBODY:
        return
    if is_banned(store, viewer.person, viewer.server):
        raise NotAllowedError("You are banned from teaching here.")
    today = store.rows("SELECT count(*) FROM ledger WHERE person = ? AND at > ?", (viewer.person, time.time() - DAY))
    if today[0][0] >= MOST_A_DAY:
        raise NotAllowedError(f"One player can give {MOST_A_DAY:,} answers in a day. Come back tomorrow.")


def _is_repeat(store: Store, claim: int, event: Event) -> bool:
    last = "SELECT act, manner, person, server FROM ledger WHERE claim = ? AND person = ? ORDER BY id DESC LIMIT 1"
    return event.act in (Act.ASSERT, Act.DENY) and store.rows(last, (claim, event.person)) == [event]


def _write_standings(store: Store, claim: int, said: list[Event], voices: dict[tuple[str, str], float]) -> None:
    """Notes in `voices` what each player's was before their record changed."""
    tallies = rules.tallies(said)
    standings = {
        (claim, server, tally.status, tally.teacher or NOBODY)
        for server, tally in tallies.items()
        if tally.status != Status.UNSEEN
    }
    _replace(store, "standings", set(store.rows("SELECT * FROM standings WHERE claim = ?", (claim,))), standings)
    old = set(store.rows("SELECT * FROM agreements WHERE claim = ?", (claim,)))
    new = {(claim, server, person) for server, tally in tallies.items() if tally.is_agreed for person in tally.backers}
    for _, server, person in old ^ new:
        voices.setdefault((person, server), voice(store, person, server))
    _replace(store, "agreements", old, new)


def _write_weights(store: Store, claim: int, weights: dict[str, float]) -> None:
    ((language, start, *rest),) = store.rows(
        'SELECT language, start, relation, "end", sense FROM claims WHERE id = ?', (claim,)
    )
    old = set(store.rows(f"SELECT * FROM weights WHERE {NAMED}", (language, start, *rest)))
    _replace(store, "weights", old, {(language, start, scope, *rest, weight) for scope, weight in weights.items()})


_KEYS = {
    "standings": ("claim", "server"),
    "agreements": ("claim", "server", "person"),
    "weights": ("language", "start", "scope", "relation", '"end"', "sense"),
}


def _replace(store: Store, table: str, old: set[Any], new: set[Any]) -> None:
    """Writes only the rows that differ."""
    keys = _KEYS[table]
    for row in old - new:
        store.rows(f"DELETE FROM {table} WHERE {' AND '.join(f'{key} = ?' for key in keys)}", row[: len(keys)])
    for row in new - old:
        store.rows(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
