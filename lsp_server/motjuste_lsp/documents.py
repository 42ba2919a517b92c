"""Open documents, and positions in them.

pygls's own documents also end a line at U+2028 and form feeds, as the protocol does not, so edits would land wrongly.
"""

import re
from bisect import bisect_right
from codecs import getincrementaldecoder
from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import Self

from lsprotocol.types import Position, Range

from motjuste_lsp.syntax import Region, Scanner, syntax_of

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]*\Z")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document:
    """Offsets and columns count code points. Only Positions are in the client's encoding."""

    def __init__(self, uri: str, language: str, text: str, encoding: str) -> None:
        self.uri, self.syntax = uri, syntax_of(language, uri)
        self._codec, self._width = _CODECS[encoding]
        self._lines, self._scanner = _split(text), Scanner(self.syntax)

    @cached_property
    def text(self) -> str:
        return "".join(self._lines)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self._lines[:-1]))]

    def edited(self, span: Range | None, new: str) -> Self:
        """With a range replaced, or with None the whole text. Requests under way keep the text that they began with."""
        lines = self._lines
        whole = (0, 0), (len(lines) - 1, len(lines[-1]))
        (first, start), (last, end) = sorted(map(self._place, (span.start, span.end))) if span else whole
        # The line before is split again too, since its \r may have gained a \n.
        above = max(0, first - 1)
        changed = _split("".join(lines[above:first]) + lines[first][:start] + new + lines[last][end:])
        document = copy(self)
        document._lines = lines[:above] + (changed if last == len(lines) - 1 else changed[:-1]) + lines[last + 1 :]
        document._scanner = self._scanner.up_to(sum(map(len, lines[:first])))
        for derived in ("text", "_starts"):
            vars(document).pop(derived, None)
        return document

    def line_at(self, position: Position) -> tuple[str, int]:
        """The line, without its ending, and the column."""
        row, column = self._place(position)
        return self._lines[row].rstrip("\r\n"), column

    def offset(self, position: Position) -> int:
        row, column = self._place(position)
        return self._starts[row] + column

    def position(self, offset: int) -> Position:
        row = bisect_right(self._starts, offset) - 1
        return Position(row, len(self._encoded(self._lines[row][: offset - self._starts[row]])) // self._width)

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def region(self, offset: int) -> Region:
        return self._scanner.region(self.text, offset)

    def _place(self, position: Position) -> tuple[int, int]:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        line = self._lines[position.line][: position.character].rstrip("\r\n")
        if line.isascii():
            return position.line, len(line)
        decoder = getincrementaldecoder(self._codec)()  # it holds back half of a character
        return position.line, len(decoder.decode(self._encoded(line)[: position.character * self._width]))

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "replace")  # half of an emoji takes one unit, as it does in the client


def _split(text: str) -> list[str]:
    """Each line with its ending. The last has none, and may be empty."""
    lines = _LINE.findall(text)
    return lines[:-1] if len(lines) > 1 and not lines[-2].endswith(("\r", "\n")) else lines
