"""The queue of links that wait for people, and what moderators and the operator can do."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from motjuste.community import ledger
from motjuste.community.claims import Claim, is_offensive
from motjuste.community.rules import NOBODY, Act, Manner, Status
from motjuste.errors import MotjusteError
from motjuste.network.records import Link
from motjuste.network.view import View
from motjuste.store import Store


class Standing(NamedTuple):
    link: Claim
    server: str
    status: Status
    is_suggested: bool


def propose(view: View, links: Iterable[Link], server: str | None = None) -> int:
    """Queue a machine's links in a server, by default the viewer's. They weigh nothing until people confirm them."""
    claims = [Claim(*link[:3], link.start_sense) for link in links]
    claims = [each for each in claims if not (is_offensive(view, each.start) or is_offensive(view, each.end))]
    machine = replace(view.viewer, person=NOBODY, server=view.viewer.server if server is None else server)
    return ledger.record(view.store, machine, claims, Manner.REVIEW, "suggested").count(Status.PENDING)


def pending(view: View, limit: int = 10) -> list[Claim]:
    """Links in the viewer's server on which they have not spoken. Teachers take turns, so none can flood the queue."""
    rows = view.store.rows(
        """WITH RECURSIVE
               queue AS NOT MATERIALIZED (SELECT * FROM standings WHERE server = :server AND status = 'pending'),
               teachers(name) AS (
                   SELECT min(teacher) FROM queue UNION ALL
                   SELECT (SELECT min(teacher) FROM queue WHERE teacher > name) FROM teachers WHERE name NOT NULL),
               drawn AS (SELECT name FROM teachers WHERE name != :person ORDER BY random() LIMIT 200)
           SELECT start, relation, "end", sense FROM drawn JOIN claims ON id IN (
               SELECT claim FROM queue JOIN claims AS own ON own.id = claim
               WHERE teacher = name AND own.language = :language AND NOT EXISTS (
                   SELECT 1 FROM ledger WHERE ledger.claim = queue.claim AND person = :person)
               ORDER BY claim LIMIT :limit)
           ORDER BY row_number() OVER (PARTITION BY name ORDER BY id), id LIMIT :limit""",
        vars(view.viewer) | {"limit": limit},
    )
    return list(map(Claim._make, rows))


def vote(view: View, link: Claim, agrees: bool) -> Status:
    act = Act.ASSERT if agrees else Act.DENY
    return ledger.record(view.store, view.viewer, [link], Manner.REVIEW, "review", act)[0]


def abstain(view: View, link: Claim) -> None:
    """The link is not shown to this viewer again."""
    ledger.record(view.store, view.viewer, [link], Manner.REVIEW, "review", Act.ABSTAIN)


def status_of(view: View, link: Claim) -> Status:
    """Where a link stands in the viewer's server."""
    return ledger.status(view.store, ledger.claim_id(view.store, view.viewer.language, link) or 0, view.viewer.server)


def approve(view: View, link: Claim, server: str) -> None:
    """The caller has checked that the viewer moderates this server. EVERYWHERE is the operator's."""
    if is_offensive(view, link.start) or is_offensive(view, link.end):
        raise MotjusteError("A link with an offensive word cannot be shared.")
    links = _said_in(view, link, server) or [link]
    ledger.record(view.store, replace(view.viewer, server=server), links, Manner.REVIEW, "review", Act.APPROVE)


def undo(view: View, link: Claim, server: str) -> None:
    """Take a link out of a server, until it is approved there."""
    if not (links := _said_in(view, link, server)):
        raise MotjusteError("Nobody has taught that link here.")
    ledger.record(view.store, replace(view.viewer, server=server), links, Manner.REVIEW, "review", Act.UNDO)


def standings(store: Store, language: str, status: Status, server: str | None, limit: int) -> list[Standing]:
    """The newest links with a status, in one server or in any, less those that the operator has overruled."""
    rows = store.rows(
        f"""SELECT start, relation, "end", sense, server, teacher FROM standings JOIN claims ON id = claim
            WHERE language = :language AND status = :status AND {"1" if server is None else "server = :server"}
              AND id NOT IN (SELECT claim FROM standings WHERE server = '*' AND status != :status)
            ORDER BY claim DESC LIMIT :limit""",
        {"language": language, "status": status, "server": server, "limit": limit},
    )
    return [Standing(Claim(*row[:4]), row[4], status, status == Status.PENDING and row[5] == NOBODY) for row in rows]


def set_banned(store: Store, person: str, server: str, banned: bool) -> None:
    """The weights become what they would be had the player said nothing in that server. Lifting it restores them."""
    change = (
        "INSERT OR IGNORE INTO bans (mark, server) VALUES (?, ?)"
        if banned
        else "DELETE FROM bans WHERE (mark, server) = (?, ?)"
    )
    with store.transaction():
        store.rows(change, (ledger.mark(store, person), server))
        rows = store.rows("SELECT DISTINCT claim FROM ledger WHERE person = ? AND ? IN (server, '*')", (person, server))
        ledger.refresh(store, [claim for (claim,) in rows])


def teacher_of(view: View, link: Claim) -> str:
    """Who put a link up for review in the viewer's server, so that a moderator can ban them unseen."""
    claim = ledger.claim_id(view.store, view.viewer.language, link)
    rows = view.store.rows("SELECT teacher FROM standings WHERE claim = ? AND server = ?", (claim, view.viewer.server))
    return str(rows[0][0]) if rows else NOBODY


def set_trusted(store: Store, server: str, trusted: bool) -> None:
    change = "INSERT OR IGNORE INTO trusted VALUES (?)" if trusted else "DELETE FROM trusted WHERE server = ?"
    with store.transaction():
        store.rows(change, (server,))
        rows = store.rows("SELECT claim FROM standings WHERE server = ? AND status = 'confirmed'", (server,))
        ledger.refresh(store, [claim for (claim,) in rows])


def servers_seen(store: Store) -> list[tuple[str, bool, int]]:
    """Each Discord server that has taught or is trusted: whether it is, and how many links it has confirmed."""
    return store.rows(
        """SELECT server, server IN trusted, sum(links) FROM (
               SELECT server, status = 'confirmed' AS links FROM standings UNION ALL SELECT server, 0 FROM trusted)
           WHERE server GLOB '[0-9]*' GROUP BY 1 ORDER BY 3 DESC"""
    )


def _said_in(view: View, link: Claim, server: str) -> list[Claim]:
    """A link named without a sense stands for all of its senses that have come up in that server."""
    rows = view.store.rows(
        """SELECT sense FROM claims WHERE language = ? AND start = ? AND relation = ? AND "end" = ? AND ? IN ('', sense)
           AND EXISTS (SELECT 1 FROM standings WHERE claim = id AND ? IN (server, '*'))""",
        (view.viewer.language, *link, server),
    )
    return [link._replace(sense=sense) for (sense,) in rows]
