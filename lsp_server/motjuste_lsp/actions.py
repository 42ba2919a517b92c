"""Code actions: a query's answers, a word for a selection, synonyms, and "More words…"."""

import re
from contextlib import suppress
from typing import Any

from lsprotocol import types

from motjuste.errors import MotjusteError
from motjuste_lsp.completion import acceptance, words_for
from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Alternatives, Word
from motjuste_lsp.passages import edits, passage_of, touches_name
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
        edit = _edit(document, query.start, query.end, word)
        command = acceptance(session, query.text, word)
        found.append(types.CodeAction(_title(heading, word), KIND, edit=edit, command=command))
    return found


async def _rewordings(session: Session, document: Document, start: int, end: int) -> list[types.CodeAction]:
    text, found = document[start:end], []
    if LINK.fullmatch(text):
        return [
            types.CodeAction(f"Teach: {text}", KIND, command=types.Command("Teach", command=TEACH, arguments=[text]))
        ]
    is_wide, session.wants_more = session.wants_more == document.uri, None
    alternatives = await _alternatives(session, document, start, end, "more_words" if is_wide else "alternatives")
    for heading, words in alternatives.groups if alternatives else ():
        assert alternatives
        for word in words:
            edit = _edit(document, alternatives.start, alternatives.end, word)
            found.append(types.CodeAction(_title("" if is_wide else heading, word), KIND, edit=edit))
    if alternatives and not is_wide:
        more = types.Command(
            "More words…",
            command=MORE_WORDS,
            arguments=[document.uri, document.range(alternatives.start, alternatives.end)],
        )
        found.append(types.CodeAction(more.title, KIND, command=more))
    if len(text.split()) > 1:
        answers = await _answers(session, document, Query(start, end, text), "Find a word for this")
        found += answers[:MOST_FOR_A_SELECTION]
    return found


async def _alternatives(session: Session, document: Document, start: int, end: int, job: str) -> Alternatives | None:
    """With its span in the document's offsets."""
    found: Alternatives | None = await session.worker.ask(job, passage_of(document, start, end))
    if not found or touches_name(document, start + found.start, start + found.end):
        return None
    return found._replace(start=start + found.start, end=start + found.end)


async def more_words(session: Session, uri: str, span: types.Range) -> list[dict[str, Any]]:
    """Gives the groups to an editor that has our picker, and asks the user itself in any other."""
    document = session.documents.get(uri)
    found = document and await _alternatives(session, document, *selected(document, span), "more_words")
    if not document or not found:
        raise MotjusteError("There is no word here that has synonyms. Names in code are left alone.")
    groups = [
        {
            "sense": heading,
            "words": [
                {
                    "word": w.text,
                    "meaning": w.meaning,
                    "register": w.note,
                    "edit": _edit(document, found.start, found.end, w),
                }
                for w in words
            ],
        }
        for heading, words in found.groups
    ]
    if session.can("experimental.motjustePicker"):
        return groups
    if session.can("workspace.apply_edit") and session.client != "helix":  # Helix has no menu for a question
        session.reporter.in_background(_pick(session, document, found))
    else:
        session.wants_more = uri
        session.reporter.note("Open the code actions again for the wide list.", types.MessageType.Info)
    return groups


async def _pick(session: Session, document: Document, found: Alternatives) -> None:
    titles = {_title(str(n), word): word for n, (_, words) in enumerate(found.groups, 1) for word in words}
    senses = "; ".join(f"{n} {_short(group.heading.partition(': ')[2], 30)}" for n, group in enumerate(found.groups, 1))
    items = [types.MessageActionItem(title) for title in titles]
    question = types.ShowMessageRequestParams(types.MessageType.Info, f"More words, by sense ({senses})", items)
    if not (picked := await session.window_show_message_request_async(question)) or picked.title not in titles:
        return
    if session.documents.get(document.uri) is not document:
        raise MotjusteError("The text has changed since that list was made. Ask again.")
    edit = _edit(document, found.start, found.end, titles[picked.title])
    await session.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


async def teach(session: Session, *parts: str) -> None:
    """Takes `word :type other`, whole or in pieces."""
    if len(parts) == 3 and ":" not in "".join(parts):
        parts = parts[0], f":{parts[1]}", parts[2]
    if not (link := LINK.fullmatch(" ".join(parts))):
        raise MotjusteError("Teach a link as `word :type other`, such as `otter :loc river`. :assoc is for no type.")
    session.reporter.note(f"Learned {await session.worker.do('teach', *link.groups())}.", types.MessageType.Info)


def _edit(document: Document, start: int, end: int, word: Word) -> types.WorkspaceEdit:
    return types.WorkspaceEdit(changes={document.uri: edits(document, start, end, word)[::-1]})


def _title(heading: str, word: Word) -> str:
    title = f"{heading and heading + ': '}{word.label}{word.note and f' ({word.note})'}"
    return _short(f"{title} — {word.meaning}" if word.meaning else title, LONGEST_TITLE)


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rpartition(" ")[0] + "…"
