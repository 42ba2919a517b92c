"""Open documents, and positions in them.

pygls's own documents also end a line at U+2028 and form feeds, as the protocol does not, so edits would land wrongly.
"""

import re
from bisect import bisect_right
from codecs import getincrementaldecoder
from copy import copy
from itertools import accumulate, islice
from typing import Self

from lsprotocol.types import Position, Range

from motjuste_lsp.syntax import Region, Scanner, syntax_of

BLOCK = 4_000  # characters, rounded up to whole lines; a keystroke copies a block or two, however long the text is
_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document:
    """Slice it as a string. Offsets and columns count code points. Only Positions are in the client's encoding."""

    def __init__(self, uri: str, language: str, text: str, encoding: str) -> None:
        self.uri, self.syntax = uri, syntax_of(language, uri)
        self._codec, self._width = _CODECS[encoding]
        self._scanner = Scanner(self.syntax)
        self._blocks = _cut(text)
        self._breaks = list(map(_count_breaks, self._blocks))
        self._add_up()

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(self.length)
        first, last = self._block_at(start), self._block_at(end)
        return "".join(self._blocks[first : last + 1])[start - self._starts[first] : end - self._starts[first]]

    def edited(self, span: Range | None, new: str) -> Self:
        """With a range replaced, or with None the whole text. Requests under way keep the text that they began with."""
        start, end = sorted(map(self.offset, (span.start, span.end))) if span else (0, self.length)
        # From the character before, since a \r there may gain a \n; and with one block more, so that scraps rejoin.
        first, last = self._block_at(max(0, start - 1)), self._block_at(end) + 2
        old, base = "".join(self._blocks[first:last]), self._starts[first]
        changed = _cut(old[: start - base] + new + old[end - base :])
        document = copy(self)
        document._blocks = self._blocks[:first] + changed + self._blocks[last:]
        document._breaks = self._breaks[:first] + list(map(_count_breaks, changed)) + self._breaks[last:]
        document._scanner = self._scanner.up_to(self._line(self._row_at(start))[0])
        document._add_up()
        return document

    def line_at(self, position: Position) -> tuple[str, int]:
        """The line, without its ending, and the column."""
        _, line, column = self._place(position)
        return line, column

    def offset(self, position: Position) -> int:
        start, _, column = self._place(position)
        return start + column

    def position(self, offset: int) -> Position:
        row = self._row_at(offset)
        start, line = self._line(row)
        return Position(row, len(self._encoded(line[: offset - start])) // self._width)

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def region(self, offset: int) -> Region:
        return self._scanner.region(self, offset)

    def _add_up(self) -> None:
        *self._starts, self.length = 0, *accumulate(map(len, self._blocks))
        *self._rows, self._last_row = 0, *accumulate(self._breaks)

    def _block_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _row_at(self, offset: int) -> int:
        block = self._block_at(offset)
        return self._rows[block] + _count_breaks(self._blocks[block][: offset - self._starts[block]])

    def _line(self, row: int) -> tuple[int, str]:
        """Its offset, and its text without the ending."""
        block = bisect_right(self._rows, row) - 1
        text, above = self._blocks[block], row - self._rows[block]
        ends = _LINE_END.finditer(text)
        start = next(islice(ends, above - 1, None)).end() if above else 0
        end = next(ends, None)
        return self._starts[block] + start, text[start : end.start() if end else None]

    def _place(self, position: Position) -> tuple[int, str, int]:
        """A line's offset and text, and a column. A position past the end of its line, or of the text, is that end."""
        start, line = self._line(min(position.line, self._last_row))
        if position.line > self._last_row:
            return start, line, len(line)
        decoder = getincrementaldecoder(self._codec)()  # it holds back half of a character
        before = self._encoded(line[: position.character])[: position.character * self._width]
        return start, line, len(decoder.decode(before))

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "replace")  # half of an emoji takes one unit, as it does in the client


def _cut(text: str) -> list[str]:
    """Into blocks of whole lines."""
    starts = [0]
    while (end := _LINE_END.search(text, starts[-1] + BLOCK)) and end.end() < len(text):
        starts.append(end.end())
    return [text[start:stop] for start, stop in zip(starts, [*starts[1:], len(text)], strict=True)]


def _count_breaks(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
