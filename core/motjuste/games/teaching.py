"""Teaching one link outright, under the same notice and bans as the games."""

from dataclasses import dataclass

from motjuste.community.claims import claim
from motjuste.community.rules import Manner
from motjuste.games.game import Game, Result, Turn
from motjuste.games.lessons import learn
from motjuste.games.screens import Inputs, Option, Screen
from motjuste.network.relations import RELATIONS


@dataclass(kw_only=True)
class Teach(Game):
    name, summary = "teach", "Teach me a link between two words"
    options = (
        Option("word", "The word to describe, such as lion", None),
        Option("relation", "How they are linked; assoc if they simply go together", None, tuple(RELATIONS)),
        Option("other", "The other word, such as roar", None),
    )

    def begin(self, turn: Turn) -> None:
        link = claim(turn.view, **self.chosen)
        turn.write(lambda: self.end(learn(turn, [link], Manner.TAUGHT, self.name), "/forget takes it back."))

    def screen(self) -> Screen:
        return Screen("Teach", self.ending)

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        """It is over as it begins, and offers no choice."""
