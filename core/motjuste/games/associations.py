"""Associations, after JeuxDeMots: give the answers that another player will give too."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from motjuste.community.claims import Claim, filed, is_offensive, public_term
from motjuste.errors import MotjusteError
from motjuste.games.clues import is_same
from motjuste.games.game import Turn
from motjuste.games.paired import PASS, WORD, Paired
from motjuste.games.screens import Choice, Field, Form, Inputs, Option, Screen, listed, split_answers, strong, typed
from motjuste.network.records import merged
from motjuste.network.relations import ASSOCIATION, RELATIONS
from motjuste.network.view import View

MOST_ANSWERS, MOST_TABOO = 10, 15
WELL_KNOWN = 0.85  # a third player's agreement takes a new link past this
NEW_LINK, TABOO_LINK = 100, 5


@dataclass(kw_only=True)
class Associations(Paired):
    name, summary = "associations", "Give the answers that another player will give too"
    options = (WORD, Option("relation", "The kind of answer to give", "", tuple(RELATIONS)))

    taboo: list[str] = field(default_factory=list)

    def begin(self, turn: Turn) -> None:
        super().begin(turn)
        weights = _weights(turn.table, self.word, self.prompt["relation"])
        known = (end for end, weight in weights.items() if weight >= WELL_KNOWN and not is_offensive(turn.view, end))
        self.taboo = list(known)[:MOST_TABOO]

    def new_prompt(self, turn: Turn) -> dict[str, Any]:
        # A type that the word has already is one that makes sense of it.
        sensible = sorted({link.relation for link in turn.table.links(self.word)} & RELATIONS.keys() | {ASSOCIATION})
        return {"relation": self.chosen["relation"] or turn.random.choice([ASSOCIATION, turn.random.choice(sensible)])}

    def suits(self, prompt: dict[str, Any]) -> bool:
        return self.chosen["relation"] in ("", prompt["relation"])

    def question(self) -> Screen:
        lines = [f"{strong(self.word)} {RELATIONS[self.prompt['relation']].label}..."]
        lines += [f"Taboo, as too well known: {listed(self.taboo)}"] * bool(self.taboo)
        answers = Field("answers", f"Up to {MOST_ANSWERS} answers", "Separated by commas", takes_many=True, longest=500)
        answer = Choice("answer", "Answer", Form("Associations", [answers], lines), "primary")
        rule = (
            f"Give up to {MOST_ANSWERS} answers, separated by commas."
            " You score for those that another player gives too, and most for those that are new to me."
        )
        return Screen("Associations", [*lines, "", rule], [answer, PASS])

    def answers(self, turn: Turn, inputs: Inputs) -> list[Claim]:
        view = turn.table
        ends = dict.fromkeys(filed(view, public_term(view, text)) for text in split_answers(typed(inputs, "answers")))
        links = [Claim(self.word, self.prompt["relation"], end) for end in ends if not is_same(view, end, self.word)]
        if not 0 < len(links) <= MOST_ANSWERS:
            raise MotjusteError(f"Give from 1 to {MOST_ANSWERS} answers, other than the word, separated by commas.")
        return links

    def is_blind(self, link: Claim) -> bool:
        return link.end not in self.taboo

    def points_together(self, turn: Turn, own: Sequence[Claim], other: Sequence[Claim]) -> int:
        weights = _weights(turn.table, self.word, self.prompt["relation"])
        return sum(
            max(TABOO_LINK, round(NEW_LINK * (1 - weights.get(link.end, 0)))) if self.is_blind(link) else TABOO_LINK
            for link in own
            if link in other
        )


def _weights(view: View, word: str, relation: str) -> dict[str, float]:
    return {link.end: link.weight for link in merged(view.links(word)) if link.relation == relation and link.weight > 0}
