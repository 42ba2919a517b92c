"""Code actions: a query's answers, a word for a selection, and synonyms."""

import re
from contextlib import suppress

from lsprotocol import types

from motjuste.errors import MotjusteError
from motjuste_lsp.completion import acceptance, words_for
from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Alternatives, Word, shortened
from motjuste_lsp.passages import passage_of, touches_name, workspace_edit
from motjuste_lsp.queries import LONGEST, Query, query_at
from motjuste_lsp.session import MORE_WORDS, TEACH, Session

KIND = types.CodeActionKind.RefactorRewrite  # one for all, so that no editor regroups them
LINK = re.compile(r"\s*(\S.{0,99}?)\s+:(\w+)\s+(\S.{0,99}?)\s*")
MOST_FOR_A_SELECTION, LONGEST_TITLE = 6, 90


async def actions(session: Session, document: Document, params: types.CodeActionParams) -> list[types.CodeAction]:
    if params.context.only and not any(map(KIND.value.startswith, params.context.only)):
        return []
    with suppress(MotjusteError):
        opener = session.options.opener
        if query := query_at(document, params.range.start, opener, typing=False):
            return await _answers(session, document, _as_selected(query, document, params.range, opener), "")
        start, end = selected(document, params.range)
        # Editors ask unbidden whenever the cursor moves, and every word has synonyms.
        is_unbidden = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic and start == end
        if not is_unbidden and end - start <= LONGEST and not touches_name(document, start, end):
            return await _rewordings(session, document, start, end)
    return []


def _as_selected(query: Query, document: Document, span: types.Range, opener: str) -> Query:
    """Selecting from the opener says where a query with no closer ends."""
    start, end = document.offset(span.start), document.offset(span.end)
    body = query.start + len(opener)
    is_cut = start == query.start and body < end < query.end == body + len(query.text)
    return Query(start, end, document[body:end]) if is_cut else query


def selected(document: Document, span: types.Range) -> tuple[int, int]:
    """Without the spaces and marks around it. Part of a word, such as a modal editor's cursor, is only a place."""
    start, end = sorted(map(document.offset, (span.start, span.end)))
    if end - start > LONGEST:
        return start, end
    if not (inner := re.search(r"(?s)\w(?:.*\w)?", document[start:end])):
        return start, start
    start, end = start + inner.start(), start + inner.end()
    cuts_a_word = document[start - 1 : start].isalnum() or document[end : end + 1].isalnum()
    return start, start if cuts_a_word and len(inner[0].split()) == 1 else end


async def _answers(session: Session, document: Document, query: Query, heading: str) -> list[types.CodeAction]:
    found = []
    # VS Code asks for actions while a query is typed, and that must not drop the completion.
    for word in await words_for(session, document, query, asker="actions"):
        edit = workspace_edit(document, query.start, query.end, word)
        command = acceptance(session, query.text, word)
        found.append(types.CodeAction(title(heading, word), KIND, edit=edit, command=command))
    return found


async def _rewordings(session: Session, document: Document, start: int, end: int) -> list[types.CodeAction]:
    text, found = document[start:end], []
    if LINK.fullmatch(text):
        return [_running(f"Teach: {text}", TEACH, text)]
    is_wide, session.wants_more = session.wants_more == document.uri, None
    if others := await alternatives(session, document, start, end, is_wide):
        for heading, words in others.groups:
            for word in words:
                edit = workspace_edit(document, others.start, others.end, word)
                found.append(types.CodeAction(title("" if is_wide else heading, word), KIND, edit=edit))
        if not is_wide:
            found.append(_running("More words…", MORE_WORDS, document.uri, document.range(others.start, others.end)))
    if len(text.split()) > 1:
        answers = await _answers(session, document, Query(start, end, text), "Find a word for this")
        found += answers[:MOST_FOR_A_SELECTION]
    return found


def _running(name: str, command: str, *arguments: object) -> types.CodeAction:
    return types.CodeAction(name, KIND, command=types.Command(name, command=command, arguments=list(arguments)))


async def alternatives(session: Session, document: Document, start: int, end: int, wide: bool) -> Alternatives | None:
    """With its span in the document's offsets."""
    passage = passage_of(document, start, end)
    found: Alternatives | None = await session.worker.ask("alternatives", passage, wide, asker="more" if wide else "")
    if not found or touches_name(document, start + found.start, start + found.end):
        return None
    return found._replace(start=start + found.start, end=start + found.end)


def title(heading: str, word: Word) -> str:
    named = f"{heading and heading + ': '}{word.label}{word.note and f' ({word.note})'}"
    return shortened(f"{named} — {word.meaning}" if word.meaning else named, LONGEST_TITLE)
