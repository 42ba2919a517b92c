"""AKI: the player thinks of a word, and the bot guesses after each clue."""

from dataclasses import dataclass, field
from textwrap import shorten

from motjuste.community.claims import filed, public_term
from motjuste.community.rules import Manner
from motjuste.games import scores
from motjuste.games.clues import CLUE_FIELDS, exchanges, is_same, links_from, read_clue
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.guesser import guess, guess_as_in_paper
from motjuste.games.lessons import learn
from motjuste.games.screens import Choice, Field, Form, Inputs, Option, Screen, counted, strong, typed, who
from motjuste.network.records import Sense
from motjuste.network.view import View
from motjuste.text.words import term_key

MOST_CLUES, MOST_SENSES = 10, 10
POINTS_A_CLUE, MOST_POINTS = 5, 25


@dataclass(kw_only=True)
class Aki(Game):
    name, summary, is_public = "aki", "Think of a word and give clues: I guess it", True
    options = (
        Option("mode", "full guesses best; paper only follows links, as the first AKI did", "full", ("full", "paper")),
    )

    clues: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # one for each clue
    sense: str = ""  # the key of the last guess's sense
    glosses: dict[str, str] = field(default_factory=dict)  # of its senses, by key, the commonest first
    has_given_up: bool = False

    def screen(self) -> Screen:
        rounds = exchanges(self.clues, self.guesses)
        if self.is_over:
            return Screen("AKI", [*rounds, "", *self.ending], [AGAIN])
        clue = Choice("clue", "Give a clue", Form("A clue to your word", CLUE_FIELDS), "primary")
        if not self.clues:
            opening = f"{who(self.owner)}, think of a word. Give me clues one at a time, and I'll guess after each."
            return Screen("AKI", [opening], [clue, Choice("quit", "Quit")])
        choices = [] if self.has_given_up or len(self.clues) == MOST_CLUES else [clue]
        if word := self.guesses[-1]:
            question = f"Is it {strong(word)}?" + (f" ({self.glosses[self.sense]})" if self.sense else "")
            choices.append(Choice("yes", "That's it!", style="success"))
            if others := {key: gloss for key, gloss in self.glosses.items() if key != self.sense and self.sense}:
                form = Form("Which sense?", [Field("sense", "What you meant", picks=others)])
                choices.append(Choice("sense", "Yes, in another sense", form))
        else:
            question = "No idea yet. Give me another clue." if choices else "I give up. What was it?"
        choices.append(Choice("reveal", "Reveal my word", Form("Reveal your word", [Field("word", "Your word was")])))
        return Screen("AKI", [*rounds, "", question], [*choices, Choice("quit", "Quit")])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        view = turn.audience  # the channel reads each guess
        match action:
            case "clue":
                self._guess(view, read_clue(view, inputs, self.clues))
            case "yes" | "sense":
                sense = typed(inputs, "sense") or self.sense
                # A link without a sense means the commonest, so that players who name the word agree with this one.
                self._finish(turn, term_key(self.guesses[-1]), sense if sense in list(self.glosses)[1:] else "")
            case "reveal":
                word = public_term(view, typed(inputs, "word"))
                self._finish(turn, word if view.knows(word) else filed(view, word))
            case _:
                self.end("Game over. Nothing was taught.")
        return None

    def _guess(self, view: View, clue: str) -> None:
        self.clues.append(clue)
        found = (guess_as_in_paper if self.chosen["mode"] == "paper" else guess)(view, self.clues, self.guesses)
        self.has_given_up = found is None
        self.guesses.append(found.word if found else "")
        senses: list[Sense] = []
        if found and found.sense:
            senses = [*[each for each in view.senses(found.word) if not each.is_rude][:MOST_SENSES], found.sense]
        self.sense = senses[-1].key if senses else ""
        self.glosses = {sense.key: shorten(sense.gloss, 100, placeholder="...") for sense in senses}

    def _finish(self, turn: Turn, word: str, sense: str = "") -> None:
        view = turn.audience
        found = next((count for count, said in enumerate(self.guesses, 1) if is_same(view, term_key(said), word)), 0)
        news = "" if view.knows(word) else " That word is new to me."
        line = (
            f"I found {strong(word)} in {counted(found, 'clue')}."
            if found
            else f"You win: it was {strong(word)}.{news}"
        )
        links = links_from(view, word, self.clues, sense)
        points, counts = min(MOST_POINTS, POINTS_A_CLUE * len(links)), word not in scores.played(turn.view, self.name)
        self.end(f"{line} {scores.gained(points, counts)}")
        turn.write(lambda: scores.add(turn, self.name, word, points * counts, won=not found))
        turn.write(lambda: self.ending.append(learn(turn, links, Manner.TAUGHT, self.name)))
