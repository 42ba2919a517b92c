"""The sense game's answers, kept as rounds, and the tags that players have agreed on."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from motjuste.community import consent, ledger
from motjuste.senses.context import Context
from motjuste.store import Store

GAME, UNCLEAR, NO_SENSE = "senses", "unclear", "none"
AGREEING, MOST_ANSWERS = 2, 4


class Item(NamedTuple):
    """A word in a sentence."""

    word: str
    text: str
    start: int
    end: int

    @classmethod
    def from_prompt(cls, word: str, prompt: str) -> Self:
        return cls(word, *json.loads(prompt))

    @property
    def prompt(self) -> str:
        return json.dumps(self[1:])

    @property
    def context(self) -> Context:
        return Context(*self[1:])


class Answer(NamedTuple):
    person: str
    pick: str  # a sense's key, UNCLEAR or NO_SENSE


def answers(store: Store, server: str, language: str, item: Item) -> list[Answer]:
    """In order, less those of banned players."""
    rows = store.rows(
        """SELECT person, answers FROM rounds
           WHERE game = ? AND word = ? AND server = ? AND language = ? AND prompt = ? ORDER BY id""",
        (GAME, item.word, server, language, item.prompt),
    )
    return [Answer(person, json.loads(pick)) for person, pick in rows if not ledger.is_banned(store, person, server)]


def agreed(given: Iterable[Answer]) -> str:
    """The first pick that two have made, if any."""
    return next((pick for pick, count in Counter(each.pick for each in given).items() if count >= AGREEING), "")


def is_settled(given: Sequence[Answer]) -> bool:
    return bool(agreed(given)) or len(given) >= MOST_ANSWERS


def add(store: Store, server: str, language: str, item: Item, answer: Answer, news: int) -> list[Answer]:
    """Gives all of the item's answers. Whoever made the same pick before will be told of `news` points."""
    named = (GAME, item.word, server, language, item.prompt)
    own = "game = ? AND word = ? AND server = ? AND language = ? AND prompt = ?"
    store.rows(f"UPDATE rounds SET news = ? WHERE {own} AND answers = ?", (news, *named, json.dumps(answer.pick)))
    store.rows(
        "INSERT INTO rounds (game, word, server, language, prompt, person, answers, seats) VALUES (?,?,?,?,?,?,?,0)",
        (*named, answer.person, json.dumps(answer.pick)),
    )
    given = answers(store, server, language, item)
    store.rows(
        f"UPDATE rounds SET seats = ? WHERE {own}", (0 if is_settled(given) else MOST_ANSWERS - len(given), *named)
    )
    return given


def waiting(store: Store, server: str, language: str, person: str) -> list[Item]:
    """The open items that others have answered and this player has not, oldest first."""
    rows = store.rows(
        """SELECT word, prompt FROM rounds WHERE server = ? AND game = ? AND seats > 0 AND language = ?
           GROUP BY word, prompt HAVING NOT max(person = ?) ORDER BY min(id) LIMIT 100""",
        (server, GAME, language, person),
    )
    return [Item.from_prompt(*row) for row in rows]


def exportable_tags(store: Store, language: str, own_server: str) -> Iterator[tuple[Item, str]]:
    """Each item and sense on which two players agree who allow export, or who played in the operator's own server."""
    sql = "SELECT server, word, prompt, person, answers FROM rounds WHERE game = ? AND language = ? ORDER BY id"
    given: defaultdict[tuple[str, Item], list[Answer]] = defaultdict(list)
    for server, word, prompt, person, pick in store.rows(sql, (GAME, language)):
        if not ledger.is_banned(store, person, server) and (
            server == own_server or consent.allows_export(store, person)
        ):
            given[server, Item.from_prompt(word, prompt)].append(Answer(person, json.loads(pick)))
    tags = dict.fromkeys((item, agreed(each)) for (_, item), each in given.items())
    return ((item, key) for item, key in tags if key not in ("", UNCLEAR, NO_SENSE))
