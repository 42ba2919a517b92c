"""What a game shows and asks, in terms that both the terminal and Discord can draw."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

ANYONE, MODERATORS = "<anyone>", "<moderators>"
Inputs = Mapping[str, Sequence[str]]  # by field: the text typed, or the values picked

# Text is plain, apart from these spans. A front end escapes the rest.
STRONG, PERSON, TIME = "\x01", "\x02", "\x03"
_SPAN = re.compile("([\x01-\x03])([^\x01-\x04]*)\x04|([^\x01-\x04]+)")


def strong(text: object) -> str:
    return f"{STRONG}{text}\x04"


def who(person: str) -> str:
    return f"{PERSON}{person}\x04"


def when(time: float) -> str:
    """Drawn as `in 40 seconds`."""
    return f"{TIME}{round(time)}\x04"


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of text after its kind, which is empty for plain text."""
    return ((match[1] or "", match[2] or match[3] or "") for match in _SPAN.finditer(text))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Iterable[object], most: int = 30) -> str:
    names = list(map(str, items))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def typed(inputs: Inputs, name: str) -> str:
    """What was typed or picked in a field that takes one value."""
    return next(iter(inputs.get(name, ())), "")


def split_answers(text: str) -> list[str]:
    return [answer for part in re.split(r"[,;\t\r\n]", text) if (answer := part.strip())]


@dataclass(frozen=True)
class Field:
    name: str
    label: str  # 45 characters at most
    hint: str = ""
    picks: Mapping[str, str] = field(default_factory=dict)  # value and label, 25 at most; none for typed text
    takes_many: bool = False  # several picks, or several lines
    is_required: bool = True
    longest: int = 60


@dataclass(frozen=True)
class Form:
    """Seen only by the player who opens it."""

    title: str
    fields: Sequence[Field]  # 4 at most
    secret: Sequence[str] = ()  # lines above the fields


@dataclass(frozen=True)
class Choice:
    action: str
    label: str
    form: Form | None = None
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    players: Sequence[str] = ()  # who may take it: by default, whoever started the game
    refusal: str = "This is someone else's game. Start one of your own."


@dataclass(frozen=True)
class Screen:
    title: str
    lines: Sequence[str] = ()
    choices: Sequence[Choice] = ()  # 25 at most
    file: tuple[str, bytes] | None = None  # its name and content


@dataclass(frozen=True)
class Option:
    """Chosen when a game starts: a slash command's option, and a flag of `motjuste play`."""

    name: str
    description: str
    default: str | int | None = ""  # None if it must be given
    among: Sequence[str] | range = ()
    is_person: bool = False
