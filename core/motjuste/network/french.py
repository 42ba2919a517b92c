"""What a French network needs and its sources do not say: regular inflections, and which words are rude."""

import re

_VERB_ENDINGS = ("e", "es", "ent", "ez", "é", "ée", "és", "ées", "ant", "ait")
_ENDINGS = {  # the first pattern that fits a word gives its forms
    re.compile(pattern): endings
    for pattern, endings in {
        r"(?<=\w\w)er$": ("ers", *_VERB_ENDINGS),
        r"(?<=\w\w)ir$": ("irs", "it", "issent", "issant", "i", "ie"),
        r"al$": ("aux", "ale", "ales", "als"),
        r"(?<=[ae]u)$": ("x", "s"),
        r"eux$": ("euse", "euses"),
        r"if$": ("ifs", "ive", "ives"),
        r"(?<=[éditn])$": ("s", "e", "es"),
        r"(?<![sxz])$": ("s",),
    }.items()
}
# Model-written. Words whose main use is an obscenity or a slur.
RUDE = frozenset(
    """baisable baise baiseur baiseuse bamboula bicot bite bougnoul bougnoule branlette branler branleur branleuse
    chiasse chier chieur chieuse chinetoque chiotte chiottes connard connasse conne couille couilles couillon enculade
    enculé enculée enculer enculeur enfoiré fiotte foufoune foutre gouine grognasse merde merdeux merdique négresse
    nègre négro niakoué nichon nichons nique niquer partouze pédé pétasse pouffiasse poufiasse putain putasse pute
    salaud salopard salope tafiole tarlouze tantouze travelo youpin youpine youtre zob""".split()  # noqa: SIM905
)


def regular_forms(word: str) -> list[str]:
    """Guesses, some of which are no words. Nobody types those."""
    if len(word) < 3 or not word.isalpha():
        return []
    found = ((match, endings) for pattern, endings in _ENDINGS.items() if (match := pattern.search(word)))
    match, endings = next(found, (None, ()))
    return [word[: match.start()] + ending for ending in endings] if match else []
