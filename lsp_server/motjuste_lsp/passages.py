"""Cuts out the passages that the worker reads, and turns its words into edits."""

import re

from lsprotocol.types import TextEdit, WorkspaceEdit

from motjuste.text.naming import naming_style
from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Passage, Word

REACH, CODE_REACH = 300, 4_000
_COMMENT_MARKS = re.compile(r"(?m)^[ \t]*(?:[#;*]+|/[/*!]+|--+)")
_NAME_BEFORE = re.compile(r"(?:[_$@%\\`]|\w\.|::|->|\{[^{}\r\n]*)\Z")
_ADDRESS_BEFORE = re.compile(r"(?:\w[.@]|(?:://|\]\(|(?<!\S)[~.]*/)[^\s)>]*)\Z")
_ADDRESS_AFTER = re.compile(r"(?:[/-][\w/-]*)?(?:\.[a-z]|@\w|://)")
_NAME_AFTER = re.compile(r"[_(]|\.\w|::")


def passage_of(document: Document, start: int, end: int) -> Passage:
    kind, first, last = document.region(start)
    before, after = document[max(first, start - REACH) : start], document[end : min(last, end + REACH)]
    if kind == "comment":
        before, after = (_COMMENT_MARKS.sub(lambda marks: " " * len(marks[0]), part) for part in (before, after))
    if kind != "code":
        return Passage(before, document[start:end], after, kind)
    nearby = document[max(0, start - CODE_REACH) : start + CODE_REACH]
    return Passage(before, document[start:end], after, kind, naming_style(before, nearby, document.syntax.naming))


def touches_name(document: Document, start: int, end: int) -> bool:
    """Whether replacing this span might break an address, or rename one use of an identifier, even in a comment."""
    region = document.region(start)
    if region.kind == "code" or end > region.end:
        return True
    first = region.start + (region.kind != "prose")  # after the quote or the comment's mark
    before, after = document[max(first, start - REACH) : start], document[end : min(end + REACH, region.end)]
    if _ADDRESS_BEFORE.search(before) or _ADDRESS_AFTER.match(after):
        return True
    if region.kind == "prose":
        return bool(re.search(r"[^\W_]_\Z|\\\Z", before) or re.match(r"_[^\W_]", after))
    return bool(_NAME_BEFORE.search(before) or _NAME_AFTER.match(after))


def edits(document: Document, start: int, end: int, word: Word) -> list[TextEdit]:
    """The word itself, then the article before it if that must change."""
    region = document.region(start)
    is_quoted = region.kind == "string" and document[region.start : region.start + 1] == "'"
    found = [TextEdit(document.range(start, end), word.text.replace("'", "\\'") if is_quoted else word.text)]
    if word.article:
        first, last, article = word.article
        found.append(TextEdit(document.range(start + first, start + last), article))
    return found


def workspace_edit(document: Document, start: int, end: int, word: Word) -> WorkspaceEdit:
    return WorkspaceEdit(changes={document.uri: edits(document, start, end, word)[::-1]})
