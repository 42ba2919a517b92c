"""Placeholder until fitted."""

import numpy as np

from motjuste.network.vectors import reduced


class Setting:
    @classmethod
    def read(cls, index, encoder, space, context):
        self = cls()
        self.index = index
        self.space = space
        self.sentence = reduced(encoder.read(context.text, [(context.start, context.end)]).sentence)
        return self

    def features(self, rows, links):
        return {"topic": self.space.centres(self.index.senses["document"][rows]) @ self.sentence}

    def likeness(self, rows, around):
        return np.zeros((len(rows), len(around.words)))

    def centres(self, rows):
        return self.space.centres(self.index.senses["document"][rows])

    def fit(self, rows):
        return self.centres(rows) @ self.sentence
