"""Tells prose from code, and in code finds the comments and strings."""

import re
from bisect import bisect_left
from typing import Literal, NamedTuple, Protocol, cast

Kind = Literal["prose", "comment", "string", "code"]
AHEAD = 2_000  # more than a query or a passage can reach
BETWEEN_STOPS = 500


class Region(NamedTuple):
    kind: Kind
    start: int
    end: int


class Syntax(NamedTuple):
    rest: Kind  # what lies between the pattern's matches
    pattern: str = ""  # each of its groups is named for a kind
    naming: str = "snake"


def _code(naming: str, line_marks: str, blocks: list[str], *strings: str) -> Syntax:
    runs = [rf"{mark}[^\r\n]*(?:(?:\r\n?|\n)[ \t]*{mark}[^\r\n]*)*" for mark in line_marks.split()]
    return Syntax("code", f"(?P<comment>{'|'.join(blocks + runs)})|(?P<string>{'|'.join(strings)})", naming)


def _block(opening: str, closing: str) -> str:
    return rf"{re.escape(opening)}[\s\S]*?(?:{re.escape(closing)}|\Z)"


def _quoted(quote: str) -> str:
    return rf"{quote}(?:[^{quote}\\\r\n]|\\[\s\S])*+{quote}?"


_DOUBLE, _SINGLE, _CHARACTER, _TICKS = _quoted('"'), _quoted("'"), r"'(?:[^'\\]|\\.)'", _block("`", "`")
_TRIPLE, _STARRED, _HASH = _block('"""', '"""'), _block("/*", "*/"), r"(?<![$\w{])\#"
_FENCED = r"(?m:^[ \t]*(?P<fence>```|~~~)[\s\S]*?(?:^[ \t]*(?P=fence)|\Z))|`[^`\r\n]+`"
_PROSE = Syntax("prose")
_UNKNOWN = _code("snake", r"// \#\s --\s", [_STARRED], _DOUBLE)
# By the names that editors give to languages, and by the endings of files.
_SYNTAXES = {
    "plaintext text txt rst restructuredtext asciidoc adoc org norg latex tex plaintex typst typ gitcommit git-commit "
    "scminput mail message html xml": _PROSE,
    "markdown md mdx gfm pandoc quarto rmd": Syntax("prose", f"(?P<code>{_FENCED})"),
    "python py": _code("snake", r"\#", [], _TRIPLE, _block("'''", "'''"), _DOUBLE, _SINGLE),
    "sh bash zsh fish shellscript ruby rb perl r yaml toml elixir julia nix make makefile dockerfile powershell": _code(
        "snake", _HASH, [], _TRIPLE, _DOUBLE, rf"(?<!\w){_SINGLE}"
    ),
    "javascript js jsx javascriptreact typescript ts tsx typescriptreact php dart groovy vue svelte": _code(
        "camel", "//", [_STARRED], _DOUBLE, _SINGLE, _TICKS
    ),
    "java kotlin scala swift csharp c-sharp cs go json jsonc": _code(
        "camel", "//", [_STARRED], _TRIPLE, _DOUBLE, _CHARACTER, _TICKS
    ),
    "c h cpp c++ objective-c rust rs zig": _code("snake", "//", [_STARRED], _DOUBLE, _CHARACTER),
    "css scss less": _code("kebab", "(?<!:)//", [_STARRED], _DOUBLE, _SINGLE),
    "lua sql": _code("snake", "--", [_block("--[[", "]]"), _STARRED], _DOUBLE, _SINGLE),
    "haskell hs elm": _code("camel", "--", [_block("{-", "-}")], _DOUBLE, _CHARACTER),
    "lisp emacs-lisp el clojure scheme racket": _code("kebab", ";", [], r'"(?:[^"\\]|\\[\s\S])*+"?'),
}
_BY_NAME = {name: syntax for names, syntax in _SYNTAXES.items() for name in names.split()}


def syntax_of(language: str, uri: str) -> Syntax:
    ending = uri.rpartition(".")[2]
    return _BY_NAME.get(language.lower()) or _BY_NAME.get(ending.lower()) or (_UNKNOWN if language else _PROSE)


class Text(Protocol):
    def __getitem__(self, span: slice, /) -> str: ...


class Scanner:
    """Remembers where a scan may resume, so that a keystroke in a large file reads only the lines around it."""

    def __init__(self, syntax: Syntax, stops: list[tuple[int, int]] | None = None) -> None:
        self._syntax = syntax
        self._stops = stops or [(0, 0)]  # an offset, and the start of the region that holds it

    def up_to(self, offset: int) -> "Scanner":
        """One for a text that is the same as far as this offset."""
        return Scanner(self._syntax, self._stops[: bisect_left(self._stops, (offset,))])

    def region(self, whole: Text, offset: int) -> Region:
        """The one that holds the character at this offset, cut off `AHEAD` of it."""
        rest, pattern, _ = self._syntax
        resume, start = self._stops[bisect_left(self._stops, (offset + 1,)) - 1]
        base = max(0, resume - 1)  # patterns look one character behind
        text = whole[base : offset + AHEAD]
        end = base + len(text)
        for match in re.compile(pattern).finditer(text, resume - base) if pattern else ():
            first, last = base + match.start(), base + match.end()
            if first > offset:
                end = first
                break
            self._remember(first, first)
            if offset < last:
                return Region(cast(Kind, match.lastgroup), first, last)
            start = last
        # The line above, since typing on this one would discard a stop here.
        since = max(0, start - base)
        if (above := text.rfind("\n", since, max(0, text.rfind("\n", since, offset - base)))) >= 0:
            self._remember(base + above + 1, start)
        return Region(rest, start, end)

    def _remember(self, resume: int, start: int) -> None:
        if resume >= self._stops[-1][0] + BETWEEN_STOPS:
            self._stops.append((resume, start))
