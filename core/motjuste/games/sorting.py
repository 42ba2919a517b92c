"""Sorting, after PtiClic: put a word's neighbours under types, so that plain associations become typed links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from motjuste.community.claims import LONGEST_TERM, Claim, is_offensive
from motjuste.community.suggest import suggest
from motjuste.errors import MotjusteError
from motjuste.games.game import Turn
from motjuste.games.paired import PASS, WORD, Paired
from motjuste.games.screens import Choice, Field, Form, Inputs, Screen, listed, strong
from motjuste.network.relations import ASSOCIATION, RELATIONS

CLOUD, TYPED_IN_CLOUD, SUGGESTED, BOXES = 10, 2, 2, 4
FAINT = 0.2  # of the strongest link's weight; below it lie chance words from definitions
MATCH, MISMATCH = 40, -20
_TYPES = {  # the first six suit most words
    "noun": ("isa", "syn", "loc", "carac", "use", "partof", "part", "do", "patientof", "cause", "hascause", "subst"),
    "verb": ("syn", "anto", "cause", "hascause", "loc", "use"),
}
_OTHER_TYPES = ("syn", "anto", "cause", "hascause")


@dataclass(kw_only=True)
class Sorting(Paired):
    name, summary = "sorting", "Sort a word's neighbours by how they relate to it"
    options = (WORD,)

    def new_prompt(self, turn: Turn) -> dict[str, Any]:
        view = turn.table
        types = _TYPES.get(next((sense.pos for sense in view.senses(self.word)), "noun"), _OTHER_TYPES)
        links = [link for link in view.links(self.word) if link.weight > 0]
        typed = {link.end: link.relation for link in reversed(links) if link.relation in types}
        plain = [link.end for link in links if link.relation == ASSOCIATION and link.weight > FAINT * links[0].weight]
        plain[CLOUD // 2 : CLOUD // 2] = (each.end for each in suggest(view, self.word, SUGGESTED))
        plain += view.neighbours(self.word, incoming=True, limit=CLOUD)
        # A few whose type is known let a lone player score.
        anchors = list(dict.fromkeys(link.end for link in links if link.end in typed))[:TYPED_IN_CLOUD]
        cloud = dict.fromkeys([*anchors, *(end for end in plain if end not in typed), *typed])
        words = [w for w in cloud if w != self.word and len(w) <= LONGEST_TERM and not is_offensive(view, w)][:CLOUD]
        if not words:
            raise MotjusteError(f"'{self.word}' has no neighbours to sort. Play associations on it first.")
        # A type that the word has already is one that makes sense of it.
        boxes = dict.fromkeys(
            [*(typed[end] for end in anchors), *typed.values(), *turn.random.sample(types[:6], BOXES)]
        )
        return {"cloud": turn.random.sample(words, len(words)), "boxes": sorted(list(boxes)[:BOXES], key=types.index)}

    def question(self) -> Screen:
        cloud = {word: word for word in self.prompt["cloud"]}
        labels = {box: f"{self.word[:20]} {RELATIONS[box].label}..." for box in self.prompt["boxes"]}
        boxes = [Field(box, label, picks=cloud, takes_many=True, is_required=False) for box, label in labels.items()]
        lines = [f"How do these relate to {strong(self.word)}?", listed(cloud), "", "The boxes:", *labels.values()]
        rule = "Put each in a box, or leave it out if none fits. You gain where a partner agrees, and lose where not."
        return Screen(
            "Sorting", [*lines, "", rule], [Choice("answer", "Sort", Form("Sorting", boxes), "primary"), PASS]
        )

    def answers(self, turn: Turn, inputs: Inputs) -> list[Claim]:
        boxes, cloud = self.prompt["boxes"], self.prompt["cloud"]
        links = [Claim(self.word, box, word) for box in boxes for word in cloud if word in inputs.get(box, ())]
        if not 0 < len(links) <= max(len(cloud), BOXES):
            raise MotjusteError(f"Make from 1 to {max(len(cloud), BOXES)} picks, or pass.")
        return links

    def points_together(self, turn: Turn, own: Sequence[Claim], other: Sequence[Claim]) -> int:
        matched = set(own) & set(other)
        mismatched = {link.end for link in (*own, *other)} - {link.end for link in matched}
        return max(0, MATCH * len(matched) + MISMATCH * len(mismatched))
