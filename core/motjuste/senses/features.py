"""What the fitted model knows of each sense that a word may have in a sentence."""

from functools import cached_property

import numpy as np

from motjuste.network.arrays import Array
from motjuste.network.view import View
from motjuste.senses.context import Context
from motjuste.senses.contextual import Setting
from motjuste.senses.evidence import Support
from motjuste.senses.links import Neighbours, incoming_links, own_links, ties
from motjuste.senses.locating import candidates
from motjuste.senses.weights import softmax, weighted, weights
from motjuste.text.grammar import likely_parts
from motjuste.text.sentences import opens_sentence
from motjuste.text.words import term_key

LEAST_POINTING = 0.12  # how much more a word must be tied to a sense than to its rivals, to be named


class Case:
    """A word in its sentence, and its senses."""

    def __init__(self, view: View, context: Context) -> None:
        self.view, self.index, self.context = view, view.index, context.sentence()
        self.rows = np.array(candidates(self.index, self.context), int)
        self.senses = [self.index.sense(row) for row in self.rows.tolist()]
        self.tagged = np.array([sense.tagged for sense in self.senses], float)

    @cached_property
    def incoming(self) -> Array:
        return incoming_links(self.index, self.rows)

    @cached_property
    def links(self) -> list[Array]:
        return own_links(self.index, self.rows, self.incoming)

    @cached_property
    def setting(self) -> Setting | None:
        """None without the encoder."""
        encoding = self.view.encoding()
        return Setting.read(self.index, *encoding, self.context) if encoding else None

    def supports(self) -> list[Support]:
        if len(self.senses) == 1:
            return [Support()]
        odds = weighted(self.features(), weights("chooser", bool(self.setting)))
        pointing = self._ties["belly"] + self._ties["tail"] + self._ties["two links away"] + self._ties.get("alike", 0)
        supports = []
        for place, own in enumerate(pointing):
            lead = own - softmax(np.delete(odds, place) / 2) @ np.delete(pointing, place, axis=0)
            words = tuple(self._around.words[word] for word in np.argsort(-lead) if lead[word] > LEAST_POINTING)
            supports.append(Support(float(odds[place]), words))
        return supports

    def features(self) -> dict[str, Array]:
        features = self._priors() | {name: table.sum(axis=1) for name, table in self._ties.items()}
        return features | (self.setting.features(self.rows, self.links) if self.setting else {})

    @cached_property
    def _around(self) -> Neighbours:
        return Neighbours.of(self.index, self.context.neighbours(self.index.language))

    @cached_property
    def _ties(self) -> dict[str, Array]:
        found = ties(self.index, self.links, self._around)
        return found | ({"alike": self.setting.likeness(self.rows, self._around)} if self.setting else {})

    def _priors(self) -> dict[str, Array]:
        context, facts = self.context, self.index.senses.take(self.rows)
        parts = likely_parts(context.before) if self.index.language == "en" else {}
        is_name = context.word[0].isupper() and not opens_sentence(context.before)
        # The lexicon lists a word's senses commonest first, in today's English and independently of SemCor.
        everyday = facts["everyday"] / (1 + self.rows - self.index.sense_offsets[facts["term"]])
        return {
            # WordNet's order comes from the same counts, so it only breaks ties.
            "frequency": np.log(self.tagged + 0.5) - np.log([sense.number for sense in self.senses]) / 10,
            "never tagged": self.tagged == 0,
            "everyday": facts["everyday"],
            "everyday order": everyday,
            "modern": facts["everyday"] & np.array([not sense.wordnet_key for sense in self.senses]),
            "wrong case": facts["name"] & context.word.islower(),
            "name": facts["name"] & is_name,
            "uninflected": np.array([term_key(sense.word) == term_key(context.word) for sense in self.senses]),
            "part of speech": np.array([parts.get(sense.pos, 0) for sense in self.senses]),
        }
