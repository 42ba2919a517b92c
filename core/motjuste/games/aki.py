"""AKI: the player thinks of a word, and the bot guesses after each clue."""

from dataclasses import dataclass, field
from textwrap import shorten

from motjuste.community.claims import filed, public_term
from motjuste.community.rules import Manner
from motjuste.games import scores
from motjuste.games.clues import CLUE_FIELDS, links_from, read_clue
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.guesser import guess, guess_as_in_paper
from motjuste.games.lessons import learn
from motjuste.games.screens import Choice, Field, Form, Inputs, Option, Screen, counted, strong, typed, who
from motjuste.network.records import Sense
from motjuste.text.words import term_key

MOST_CLUES, MOST_SENSES = 10, 10
POINTS_A_CLUE, MOST_POINTS = 5, 25


@dataclass(kw_only=True)
class Aki(Game):
    name, summary, is_public = "aki", "Think of a word and give clues: I guess it", True
    options = (Option("mode", "Guess with the full ranker, or exactly as the paper does", "full", ("full", "paper")),)

    clues: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # one for each clue
    sense: str = ""  # the key of the last guess's sense
    glosses: dict[str, str] = field(default_factory=dict)  # of its senses, by key, the commonest first
    has_given_up: bool = False

    def begin(self, turn: Turn) -> None:
        pass

    def screen(self) -> Screen:
        rounds = [f"{clue} → {word or '?'}" for clue, word in zip(self.clues, self.guesses, strict=True)]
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
            question = "I give up. What was it?" if not choices else "No idea yet. Give me another clue."
        choices.append(Choice("reveal", "Tell me the word", Form("You win", [Field("word", "Your word was")])))
        return Screen("AKI", [*rounds, "", question], [*choices, Choice("quit", "Quit")])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        match action:
            case "clue":
                self._guess(turn, read_clue(turn.view, inputs, self.clues))
            case "yes" | "sense":
                word, sense = self.guesses[-1], typed(inputs, "sense") or self.sense
                # A link without a sense means the commonest, so that players who name the word agree with this one.
                sense = sense if sense in list(self.glosses)[1:] else ""
                self._finish(
                    turn, term_key(word), sense, f"I found {strong(word)} in {counted(len(self.clues), 'clue')}."
                )
            case "reveal":
                word = public_term(turn.view, typed(inputs, "word"))
                word = word if turn.view.knows(word) else filed(turn.view, word)
                news = "" if turn.view.knows(word) else " That word is new to me."
                self._finish(turn, word, "", f"You win: it was {strong(word)}.{news}", won=True)
            case _:
                self.end("Game over. Nothing was taught.")
        return None

    def _guess(self, turn: Turn, clue: str) -> None:
        self.clues.append(clue)
        found = (guess_as_in_paper if self.chosen["mode"] == "paper" else guess)(turn.view, self.clues, self.guesses)
        self.has_given_up = found is None
        self.guesses.append(found.word if found else "")
        senses: list[Sense] = []
        if found and found.sense:
            senses = [*[each for each in turn.view.senses(found.word) if not each.is_rude][:MOST_SENSES], found.sense]
        self.sense = senses[-1].key if senses else ""
        self.glosses = {sense.key: shorten(sense.gloss, 100, placeholder="...") for sense in senses}

    def _finish(self, turn: Turn, word: str, sense: str, line: str, won: bool = False) -> None:
        links = links_from(turn.view, word, self.clues, sense)
        points = 0 if word in scores.played(turn.view, self.name) else min(MOST_POINTS, POINTS_A_CLUE * len(links))
        self.end(f"{line} +{counted(points, 'point')}.")
        turn.write(lambda: scores.add(turn, self.name, word, points, won))
        turn.write(lambda: self.ending.append(learn(turn, links, Manner.TAUGHT, self.name)))
