"""The rows of a segment and of the index."""

import numpy as np

from motjuste.network.records import MARKS, RUDE

FORMAT = "3"  # change it with anything that changes what a build writes
NONE = -1
FIELD, ITEM = "\x1f", "\x1e"  # separators within a sense's details
RUDE_BITS = sum(1 << MARKS.index(mark) for mark in RUDE)

TERM = np.dtype(
    [
        ("zipf", "f4"),
        ("rhyme", "u4"),
        ("syllables", "u1"),
        ("letters", "u1"),
        ("words", "u1"),
        ("everyday", "?"),  # the lexicon has it
        ("rude", "?"),  # its main use is a slur or an obscenity
        ("inflected", "?"),  # it is also a form of another term
    ]
)
SENSE = np.dtype(
    [
        ("term", "i4"),
        ("details", "i4"),
        ("document", "i4"),  # senses with the same texts share one
        ("concept", "i4"),
        ("parent", "i4"),  # the sense that it is a kind of
        ("tagged", "u2"),
        ("marks", "u2"),
        ("source", "u2"),
        ("number", "u1"),
        ("pos", "u1"),
        ("everyday", "?"),
        ("name", "?"),
        ("rude", "?"),  # marked so, or an obscure sense of a word that has a rude one
    ]
)
LINK = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("start_sense", "i4"),
        ("end_sense", "i4"),
        ("weight", "f4"),
        ("relation", "u2"),
        ("source", "u2"),
    ]
)
WEIGHTED = np.dtype([("id", "i4"), ("weight", "f4")])
