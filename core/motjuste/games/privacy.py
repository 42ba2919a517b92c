"""Showing a player all that is stored about them, and erasing it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from motjuste.community import consent
from motjuste.games import saves
from motjuste.games.game import Game, Result, Turn
from motjuste.games.notice import NOTICE
from motjuste.games.screens import Choice, Inputs, Screen, counted, strong
from motjuste.store import Store

_TABLES = {
    "results": "person = :person",
    "rounds": "person = :person",
    "reports": "person = :person",
    "challenges": ":person IN (person, friend)",
}


@dataclass(kw_only=True)
class Privacy(Game):
    name, summary, learns = "privacy", "See, export or erase what is stored about you", False

    answers: int = 0
    results: int = 0
    exports: bool = False
    is_asking: bool = False

    def begin(self, turn: Turn) -> None:
        count = "SELECT (SELECT count(*) FROM ledger WHERE person = ?), count(*) FROM results WHERE person = ?"
        self.answers, self.results = turn.store.rows(count, (turn.person, turn.person))[0]
        self.exports = consent.allows_export(turn.store, turn.person)

    def screen(self) -> Screen:
        if self.is_over:
            return Screen("Your data", self.ending)
        if self.is_asking:
            warning = "This deletes your answers, points, streak and open games in every server, for good."
            return Screen(
                "Erase everything?", [warning], [Choice("erase", "Erase", style="danger"), Choice("back", "No")]
            )
        lines = [
            *NOTICE[:-1],
            "",
            f"Stored: {counted(self.answers, 'answer')} and {counted(self.results, 'game result')}.",
            f"Export is {strong('on' if self.exports else 'off')}. When it is on, confirmed links that you helped to"
            " teach may be published in word packs, without your name.",
        ]
        toggle = Choice("export", "Stop export" if self.exports else "Allow export")
        return Screen(
            "Your data", lines, [Choice("show", "Show it all"), toggle, Choice("ask", "Erase", style="danger")]
        )

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        from motjuste.games.catalogue import KINDS  # which lists this class

        self.is_asking = action == "ask"
        if action == "show":
            text = json.dumps(everything(turn.store, turn.person), indent=1, ensure_ascii=False)
            return Screen("All that is stored about you", file=("motjuste-data.json", text.encode()))
        if action == "export":
            self.exports = not self.exports
            turn.write(lambda: consent.set_export(turn.store, turn.person, self.exports))
        elif action == "erase":
            turn.write(lambda: erase(turn.store, KINDS, turn.person))
            turn.afterwards.append(lambda: consent.flush(turn.store))
            self.end("Erased. Links that rested on your word have lost it.")
        return None

    def abandon(self, turn: Turn) -> None:
        self.end("Nothing was erased. /privacy opens this again.")


def everything(store: Store, person: str) -> dict[str, object]:
    found: dict[str, object] = {"id": person, "export": consent.allows_export(store, person)}
    found["answers"] = consent.contributions(store, person)
    for table in _TABLES:
        cursor = store.connection.execute(f"SELECT * FROM {table} WHERE person = ?", (person,))
        found[table] = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
    games = store.rows("SELECT name, server, due NOT NULL FROM games WHERE owner = ?", (person,))
    return found | {"games": [{"game": name, "server": server, "open": bool(on)} for name, server, on in games]}


def erase(store: Store, kinds: Mapping[str, type[Game]], person: str) -> None:
    """Follow it with `consent.flush`, once the transaction is over."""
    with store.transaction():
        consent.erase(store, person)
        for table, condition in _TABLES.items():
            store.rows(f"DELETE FROM {table} WHERE {condition}", {"person": person})
        for (game_id,) in store.rows("SELECT id FROM games WHERE instr(state, ?)", (json.dumps(person),)):
            if (save := saves.load(store, kinds, game_id)) and save.game.drop(person):
                saves.update(store, save)
            else:
                store.rows("DELETE FROM games WHERE id = ?", (game_id,))
