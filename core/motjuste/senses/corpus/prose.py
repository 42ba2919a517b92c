"""The sentences of a file: of text, Markdown, reStructuredText, LaTeX or HTML, or of the comments in code."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from html.parser import HTMLParser
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, String, is_token_subtype

from motjuste.text.sentences import SENTENCE_BREAK

LARGEST_TEXT, LARGEST_MARKUP, LARGEST_CODE = 100 << 20, 20 << 20, 1 << 20
FEWEST_WORDS, MOST_WORDS = 3, 80
_ITEM = re.compile(r"(?m)^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+")
_MARKDOWN = [
    (r"\A---\n(?s:.*?)\n---\n", ""),
    (r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|<!--.*?(?:-->|\Z)", "\n"),
    (r"(?m)^#{1,6} +(.*)", r"\n\1\n"),
    (r"(?m)^\[[^\]\n]+\]: .*|\]\([^()\n]*\)|</?[a-zA-Z][^<>\n]*>|^[ \t]*>+|[*`\[\]]|\b_+|(?<!_)_++\b", ""),
    (r"(?m)^\|(.*)", r"\n\1\n"),
]
_RST = [
    (r"(?m)^( *)\.\. (?:code|code-block|sourcecode|math|raw|toctree|doctest)::.*\n(?:(?:\1[ \t].*)?\n)*", "\n"),
    (r"(?m)^( *+)(?!\.\. )(.*)::\n\n(?:(?:\1[ \t].*)?\n)*", r"\2\n\n"),
    (r"(?m)^ *\.\. (?:[\w:-]+::|.*)|^ *:[\w -]+:(?!`)|^([=~^*#+-])\1{2,}$|^ *>>> .*", "\n"),
    (r":[\w:]{1,30}:(?=`)|<[^<>\n]*>(?=`)|`_*|\*", ""),
]
_LATEX = [
    (r"(?<!\\)%.*\n?", ""),
    (r"(?s)\A.*?\\begin\{document\}", ""),
    (r"(?s)\\begin\{((?:equation|align|verbatim|lstlisting|tabular|tikzpicture)\*?\}).*?(?:\\end\{\1|\Z)", "\n\n"),
    (r"(?<!\\)\$\$?[^$]{1,500}\$\$?|\\\[(?s:.{1,500}?)\\\]", ""),
    (r"\\(?:chapter|(?:sub)*section|caption)\*?\{([^{}\n]*)\}|\\item\b", r"\n\n\1\n\n"),
    (r"~?\\(?:\w{0,9}(?:cite|ref)\w{0,9}|label|begin|end|in(?:put|clude\w{0,9}))(?:\[[^][\n]*\])?\{[^{}\n]*\}", ""),
    (r"\\[a-zA-Z]+\*?|[\\{}]", ""),
    (r"~", " "),
]
_COMMENT_MARKS = re.compile(r"""(?m)^[ \t]*(?:[#;%*/!]+|--+|<!--|[(\{][*-]|[rRuU]?(?:\"""|'''))|\*/|-->|\"""|'''""")


class UnreadError(Exception):
    """Its message says what sort of file it is, to follow a count: `3 binary`."""


def sentences_of(file: Path, is_named: bool = False) -> Iterator[str]:
    """A file that was named outright is taken for plain text if its ending says nothing."""
    reader, largest = _reader(file.suffix.lower()) or (str if is_named else None, LARGEST_TEXT)
    try:
        with file.open("rb") as stream:
            start = stream.read(8192)
        is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if b"\0" in start and not is_wide:
            raise UnreadError("binary")
        if not reader:
            raise UnreadError("of an unknown kind")
        if file.stat().st_size > largest:
            raise UnreadError(f"over {largest >> 20} MB")
        text = file.read_text(encoding="utf-16" if is_wide else "utf-8-sig")
    except UnicodeError as error:
        raise UnreadError("not in UTF-8") from error
    except OSError as error:
        raise UnreadError("unreadable") from error
    return split(reader(text))


def split(text: str) -> Iterator[str]:
    """Text with no punctuation is cut into lengths."""
    text, start = _ITEM.sub("\n\n", re.sub(r"https?://\S+|[\x00-\x08\x0e-\x1f]", " ", text)) + "\n\n", 0
    for gap in SENTENCE_BREAK.finditer(text):
        parts, start = text[start : gap.end()].split(), gap.end()
        for first in range(0, len(parts) - FEWEST_WORDS + 1, MOST_WORDS):
            yield " ".join(parts[first : first + MOST_WORDS])[: 20 * MOST_WORDS]


@cache
def _reader(suffix: str) -> tuple[Callable[[str], str], int] | None:
    match suffix:
        case "" | ".txt" | ".text" | ".org" | ".adoc" | ".typ":  # a lexer would give only the comments
            return str, LARGEST_TEXT
        case ".md" | ".markdown" | ".mdx" | ".qmd" | ".rmd":
            return partial(_unmarked, _MARKDOWN), LARGEST_MARKUP
        case ".rst" | ".rest":
            return partial(_unmarked, _RST), LARGEST_MARKUP
        case ".html" | ".htm" | ".xhtml":
            return _Page.text_of, LARGEST_MARKUP
        case ".tex":
            return partial(_unmarked, _LATEX), LARGEST_MARKUP
    lexer = find_lexer_class_for_filename(f"file{suffix}")
    return (partial(_comments, lexer()), LARGEST_CODE) if lexer else None


def _unmarked(rules: list[tuple[str, str]], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _comments(lexer: Lexer, code: str) -> str:
    """Comments on neighbouring lines run on, and code between them ends a paragraph."""
    pieces = []
    for kind, text in lexer.get_tokens(code):
        is_directive = kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
        if (is_token_subtype(kind, Comment) and not is_directive) or kind == String.Doc:
            pieces.append(_COMMENT_MARKS.sub("", text))
        else:
            pieces.append(text if text.isspace() else "\n\n")
    return "".join(pieces)


class _Page(HTMLParser):
    _UNSEEN = frozenset({"script", "style", "pre", "nav", "svg", "template", "noscript"})
    _INLINE = frozenset({"a", "abbr", "b", "cite", "code", "em", "i", "mark", "q", "span", "strong", "sub", "sup", "u"})

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._unseen = 0

    @classmethod
    def text_of(cls, markup: str) -> str:
        page = cls()
        page.feed(markup.replace("<![", "<!"))  # the parser asserts on a marked section that it does not know
        page.close()
        return "".join(page._pieces)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._cross(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._cross(tag, -1)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._pieces.append(data.replace("\n", " "))

    def _cross(self, tag: str, step: int) -> None:
        self._unseen = max(0, self._unseen + step * (tag in self._UNSEEN))
        self._pieces.append("" if tag in self._INLINE else " " if tag == "br" else "\n\n")
