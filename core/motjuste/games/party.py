"""Party: a night of taboo. Players take turns to give clues, and the channel races the bot."""

from dataclasses import dataclass, field

from motjuste.community.claims import public_term
from motjuste.community.rules import Manner
from motjuste.errors import MotjusteError
from motjuste.games import dealer, decks, scores
from motjuste.games.clues import CLUE_FIELDS, check_allowed, forbidden, is_near, is_same, links_from, read_clue, spoken
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.guesser import guess, guess_as_in_paper
from motjuste.games.lessons import learn
from motjuste.games.screens import (
    ANYONE,
    MODERATORS,
    Choice,
    Field,
    Form,
    Inputs,
    Option,
    Screen,
    counted,
    listed,
    strong,
    typed,
    when,
    who,
)
from motjuste.games.taboo import card
from motjuste.text.words import term_key

BOT, BOT_WAITS = "<bot>", 20
MOST_PLAYERS, MOST_CLUES, MOST_GUESSES, SHOWN = 25, 8, 200, 15
POINTS, COST_OF_A_CLUE, LEAST_POINTS = 50, 5, 10


@dataclass(kw_only=True)
class Party(Game):
    name, summary = "party", "A night of taboo: take turns giving clues, and race the bot"
    is_public, needs_server = True, True
    options = (
        Option("deck", "easy, medium, hard, or the name of one of this server's word lists", "easy"),
        Option("bot", "How well the bot guesses", "hard", ("easy", "hard", "off")),
        Option("laps", "How many times each player gives clues", 2, range(1, 11)),
        Option("seconds", "The length of a round", 90, range(30, 301)),
    )

    turns: dict[str, int] = field(default_factory=dict)  # those who joined, and how many rounds each has led
    points: dict[str, int] = field(default_factory=dict)
    used: list[str] = field(default_factory=list)  # the last is this round's word
    duels: list[int] = field(default_factory=lambda: [0, 0, 0])  # rounds with a clue; won by people; known to the bot
    news: list[str] = field(default_factory=list)  # of the last round
    giver: str = ""
    barred: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    wrong: list[list[str]] = field(default_factory=list)  # who said what
    silent: list[str] = field(default_factory=list)  # what the bot would have said after each clue, with no waiting
    round_ends: float = 0

    def begin(self, turn: Turn) -> None:
        self.chosen["deck"] = term_key(self.chosen["deck"])
        if self.chosen["deck"] not in dealer.LEVELS:
            decks.words_of(turn.view, self.chosen["deck"])
        self._join(turn.person)

    def screen(self) -> Screen:
        board = scores.ranking([(_named(person), points) for person, points in self.points.items()])[:SHOWN]
        if self.is_over:
            rounds, people, bot = self.duels
            duels = [scores.duels(rounds, people, bot)] * bool(rounds)
            podium = ["", *board, "", *duels] * bool(self.used)
            return Screen("Party: the podium" if podium else "Party", [*self.news, *self.ending, *podium], [AGAIN])
        hosts, not_host = [self.owner, MODERATORS], "Only the party's host or a moderator can do that."
        seats = [Choice("join", "Join", players=[ANYONE]), Choice("leave", "Leave", players=[ANYONE])]
        end = Choice("end", "End the party", style="danger", players=hosts, refusal=not_host)
        if not self.used:
            lines = [
                "Each player in turn gets a word, and gives clues that avoid its taboo words. Anyone may guess.",
                "Deck: {deck}. Bot: {bot}. Turns each: {laps}. Rounds of {seconds} seconds.".format(**self.chosen),
                f"Playing: {listed(map(who, self.turns))}",
            ]
            start = Choice("start", "Start", style="success", players=hosts, refusal=not_host)
            return Screen("Party", lines, [start, *seats, end])
        clue = Form("Give a clue", CLUE_FIELDS, card(self.used[-1], self.barred))
        choices = [
            Choice(
                "clue", "See the word, give a clue", clue, "primary", [self.giver], "It is not your turn for clues."
            ),
            Choice("guess", "Guess", Form("Guess", [Field("guess", "The word is")]), "success", [ANYONE]),
            Choice("skip", "Skip", players=[self.giver, *hosts], refusal="Only the clue-giver or the host can skip."),
        ]
        lines = [
            *self.news,
            "",
            f"{who(self.giver)} gives the clues. Time runs out {when(self.round_ends)}.",
            f"Clues: {listed(strong(spoken(clue)) for clue in self.clues) or 'none yet'}",
        ]
        if self.wrong:
            lines.append(f"Not it: {listed(f'🤖 {word}' if by == BOT else word for by, word in self.wrong[-SHOWN:])}")
        return Screen(f"Party: round {len(self.used)}", [*lines, "", *board], [*choices, *seats, end])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        match action:
            case "join":
                self._join(turn.person)
            case "leave":
                self._leave(turn)
            case "start":
                if len(self.turns) < 2 and self.chosen["bot"] == "off":
                    raise MotjusteError("With the bot off, a party needs two players.")
                self._next_round(turn)
            case "clue":
                self._give(turn, read_clue(turn.table, inputs, self.clues))
            case "guess":
                self._hear(turn, public_term(turn.table, typed(inputs, "guess")))
            case "skip":
                self._end_round(turn, "Skipped.")
            case _:
                self._stop("The party was ended.")
        return None

    def moved(self) -> None:
        """A step is a round, so that one player's move does not spoil the form that another is filling in."""
        self.step += self.is_over

    def tick(self, turn: Turn) -> None:
        if turn.now >= self.round_ends:
            return self._end_round(turn, "Time is up.")
        self.deadline = self.round_ends
        wrong = [word for _, word in self.wrong]
        if self.chosen["bot"] == "hard":
            found = guess(turn.table, self.clues, wrong)
        else:  # by the paper's procedure, on the latest clue alone
            found = guess_as_in_paper(turn.table, self.clues[-1:], wrong) or guess(turn.table, self.clues, wrong)
        if found.word:
            self._judge(turn, BOT, term_key(found.word))
        return None

    def abandon(self, turn: Turn) -> None:
        self._stop("Everyone has gone, so the party is over.")

    def drop(self, person: str) -> bool:
        self.turns.pop(person, None)
        self.points.pop(person, None)
        self.wrong, self.news = [pair for pair in self.wrong if pair[0] != person], []
        self.owner = next(iter(self.turns), "") if person == self.owner else self.owner
        if person == self.giver:  # the next tick ends the round
            self.giver, self.clues, self.silent, self.round_ends = self.owner, [], [], 1
            self.deadline = None if self.is_over else self.round_ends
        return bool(self.turns)

    def _join(self, person: str) -> None:
        if person in self.turns:
            raise MotjusteError("You are in already.")
        if len(self.turns) == MOST_PLAYERS:
            raise MotjusteError(f"{MOST_PLAYERS} players are giving clues, which is the most. You can still guess.")
        self.turns[person] = min(self.turns.values(), default=0)
        self.points.setdefault(person, 0)

    def _leave(self, turn: Turn) -> None:
        if self.turns.pop(turn.person, None) is None:
            raise MotjusteError("You have not joined.")
        if not self.turns:
            self._stop("Everyone has left.")
        elif turn.person == self.giver:
            self._end_round(turn, "The clue-giver left.")
        if turn.person == self.owner:
            self.owner = next(iter(self.turns), self.owner)

    def _give(self, turn: Turn, clue: str) -> None:
        if len(self.clues) == MOST_CLUES:
            raise MotjusteError(f"A round has {MOST_CLUES} clues at most. Wait for a guess, or skip.")
        check_allowed(turn.table, clue, self.used[-1], self.barred)
        self.clues.append(clue)
        self.silent.append(guess(turn.table, self.clues, self.silent).word)
        if self.chosen["bot"] != "off":
            self.deadline = min(self.deadline or self.round_ends, turn.now + BOT_WAITS)

    def _hear(self, turn: Turn, word: str) -> None:
        if turn.person == self.giver:
            raise MotjusteError("You are giving the clues.")
        if not self.clues:
            raise MotjusteError("Wait for the first clue.")
        if any(word == other for _, other in self.wrong):
            raise MotjusteError("That has been tried.")
        self._judge(turn, turn.person, word)

    def _judge(self, turn: Turn, person: str, word: str) -> None:
        if not (is_same if person == BOT else is_near)(turn.table, word, self.used[-1]):
            self.wrong = [*self.wrong[-MOST_GUESSES:], [person, word]]
            return
        target, giver = self.used[-1], self.giver
        for_giver = LEAST_POINTS if person == BOT else POINTS - COST_OF_A_CLUE * (len(self.clues) - 1)
        gains, links = {person: POINTS, giver: for_giver}, links_from(turn.table, target, self.clues)
        for winner, points in gains.items():
            self.points[winner] = self.points.get(winner, 0) + points

        def record() -> None:
            for winner in gains.keys() - {BOT}:
                scores.add(turn, self.name, target, gains[winner], person != BOT, winner)
            self.news.append(learn(turn, links, Manner.HINTED, self.name, giver))

        turn.write(record)
        self._end_round(turn, f"{_named(person)} got it in {counted(len(self.clues), 'clue')}!", person != BOT)

    def _end_round(self, turn: Turn, how: str, people_won: bool = False) -> None:
        self.news = [f"{how} The word was {strong(self.used[-1])}."]
        if self.clues:
            bot_knew = any(is_same(turn.table, word, self.used[-1]) for word in self.silent)
            self.duels = [total + gain for total, gain in zip(self.duels, (1, people_won, bot_knew), strict=True)]
            turn.write(
                lambda: turn.store.rows("INSERT INTO duels VALUES (?, ?, ?)", (turn.server, people_won, bot_knew))
            )
        self._next_round(turn)

    def _next_round(self, turn: Turn) -> None:
        self.step += 1
        self.clues, self.wrong, self.silent = [], [], []
        self.giver = min(self.turns, key=self.turns.__getitem__)
        if self.turns[self.giver] >= self.chosen["laps"]:
            return self.end()
        if not (word := self._deal(turn)):
            return self.end("The deck has run out.")
        self.turns[self.giver] += 1
        self.used.append(word)
        self.barred = forbidden(turn.table, word)
        self.deadline = self.round_ends = turn.now + self.chosen["seconds"]
        return None

    def _deal(self, turn: Turn) -> str:
        if (name := self.chosen["deck"]) in dealer.LEVELS:
            return dealer.deal(turn.table, turn.random, name, self.used)
        try:
            left = [word for word in decks.words_of(turn.view, name) if word not in self.used]
        except MotjusteError:  # a moderator has deleted it since
            return ""
        return turn.random.choice(left) if left else ""

    def _stop(self, why: str) -> None:
        self.end(why + (f" The last word was {strong(self.used[-1])}." if self.used else ""))


def _named(person: str) -> str:
    return "🤖 The bot" if person == BOT else who(person)
