"""The editor's settings for the server. See docs/editors.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Options:
    opener: str = "??"
    learn: bool = True
    limit: int = 12
    hover_on_names: bool = False
    idle_minutes: float = 10
    # Where these are None, `settings.toml` decides.
    language: str | None = None
    spelling: str | None = None
    low_memory: bool | None = None
    model_folder: str | None = None

    @property
    def for_core(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("language", "spelling", "low_memory", "model_folder")}


def _matches(pattern: str) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value))


_SWITCH = "true or false", lambda value: isinstance(value, bool)
RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "opener": ("one to four punctuation marks", _matches(r"[^\w\s]{1,4}")),
    "learn": _SWITCH,
    "limit": ("a whole number from 1 to 100", lambda value: type(value) is int and 1 <= value <= 100),
    "hoverOnNames": _SWITCH,
    "idleMinutes": ("a number above 0, up to 1440", lambda value: type(value) in (int, float) and 0 < value <= 1440),
    "language": ("a code such as en or fr", _matches(r"(?i)[a-z]{2,3}([-_]\w+)?")),
    "spelling": ("us or uk", _matches("(?i)us|uk")),
    "lowMemory": _SWITCH,
    "modelFolder": ("a path", _matches(r"[^\0]+")),
}
_CLIENTS_OWN = ("serverPath", "trace", "languages")


def read_options(given: object, defaults: Options | None = None) -> tuple[Options, list[str]]:
    """The options, alone or under `motjuste`, and a message for each malformed one, which is ignored."""
    given = given.get("motjuste", given) if isinstance(given, dict) else given
    options, problems = defaults or Options(), []
    if not isinstance(given, dict):
        return options, [] if given in (None, []) else ["The settings must be a table of names and values."]
    for written, value in given.items():
        name = re.sub("[_-]([a-z])", lambda match: match[1].upper(), written)
        if name in _CLIENTS_OWN or value in (None, ""):
            continue
        if name not in RULES:
            problems.append(f"There is no setting {written!r}. The settings are {', '.join(RULES)}.")
        elif RULES[name][1](value):
            options = replace(options, **{re.sub("[A-Z]", r"_\g<0>", name).lower(): value})
        else:
            problems.append(f"The setting {name} must be {RULES[name][0]}, so it is ignored.")
    return options, problems
