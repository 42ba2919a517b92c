"""Finds the `??query` that the cursor is in."""

import re
from typing import NamedTuple

from lsprotocol.types import Position

from motjuste_lsp.documents import Document
from motjuste_lsp.syntax import Kind

LONGEST = 1_000
# Enter accepts a completion in some editors, so little may open a query: not `really??`, `a ?? b` or `a ??= b`.
_OPENS_IN_PROSE = re.compile(r"""(?:\A|[\s(\[{<>"'`“‘«*—–\ufeff]|(?<![^\W_])_)\Z""")
_OPENS_IN_CODE = re.compile(r"""(?:\A|[\s(\[{<>"'`“‘*.,:=$@#/_-])\Z""")
_NO_QUERY = re.compile(r"[\s?=!)\]}>.,;]")
_ENDS_IN_PROSE = re.compile(r"""(?<!\.\w)[.!?]+(?=["”')\]*_]*(?:\s|\Z))|[)\]}”`]|\s*(?:\*/|["']*\Z)""")
_ENDS_IN_CODE = re.compile(r"""\s*(?:[(){}\[\];"`=#]|:(?!\w)|//|\Z)""")


class Query(NamedTuple):
    start: int  # of the opener
    end: int  # after the closer, if it has one
    text: str


def query_at(document: Document, position: Position, opener: str, *, typing: bool) -> Query | None:
    """A query that has no closer ends at the cursor while it is typed, and otherwise with its sentence or name."""
    line, column = document.line_at(position)
    limit = column if typing else column + len(opener)
    first = max(0, column - LONGEST - 2 * len(opener))
    if line.find(opener, first, limit) < 0:
        return None
    base, found, closed_at = document.offset(position) - column, None, 0
    for match in re.compile(re.escape(opener)).finditer(line, first, limit):
        start, body = match.span()
        kind, _, region_end = document.region(base + start)
        opens = (_OPENS_IN_PROSE if kind == "prose" else _OPENS_IN_CODE).search(line[max(0, start - 2) : start])
        is_bare = typing and body == column
        if start < closed_at or not opens or (_NO_QUERY.match(line, body) and not is_bare):
            continue
        last = body + LONGEST + len(opener)
        rest = line[body : min(last, region_end - base) if kind in ("comment", "string") else last]
        length, closer = _extent(rest, opener, kind, column - body if typing else None)
        found = Query(base + start, base + body + length + closer, rest[:length])
        closed_at = body + length + closer if closer else 0
    return found if found and base + column <= found.end else None


def _extent(rest: str, opener: str, kind: Kind, typed: int | None) -> tuple[int, int]:
    """The lengths of the query that starts `rest`, and of its closer."""
    ending = (_ENDS_IN_CODE if kind == "code" else _ENDS_IN_PROSE).search(rest)
    assert ending
    closer = rest.find(opener)
    # Marks far ahead, after the sentence has ended, are not this query's closer.
    is_near = closer <= max(ending.start(), typed or 0)
    if closer > 0 and is_near and not re.match(r"\s\W*\w", rest[closer - 1] + rest[closer + len(opener) :][:1]):
        return closer, len(opener)
    if typed is None:
        return ending.start(), 0
    is_past_string = kind == "string" and typed >= len(rest) and rest.endswith(('"', "'", "`"))
    return min(typed, len(rest) - is_past_string), 0
