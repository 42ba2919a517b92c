"""The files that ship with motjuste: the everyday lexicon, its vectors and the fitted weights."""

from pathlib import Path

FOLDER = Path(__file__).parent
