"""Makes a word fit the text around it: its capitals, and the `a` or `an` before it."""

import re

from motjuste.text.sentences import opens_sentence

_ARTICLE = re.compile(r"""(?<![\w'’.-])(an?)\s+["'“‘(*_]*\Z""", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"(?!e[uw]|on[c]?e\b|one-|ouija|u(?!nin|nim|nid[e]|na[^n]|nan[^i]|n[eou]|p[^a]|sh)[^aeiou][aeiou]|ukr)[aeiouàâéèêîô]"
    r"|h(?:our|onest|ono|eir|ors d)|8|1[18]\b|[aefhilmnorsx]-"
)


def article_for(word: str) -> str:
    is_spelled_out = re.match(r"[A-Z]{1,3}\b|[A-Z][^aeiouAEIOUa-z]{3}", word)
    has_vowel = word[0] in "AEFHILMNORSX" if is_spelled_out else _VOWEL_SOUND.match(word.lower())
    return "an" if has_vowel else "a"


def corrected_article(before: str, word: str) -> tuple[int, int, str] | None:
    """The span of `before` that holds the wrong article for this word, and the right one."""
    match = _ARTICLE.search(before, max(0, len(before) - 40))
    if not match or match[1].lower() == (article := article_for(word)):
        return None
    if match[1] == "A" and not opens_sentence(before[: match.start()]):
        return None  # as in `plan A`
    return match.start(), match.end(1), match[1][0] + article[1:]


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_like(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word
