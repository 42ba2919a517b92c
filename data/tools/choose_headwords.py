"""Prints the dictionary words that deserve a lexicon entry, commonest first.

Names, inflections, British doubles and derivations whose meaning follows from their base are left out.
"""

import re
from collections import defaultdict

from wordfreq import zipf_frequency

from motjuste.sources import wordnet

RAREST, RAREST_DERIVATION = 2.0, 2.9
RAREST_INFLECTION = 3.9  # common ones often have a meaning of their own: painting, glasses, hardly
ROMAN_NUMERAL = re.compile(r"m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
AMERICAN = {"our": "or", "ise": "ize", "isation": "ization", "ised": "ized", "yse": "yze", "tre": "ter", "ae": "e"}
TRIVIAL = ("s", "es", "ed", "ing", "ly", "ally", "ness", "est")
TRANSPARENT = ("er", "able", "ment", "ation", "ize", "ish", "less", "like", "ity")
PREFIXES = ("un", "non", "re")


def spellings() -> dict[str, list[str]]:
    """How each word is written, once for each of its senses."""
    found = defaultdict(list)
    for synset in wordnet.synsets().values():
        for word in synset.words:
            found[word.lower()].append(word)
    return found


def bases(word: str, endings: tuple[str, ...]) -> set[str]:
    stems = [word.removesuffix(ending) for ending in endings if word.endswith(ending) and len(word) > len(ending) + 2]
    undoubled = {stem[:-1] for stem in stems if stem[-1] == stem[-2]}
    return {*stems, *(stem + "e" for stem in stems), *(re.sub("i$", "y", stem) for stem in stems), *undoubled}


def headwords() -> list[str]:
    written = spellings()
    words = {
        word: zipf_frequency(word, "en")
        for word, forms in written.items()
        if re.fullmatch("[a-z]{3,}", word) and 2 * forms.count(word) > len(forms)
    }

    def derived(word: str, endings: tuple[str, ...], margin: float) -> bool:
        return any(words.get(base, 0) > words[word] + margin for base in bases(word, endings))

    def wanted(word: str) -> bool:
        if words[word] < RAREST or (ROMAN_NUMERAL.fullmatch(word) and word != "mix"):
            return False
        if words[word] < RAREST_INFLECTION and derived(word, TRIVIAL, 0):
            return False
        if any(uk in word and words.get(word.replace(uk, us), 0) > words[word] for uk, us in AMERICAN.items()):
            return False
        prefixed = any(word.startswith(start) and words.get(word[len(start) :], 0) > 3.5 for start in PREFIXES)
        return words[word] >= RAREST_DERIVATION or not (prefixed or derived(word, TRANSPARENT, 0.5))

    return sorted(filter(wanted, words), key=lambda word: (-words[word], word))


if __name__ == "__main__":
    print(*headwords(), sep="\n")
