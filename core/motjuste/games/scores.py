"""Points, streaks and leaderboards."""

from itertools import count

from motjuste.community import ledger
from motjuste.community.claims import LONGEST_TERM, is_offensive
from motjuste.games.game import Turn
from motjuste.games.screens import Screen, counted, strong, who
from motjuste.network.view import View

DAILY, DAY, WEEK = "daily", 86_400, 7 * 86_400
MEDALS = "🥇🥈🥉"


def day_of(time: float) -> int:
    """Days change at midnight UTC."""
    return int(time // DAY)


def add(turn: Turn, game: str, word: str, points: int, won: bool, person: str = "", at: float | None = None) -> None:
    """Call it through `Turn.write`."""
    row = (turn.server, person or turn.person, turn.view.viewer.language, game, word, points, won, at or turn.now)
    turn.store.rows("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def gained(points: int, counts: bool) -> str:
    practice = " (not counted: you chose this word, or have played it before)" * bool(points and not counts)
    return f"+{counted(points, 'point')}{practice}." if points else "No points."


def played(view: View, game: str) -> set[str]:
    """The words that the viewer has had in a game. A word scores once."""
    sql = "SELECT DISTINCT word FROM results WHERE person = ? AND game = ?"
    return {word for (word,) in view.store.rows(sql, (view.viewer.person, game))}


def recent_words(view: View, limit: int) -> list[str]:
    """Played lately in the viewer's server, and known to all there. Never a daily word, which would spoil it."""
    rows = view.store.rows(
        """SELECT word FROM results WHERE server = :server AND language = :language
           AND game IN ('aki', 'taboo', 'party') AND (server != '' OR person = :person) ORDER BY at DESC LIMIT 100""",
        vars(view.viewer),
    )
    words = dict.fromkeys(word for (word,) in rows)
    known = (word for word in words if len(word) <= LONGEST_TERM and view.index.term(word) is not None)
    return [word for word in known if not is_offensive(view, word)][:limit]


def dailies(view: View) -> dict[int, bool]:
    """For each day on which the viewer played the daily word, in any server: whether they won."""
    sql = "SELECT at, won FROM results WHERE person = ? AND game = ? AND language = ?"
    rows = view.store.rows(sql, (view.viewer.person, DAILY, view.viewer.language))
    return {day_of(at): bool(won) for at, won in rows}


def streak(view: View, today: int) -> int:
    """Days won in a row. Today does not break it until it is lost."""
    days = dailies(view)
    last = today if today in days else today - 1
    return next(length for length in count() if not days.get(last - length))


def leaders(view: View, since: float = 0) -> list[tuple[str, int]]:
    server = view.viewer.server
    rows = view.store.rows(
        """SELECT person, sum(points) AS total FROM results WHERE server = ? AND at >= ?
           GROUP BY 1 HAVING total > 0 ORDER BY total DESC, person LIMIT 30""",
        (server, since),
    )
    return [(person, total) for person, total in rows if not ledger.is_banned(view.store, person, server)][:10]


def ranking(totals: list[tuple[str, int]]) -> list[str]:
    """A line for each name, best first. Equal scores share a place."""
    lines = []
    for name, points in sorted(totals, key=lambda total: -total[1]):
        place = sum(other > points for _, other in totals)
        rank = MEDALS[place] if place < len(MEDALS) else f"#{place + 1}"  # Discord would renumber `4.` as a list
        lines.append(f"{rank if points else '·'} {name}: {points:,}")
    return lines


def duels(rounds: int, people: int, bot: int) -> str:
    return (
        f"People solved {people:,} of {counted(rounds, 'party round')}. On the same clues, the bot could solve {bot:,}."
    )


def stats(view: View, now: float) -> Screen:
    store, person, server = view.store, view.viewer.person, view.viewer.server
    ((points,),) = store.rows("SELECT total(points) FROM results WHERE person = ? AND server = ?", (person, server))
    lines = [
        f"You: {counted(int(points), 'point')},"
        f" {counted(ledger.agreements(store, person, server), 'link')} agreed with others,"
        f" daily streak {streak(view, day_of(now))}."
    ] * bool(person)
    if not server:
        return Screen("Scores", lines)
    for title, since in (("Last seven days", now - WEEK), ("All time", 0)):
        board = ranking([(who(leader), total) for leader, total in leaders(view, since)])
        lines += ["", strong(title), *(board or ["Nobody has scored yet."])]
    links = dict(store.rows("SELECT status, count(*) FROM standings WHERE server = ? GROUP BY 1", (server,)))
    lines += [
        "",
        f"Links taught here: {links.get('confirmed', 0):,}, and {links.get('pending', 0):,} waiting for review.",
    ]
    ((rounds, people, bot),) = store.rows(
        "SELECT count(*), sum(people), sum(bot) FROM duels WHERE server = ?", [server]
    )
    if rounds:
        lines.append(duels(rounds, people, bot))
    return Screen("Scores", lines)
