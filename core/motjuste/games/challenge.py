"""Setting a friend a word to play in taboo."""

from dataclasses import dataclass

from motjuste.errors import MotjusteError
from motjuste.games import dealer
from motjuste.games.game import Game, Result, Start, Turn
from motjuste.games.scores import WEEK
from motjuste.games.screens import Choice, Inputs, Option, Screen, strong, who
from motjuste.games.taboo import Taboo

MOST_WAITING = 5


@dataclass(kw_only=True)
class Challenge(Game):
    name, summary = "challenge", "Set a friend a word to play in taboo"
    is_public, needs_server, patience = True, True, WEEK
    options = (Option("friend", "Who is to play it", None, is_person=True), Option("word", "The word to play", None))

    def begin(self, turn: Turn) -> None:
        viewer, friend = turn.view.viewer, self.chosen["friend"]
        word = self.chosen["word"] = dealer.known_word(turn.table, self.chosen["word"])
        if friend == viewer.person:
            raise MotjusteError("Challenge someone else. To practise alone, give taboo its word option.")
        sent = turn.store.rows(
            "SELECT count(*) FROM challenges WHERE person = ? AND expires > ?", (self.owner, turn.now)
        )
        if sent[0][0] >= MOST_WAITING:
            raise MotjusteError(f"{MOST_WAITING} of your challenges are still waiting. Each lapses after a week.")
        row = (viewer.server, viewer.language, viewer.person, friend, word, turn.now + self.patience)
        turn.write(lambda: turn.store.rows("INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, ?, ?)", row))

    def screen(self) -> Screen:
        friend = self.chosen["friend"]
        if self.is_over:
            return Screen("A challenge", self.ending)
        accept = Choice("accept", "Accept", style="primary", players=[friend], refusal="This challenge is not for you.")
        return Screen("A challenge", [f"{who(self.owner)} has set {who(friend)} a word to play in taboo."], [accept])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        self.end(f"{who(turn.person)} took up the challenge.")
        return Start(Taboo.name, {"mode": "challenge", "word": self.chosen["word"]})

    def abandon(self, turn: Turn) -> None:
        self.end(f"This challenge is over. The word was {strong(self.chosen['word'])}.")
