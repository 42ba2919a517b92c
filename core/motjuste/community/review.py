"""The queue of links that wait for people, and what moderators and the operator can do."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from motjuste.community import ledger
from motjuste.community.claims import Claim, is_offensive
from motjuste.community.rules import EVERYWHERE, NOBODY, Act, Manner, Status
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


def approve(view: View, link: Claim, server: str) -> None:
    """The caller has checked that the viewer moderates this server. EVERYWHERE is the operator's."""
    if is_offensive(view, link.start) or is_offensive(view, link.end):
        raise MotjusteError("A link with an offensive word cannot be shared.")
    ledger.record(view.store, replace(view.viewer, server=server), [link], Manner.REVIEW, "review", Act.APPROVE)


def undo(view: View, link: Claim, server: str) -> int:
    """Take a link out of a server, whatever its sense, until it is approved there. Counts the links."""
    sql = 'SELECT sense FROM claims WHERE language = ? AND start = ? AND relation = ? AND "end" = ?'
    links = [link._replace(sense=sense) for (sense,) in view.store.rows(sql, (view.viewer.language, *link[:3]))]
    moderator = replace(view.viewer, server=server)
    if server != EVERYWHERE:  # the count must not tell a moderator what was taught elsewhere
        ids = {each: ledger.claim_id(view.store, moderator.language, each) or 0 for each in links}
        links = [each for each in links if ledger.status(view.store, ids[each], server) != Status.UNSEEN]
    return len(ledger.record(view.store, moderator, links, Manner.REVIEW, "review", Act.UNDO))


def standings(view: View, status: Status, server: str | None = None, limit: int = 50) -> list[Standing]:
    """The newest links with a status, in one server or in any, less those on which the operator has ruled."""
    rows = view.store.rows(
        f"""SELECT start, relation, "end", sense, server, teacher FROM standings JOIN claims ON id = claim
            WHERE language = :language AND status = :status AND {"1" if server is None else "server = :server"}
              AND NOT EXISTS (SELECT 1 FROM standings AS ruling WHERE ruling.claim = id AND ruling.server = '*'
                              AND standings.server != '*')
            ORDER BY claim DESC LIMIT :limit""",
        {"language": view.viewer.language, "status": status, "server": server, "limit": limit},
    )
    return [Standing(Claim(*row[:4]), row[4], status, status == Status.PENDING and row[5] == NOBODY) for row in rows]


def set_banned(store: Store, person: str, server: str, banned: bool) -> None:
    """The weights become what they would be had the player said nothing in that server. Lifting it restores them."""
    change = "INSERT OR IGNORE INTO bans VALUES (?, ?)" if banned else "DELETE FROM bans WHERE (mark, server) = (?, ?)"
    with store.transaction():
        store.rows(change, (ledger.mark(store, person), server))
        rows = store.rows("SELECT DISTINCT claim FROM ledger WHERE person = ? AND ? IN (server, '*')", (person, server))
        ledger.refresh(store, [claim for (claim,) in rows])


def teachers_of(view: View, link: Claim) -> list[str]:
    """Who put a link up for review in the viewer's server, so that a moderator can ban them unseen."""
    claim = ledger.claim_id(view.store, view.viewer.language, link)
    sql = "SELECT teacher FROM standings WHERE claim = ? AND server = ? AND teacher != ''"
    return [teacher for (teacher,) in view.store.rows(sql, (claim, view.viewer.server))]


def set_trusted(store: Store, server: str, trusted: bool) -> None:
    change = "INSERT OR IGNORE INTO trusted VALUES (?)" if trusted else "DELETE FROM trusted WHERE server = ?"
    with store.transaction():
        store.rows(change, (server,))
        rows = store.rows("SELECT claim FROM standings WHERE server = ? AND status = 'confirmed'", (server,))
        ledger.refresh(store, [claim for (claim,) in rows])
