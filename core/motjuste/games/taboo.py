"""Taboo: make the bot say a word without using its strongest neighbours. This grows the long tail."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from motjuste.community.rules import Manner
from motjuste.errors import MotjusteError
from motjuste.games import dealer, scores
from motjuste.games.clues import CLUE_FIELDS, check_allowed, exchanges, forbidden, is_same, links_from, read_clue
from motjuste.games.game import AGAIN, Game, Post, Result, Start, Turn
from motjuste.games.guesser import guess
from motjuste.games.lessons import learn
from motjuste.games.scores import DAILY, DAY
from motjuste.games.screens import Choice, Form, Inputs, Option, Screen, counted, listed, strong, when, who
from motjuste.network.view import View

MOST_CLUES, MOST_RECENT = 6, 10
FULL_POINTS, COST_OF_A_CLUE = 100, 15


def card(word: str, barred: list[str]) -> list[str]:
    return [f"Your word: {strong(word)}", f"Taboo: {listed(barred) or 'only the word itself'}"]


@dataclass(kw_only=True)
class Taboo(Game):
    name, summary = "taboo", "Make me say a word, without using the obvious clues"
    options = (
        Option(
            "mode",
            "A dealt word, the word of the day, one played here lately, or a friend's challenge",
            "dealt",
            ("dealt", DAILY, "recent", "challenge"),
        ),
        Option("level", "How rare a dealt word is", "", tuple(dealer.LEVELS)),
        Option("word", "Practise on a word of your choice"),
    )

    word: str = ""
    barred: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    offered: list[str] = field(default_factory=list)  # recent words, until one is picked
    challenger: str = ""
    started: float = 0  # a daily game belongs to the day when it began
    boast: list[str] = field(default_factory=list)  # the result, until it is shared

    def begin(self, turn: Turn) -> None:
        self.started, mode = turn.now, self.chosen["mode"]
        if mode == "challenge":
            self._accept_challenge(turn)
        elif self.chosen["word"]:
            if mode != "dealt":
                raise MotjusteError("Choose a mode or a word, not both.")
            self._play(turn, dealer.known_word(turn.view, self.chosen["word"]))
        elif mode == DAILY:
            self._check_first_try(turn)
            self._play(turn, dealer.daily(turn.table, scores.day_of(turn.now)))
        elif mode == "recent":
            self.offered = scores.recent_words(turn.view, MOST_RECENT)
            if not self.offered:
                raise MotjusteError("No words have been played here yet. Play a dealt one.")
        else:
            self._play(turn, dealer.deal(turn.table, turn.random, self.chosen["level"], self._played(turn)))

    def screen(self) -> Screen:
        title = "Daily taboo" if self._is_daily else "Taboo"
        rounds = exchanges(self.clues, self.guesses)
        if self.is_over:
            share = [Choice("share", "Share the result")] * bool(self.boast)
            return Screen(title, [*rounds, "", *self.ending], [*share, AGAIN])
        if self.offered:
            return Screen(title, ["Pick a word played lately."], [Choice(f"pick {w}", w) for w in self.offered])
        lines = card(self.word, self.barred)
        clue = Choice("clue", "Give a clue", Form("A clue to your word", CLUE_FIELDS, lines), "primary")
        left = f"Make me say it. {counted(MOST_CLUES - len(self.clues), 'clue')} left."
        return Screen(title, [*lines, "", *rounds, left], [clue, Choice("quit", "Give up")])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        if action == "share":
            lines, self.boast = self.boast, []
            return Post(Screen("motjuste taboo", lines))
        if action == "quit":
            self._finish(turn, won=False)
        elif action == "clue":
            self._guess(turn, read_clue(turn.view, inputs, self.clues))
        else:
            self._play(turn, action.removeprefix("pick "))
        return None

    def again(self) -> Start:
        return Start(self.name, {"level": self.chosen["level"]})

    def abandon(self, turn: Turn) -> None:
        revealed = f" The word was {strong(self.word)}." if self.word else ""
        self.end(f"This game was left.{revealed} Nothing was taught.")

    def drop(self, person: str) -> bool:
        if self.challenger == person:
            self.challenger, self.boast = "", []
        return person != self.owner

    @property
    def _is_daily(self) -> bool:
        return bool(self.chosen["mode"] == DAILY)

    def _view(self, turn: Turn) -> View:
        """Where results are compared, nobody's own links help them."""
        return turn.table if self._is_daily or self.challenger else turn.view

    def _played(self, turn: Turn) -> set[str]:
        return scores.played(turn.view, self.name)

    def _play(self, turn: Turn, word: str) -> None:
        self.word, self.barred, self.offered = word, forbidden(self._view(turn), word), []

    def _accept_challenge(self, turn: Turn) -> None:
        waiting = turn.store.rows(
            """SELECT id, person, word FROM challenges
               WHERE friend = :person AND server = :server AND language = :language AND expires > :now
                 AND :word IN ('', word) ORDER BY id""",
            vars(turn.view.viewer) | {"now": turn.now, "word": self.chosen["word"]},
        )
        if not waiting:
            raise MotjusteError("No challenge is waiting for you here.")
        challenge, self.challenger, word = waiting[0]
        self._play(turn, word)
        turn.write(lambda: turn.store.rows("DELETE FROM challenges WHERE id = ?", (challenge,)))

    def _check_first_try(self, turn: Turn) -> None:
        if (day := scores.day_of(self.started)) in scores.dailies(turn.view):
            raise MotjusteError(f"You have played today's word. The next comes {when((day + 1) * DAY)}.")

    def _enter_daily(self, turn: Turn) -> None:
        """The first clue uses up the day's try, so that leaving a bad start does not earn another."""
        self._check_first_try(turn)
        scores.add(turn, DAILY, self.word, 0, False, at=self.started)

    def _guess(self, turn: Turn, clue: str) -> None:
        view = self._view(turn)
        check_allowed(view, clue, self.word, self.barred)
        if self._is_daily and not self.clues:
            turn.write(lambda: self._enter_daily(turn))
        self.clues.append(clue)
        self.guesses.append(guess(view, self.clues, self.guesses).word)
        if (won := is_same(view, self.guesses[-1], self.word)) or len(self.clues) == MOST_CLUES:
            self._finish(turn, won)

    def _finish(self, turn: Turn, won: bool) -> None:
        is_own_choice = self.chosen["word"] and not self.challenger
        counts = not is_own_choice and (self._is_daily or self.word not in self._played(turn))
        points = won * (FULL_POINTS - COST_OF_A_CLUE * (len(self.clues) - 1))
        links = links_from(turn.audience, self.word, self.clues)
        self.end(
            f"Got it: {strong(self.word)}! {scores.gained(points, counts)}" if won else f"It was {strong(self.word)}."
        )
        if self.clues:
            turn.write(lambda: self._record(turn, points * counts, won))
        turn.write(lambda: self.ending.append(learn(turn, links, Manner.HINTED, self.name)))

    def _record(self, turn: Turn, points: int, won: bool) -> None:
        what = f"a challenge from {who(self.challenger)}" if self.challenger else "taboo"
        squares = "🟥" * (len(self.clues) - won) + "🟩" * won + f" {len(self.clues) if won else 'X'}/{MOST_CLUES}"
        if self._is_daily:
            sql = "UPDATE results SET points = ?, won = ? WHERE person = ? AND game = ? AND at = ?"
            turn.store.rows(sql, (points, won, self.owner, DAILY, self.started))
            what = f"the word of {datetime.fromtimestamp(self.started, UTC):%Y-%m-%d}"
            squares += f" · streak {scores.streak(turn.view, scores.day_of(self.started))}"
        else:
            scores.add(turn, self.name, self.word, points, won)
        self.boast = [f"{who(self.owner)} played {what}", squares]
        self.ending.append(squares)
