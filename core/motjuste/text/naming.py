"""Turns words into a name in the style that some code uses."""

import re
import unicodedata

from motjuste.text.fitting import capitalised

_SNAKE, _CAMEL = re.compile(r"\b_*[a-z][a-z\d]*_[a-z]"), re.compile(r"\b_*[a-z][a-z\d]*[A-Z]")
_TYPE = re.compile(r"\b(?:class|struct|enum|interface|trait|type|new|extends|implements|raise)\s+\Z")


def naming_style(before: str, code: str, usual: str) -> str:
    """snake, constant, kebab, camel or pascal: by the name's own prefix, else by the code nearby, else `usual`."""
    prefix = re.split(r"[^\w-]", before[-80:])[-1]
    if re.search(r"[^\W_]_\Z", prefix):
        return "constant" if prefix.isupper() else "snake"
    if _TYPE.search(before[-80:]):
        return "pascal"
    snakes, camels = len(_SNAKE.findall(code)), len(_CAMEL.findall(code))
    return usual if snakes == camels or usual == "kebab" else "snake" if snakes > camels else "camel"


def as_name(phrase: str, style: str) -> str:
    bare = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFD", phrase.lower()))
    first, *rest = parts = re.findall(r"[^\W_]+", bare) or [phrase]
    match style:
        case "camel":
            return "".join([first, *map(capitalised, rest)])
        case "pascal":
            return "".join(map(capitalised, parts))
        case "constant":
            return "_".join(parts).upper()
    return ("-" if style == "kebab" else "_").join(parts)
