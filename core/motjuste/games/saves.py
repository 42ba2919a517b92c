"""Games as the store holds them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from motjuste.games.game import Game
from motjuste.network.view import Viewer
from motjuste.store import Store

KEPT_SECONDS = 86_400  # after a game ends, for its last screen's buttons


@dataclass
class Save:
    id: str
    game: Game
    server: str
    language: str
    version: int = 0
    expires: float = 0
    place: str = ""

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.game.owner, self.server, self.language)

    @property
    def due(self) -> float | None:
        return None if self.game.is_over else min(self.expires, self.game.deadline or self.expires)


def load(store: Store, kinds: Mapping[str, type[Game]], game_id: str) -> Save | None:
    sql = "SELECT name, state, server, language, version, expires, place FROM games WHERE id = ?"
    for name, state, *rest in store.rows(sql, (game_id,)):
        return Save(game_id, kinds[name](**json.loads(state)), *rest)
    return None


def insert(store: Store, save: Save) -> None:
    game = save.game
    row = (save.id, game.name, game.owner, save.server, save.language, json.dumps(asdict(game)), save.expires, save.due)
    store.rows("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?)", (*row, save.place))


def is_current(store: Store, save: Save) -> bool:
    return store.rows("SELECT version FROM games WHERE id = ?", (save.id,)) == [(save.version,)]


def update(store: Store, save: Save) -> None:
    save.version += 1
    store.rows(
        "UPDATE games SET owner = ?, state = ?, version = ?, expires = ?, due = ?, place = ? WHERE id = ?",
        (save.game.owner, json.dumps(asdict(save.game)), save.version, save.expires, save.due, save.place, save.id),
    )


def tidy(store: Store, now: float) -> None:
    """Delete what is no longer needed."""
    with store.transaction():
        store.rows("DELETE FROM games WHERE expires < ?", (now - KEPT_SECONDS,))
        store.rows("DELETE FROM moves WHERE at < ?", (now - KEPT_SECONDS,))
        store.rows("DELETE FROM challenges WHERE expires < ?", (now,))
