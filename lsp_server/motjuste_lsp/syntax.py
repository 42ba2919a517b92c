"""Tells prose from code, and in code finds the comments and strings."""

import re
from bisect import bisect_right
from typing import Literal, NamedTuple, cast

Kind = Literal["prose", "comment", "string", "code"]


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


class Scanner:
    """Remembers where regions began, so that a keystroke in a large file scans only the last one again."""

    def __init__(self, syntax: Syntax, starts: list[int] | None = None) -> None:
        self._syntax, self._starts = syntax, starts or [0]

    def up_to(self, offset: int) -> "Scanner":
        """One for a text that is the same as far as this offset."""
        return Scanner(self._syntax, self._starts[: bisect_right(self._starts, offset - 1)])

    def region(self, text: str, offset: int) -> Region:
        """The one that holds the character at this offset."""
        rest, pattern, _ = self._syntax
        start = self._starts[bisect_right(self._starts, offset) - 1]
        for match in re.compile(pattern).finditer(text, start) if pattern else ():
            if match.start() > offset:
                return Region(rest, start, match.start())
            if match.start() > self._starts[-1]:
                self._starts.append(match.start())
            if offset < match.end():
                return Region(cast(Kind, match.lastgroup), *match.span())
            start = match.end()
        return Region(rest, start, len(text))
