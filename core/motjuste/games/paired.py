"""Games in which two players answer one prompt, blind and at different times, and what they share is learned."""

import json
from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from motjuste.community import ledger
from motjuste.community.claims import Claim, in_words
from motjuste.community.rules import Manner
from motjuste.games import dealer, scores
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.lessons import learn
from motjuste.games.screens import Choice, Inputs, Option, Screen, listed
from motjuste.network.relations import ASSOCIATION

FINISHERS = 2  # so that most players see a result at once
POINTS_ALONE = 10  # for an answer that the network has already
WORD = Option("word", "Practise on a word of your choice")
PASS = Choice("pass", "Pass")


@dataclass(kw_only=True)
class Paired(Game):
    word: str = ""
    prompt: dict[str, Any] = field(default_factory=dict)  # the same for both players
    partner_round: int = 0
    news: str = ""

    @abstractmethod
    def new_prompt(self, turn: Turn) -> dict[str, Any]:
        """For `self.word`."""

    @abstractmethod
    def question(self) -> Screen:
        """With the choices `answer` and PASS."""

    @abstractmethod
    def answers(self, turn: Turn, inputs: Inputs) -> list[Claim]: ...

    @abstractmethod
    def points_together(self, turn: Turn, own: Sequence[Claim], other: Sequence[Claim]) -> int: ...

    def is_blind(self, link: Claim) -> bool:
        """False for an answer that the prompt gave away."""
        return True

    def suits(self, prompt: dict[str, Any]) -> bool:
        """Whether a waiting round fits the options chosen."""
        return True

    def begin(self, turn: Turn) -> None:
        view = turn.view
        wanted = self.chosen["word"] and dealer.known_word(view, self.chosen["word"])
        played = scores.played(view, self.name) | turn.spent
        if waiting := self._waiting(turn, wanted, played):
            self.partner_round, self.word, self.prompt = waiting
        else:
            self.word = wanted or dealer.deal(turn.table, turn.random, avoid=played)
            self.prompt = self.new_prompt(turn) | {"scores": not wanted}
        turn.write(lambda: self._collect_news(turn))

    def screen(self) -> Screen:
        question = self.question()
        if self.is_over:
            return Screen(question.title, self.ending, [AGAIN])
        return Screen(question.title, [*filter(None, [self.news]), *question.lines], question.choices)

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        if action == PASS.action:
            self.end("Passed.")
            turn.write(lambda: scores.add(turn, self.name, self.word, 0, False))  # so that it is not dealt again
            turn.spent.add(self.word)
            return self.again()
        own = self.answers(turn, inputs)
        turn.write(lambda: self._settle(turn, own))
        return None

    def abandon(self, turn: Turn) -> None:
        self.end(f"This round, on '{self.word}', was left. Nothing was taught.")

    def _waiting(self, turn: Turn, wanted: str, played: Collection[str]) -> tuple[int, str, dict[str, Any]] | None:
        rows = turn.store.rows(
            """SELECT row_number() OVER (PARTITION BY person ORDER BY seats DESC, id), id, person, word, prompt
               FROM rounds
               WHERE server = :server AND game = :game AND seats > 0 AND language = :language AND person != :person
                 AND :word IN ('', word) ORDER BY 1 LIMIT 200""",
            vars(turn.view.viewer) | {"game": self.name, "word": wanted},
        )
        # Any player's round is as likely as another's, so that one cannot take every partner.
        for _, round_id, person, word, text in sorted(rows, key=lambda row: (row[0], turn.random.random())):
            prompt = json.loads(text)
            # A chosen word may be its chooser's own coinage, which others must not be dealt.
            is_fit = wanted or (word not in played and turn.table.knows(word))
            if is_fit and self.suits(prompt) and not ledger.is_banned(turn.store, person, turn.server):
                return round_id, word, prompt | {"scores": not wanted}
        return None

    def _collect_news(self, turn: Turn) -> None:
        unread, values = "person = ? AND server = ? AND news > 0", (turn.person, turn.server)
        if rows := turn.store.rows(f"SELECT word, news FROM rounds WHERE {unread}", values):
            self.news = f"Partners have answered since you played: {listed((f'{w} +{n}' for w, n in rows), 8)}."
            turn.store.rows(f"UPDATE rounds SET news = 0 WHERE {unread}", values)

    def _settle(self, turn: Turn, own: list[Claim]) -> None:
        store, has_points = turn.store, self.prompt["scores"] and self.word not in scores.played(turn.view, self.name)
        known = {link[:3] for link in turn.table.links(self.word) if link.weight > 0}
        near = (*turn.table.neighbours(self.word), *turn.table.neighbours(self.word, incoming=True))
        known |= {(self.word, ASSOCIATION, other) for other in near}
        familiar = [link for link in own if link[:3] in known]
        points = POINTS_ALONE * len(familiar)
        lines = [f"You said: {in_words(own)}.", f"Of those, I knew: {_ends(familiar)}."]
        partner = store.rows("SELECT person, answers FROM rounds WHERE id = ?", (self.partner_round,))
        if partner and not ledger.is_banned(store, partner[0][0], turn.server):
            other = list(map(Claim._make, json.loads(partner[0][1])))
            together = self.points_together(turn, own, other)
            points, together = points + together, together * has_points
            lines.append(f"Your partner also said: {_ends(link for link in own if link in other)}.")
            store.rows(
                "UPDATE rounds SET seats = seats - 1, news = news + ? WHERE id = ?", (together, self.partner_round)
            )
            if together:
                scores.add(turn, self.name, self.word, together, True, partner[0][0])
        elif turn.server:
            self._open_round(turn, own)
            lines.append("Your answers now wait for a partner. You will score again for each that you share.")
        scores.add(turn, self.name, self.word, points * has_points, points > 0)
        lesson = learn(turn, list(filter(self.is_blind, own)), Manner.BLIND, self.name)
        self.end(*lines, scores.gained(points, has_points), lesson)

    def _open_round(self, turn: Turn, own: list[Claim]) -> None:
        viewer = turn.view.viewer
        row = (viewer.server, viewer.language, self.name, viewer.person, self.word, json.dumps(self.prompt))
        turn.store.rows(
            "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)", (*row, json.dumps(own), FINISHERS)
        )


def _ends(links: Iterable[Claim]) -> str:
    return listed(dict.fromkeys(link.end for link in links)) or "none"
