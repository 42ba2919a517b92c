"""Links on the command line: `big cat :isa animal`, with or without quotes."""

import re
from collections.abc import Sequence

import click

DISCORD_ID = click.IntRange(min=1)
DISCORD_ID.name = "Discord id"


def split_link(parts: Sequence[str], is_whole: bool = True) -> tuple[str, str, str]:
    """The word, the type and the other word. Unless `is_whole`, the later ones may be missing."""
    word, relation, other, *_ = *re.split(r"(?:^|\s):([^\W\d_]+)(?:\s|$)", " ".join(parts), maxsplit=1), "", ""
    if is_whole and not (word.strip() and other.strip()):
        raise click.UsageError("Give WORD :TYPE OTHER, as in `lion :do roar`. Use :assoc for no type.")
    return word.strip(), relation, other.strip()
