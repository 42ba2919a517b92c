"""Completes `??query`, in the one shape of reply that every editor's own filter lets through."""

import re
import string
from contextlib import suppress

from lsprotocol import types

from motjuste.errors import MotjusteError
from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Word
from motjuste_lsp.passages import edits, passage_of
from motjuste_lsp.queries import Query, query_at
from motjuste_lsp.session import ACCEPT, Session

KIND = types.CompletionItemKind.Value  # one for all, as nvim-cmp sorts by kind; some menus hide Text
IGNORE_COMMANDS = ("helix", "eglot")  # these never run a completion's command


def triggers(session: Session) -> list[str]:
    """A mark that is no trigger closes the menu. Neovim's also needs letters, to come back after a backspace."""
    letters = string.ascii_letters + string.digits + "àâçèéêëîïôùûü" if session.client == "neovim" else ""
    return list(dict.fromkeys(f"? {string.punctuation}’‘“”–—…{session.options.opener}{letters}"))


async def complete(session: Session, document: Document, params: types.CompletionParams) -> types.CompletionList | None:
    if not (query := query_at(document, params.position, session.options.opener, typing=True)):
        return None
    latest, grown, session.completing = document, query, params
    try:
        words, note = await words_for(session, document, query), "No word fits yet…" if query.text else "Describe it…"
        # Helix hides a reply that typing has overtaken, and does not ask again. It applies edits to the older text.
        while (
            session.client == "helix" and session.completing is params and (newer := _typed_on(session, latest, grown))
        ):
            latest, grown = newer
            words, query = await words_for(session, latest, grown), query._replace(text=grown.text)
    except MotjusteError as error:
        words, note = [], str(error)
    session.offered.clear()
    typed = latest[grown.start : grown.end]
    items = [_item(session, document, query, typed, word, rank) for rank, word in enumerate(words)]
    # An empty list would close the menu until the next trigger, so there is always an item: this one changes nothing.
    unchanged = types.TextEdit(document.range(query.start, query.end), typed)
    hint = types.CompletionItem(note, kind=KIND, text_edit=unchanged, filter_text=typed, sort_text="000")
    return types.CompletionList(is_incomplete=True, items=items or [hint])


def _typed_on(session: Session, document: Document, query: Query) -> tuple[Document, Query] | None:
    """The document and the query as they are now, if the query has grown."""
    latest = session.documents.get(document.uri, document)
    if (added := latest.length - document.length) <= 0:
        return None
    grown = query_at(latest, latest.position(query.end + added), session.options.opener, typing=True)
    return (latest, grown) if grown and grown.start == query.start and grown.text.startswith(query.text) else None


async def words_for(session: Session, document: Document, query: Query, asker: str = "") -> list[Word]:
    if not query.text.strip():
        session.reporter.in_background(session.worker.do("load"))  # ready by the time that there are clues
        return []
    passage = passage_of(document, query.start, query.end)._replace(text=query.text)
    return list(await session.worker.ask("complete", passage, session.options.limit, asker=asker))


def acceptance(session: Session, query: str, word: Word) -> types.Command | None:
    return (
        types.Command("Remember this word", command=ACCEPT, arguments=[query, word.lemma, word.key])
        if session.options.learn
        else None
    )


def _item(
    session: Session, document: Document, query: Query, typed: str, word: Word, rank: int
) -> types.CompletionItem:
    edit, *others = edits(document, query.start, query.end, word)
    detail = ": ".join(filter(None, [word.note, word.meaning]))
    if session.client in IGNORE_COMMANDS:
        line, column = document.line_at(edit.range.start)
        written = _without_articles(line[:column] + edit.new_text + line[column + query.end - query.start :])
        session.offered[document.uri, edit.range.start.line, written] = [query.text, word.lemma, word.key]
    has_details = session.can("text_document.completion.completion_item.label_details_support")
    return types.CompletionItem(
        word.label,
        label_details=types.CompletionItemLabelDetails(description=detail) if has_details else None,
        kind=KIND,
        detail=detail,
        sort_text=f"{rank:03}",
        # The same text on every item makes the editor's scores tie. Sublime shows it, unless the label starts it.
        filter_text=f"{word.label} {typed.split()[-1]}" if session.client == "sublime" else typed,
        text_edit=edit,
        additional_text_edits=others or None,
        command=acceptance(session, query.text, word),
        data=[query.text, word.lemma, word.key],
    )


async def resolve(session: Session, item: types.CompletionItem) -> types.CompletionItem:
    match item.data:
        case [str(), str(), str()]:
            with suppress(MotjusteError):
                card = await session.worker.ask("explain", *item.data)
                formats = "text_document.completion.completion_item.documentation_format"
                item.documentation = session.drawn(card, formats) if session.can(formats) else card.plain
    return item


async def accept(session: Session, query: str, lemma: str, key: str) -> None:
    if session.options.learn:
        await session.worker.do("accept", query, lemma, key)


def notice_acceptance(session: Session, document: Document) -> None:
    """For editors that do not say which word was chosen: one was, if it now stands where the query stood."""
    if session.offered:
        _, row, _ = next(iter(session.offered))
        line, _ = document.line_at(types.Position(row, 0))
        if chosen := session.offered.get((document.uri, row, _without_articles(line))):
            session.offered.clear()
            session.reporter.in_background(accept(session, *chosen))


def _without_articles(line: str) -> str:
    """The article may be corrected with the word, or after it."""
    return re.sub(r"(?i)\ban?\b", "", line)
