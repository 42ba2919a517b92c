"""Connects the protocol's methods to their handlers."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from motjuste.errors import MotjusteError
from motjuste_lsp import actions, commands, completion
from motjuste_lsp.documents import Document
from motjuste_lsp.passages import passage_of
from motjuste_lsp.session import ACCEPT, MORE_WORDS, TEACH, Session
from motjuste_lsp.worker import NotYetError

Answer = TypeVar("Answer")


def create_server() -> Session:
    server = Session()
    handlers: dict[str, Callable[..., object]] = {
        types.INITIALIZE: initialize,
        types.INITIALIZED: initialized,
        types.SHUTDOWN: shutdown,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: reconfigure,
        types.TEXT_DOCUMENT_DID_OPEN: did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: did_change,
        types.TEXT_DOCUMENT_DID_CLOSE: did_close,
        types.TEXT_DOCUMENT_HOVER: _in_document(hover),
        types.COMPLETION_ITEM_RESOLVE: completion.resolve,
    }
    for method, handler in handlers.items():
        server.feature(method)(handler)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([actions.KIND]))(
        _in_document(actions.actions)
    )
    runnable: dict[str, Callable[..., object]] = {ACCEPT: accept, MORE_WORDS: more_words, TEACH: teach}
    for name, command in runnable.items():
        server.command(name)(command)
    return server


def initialize(session: Session, params: types.InitializeParams) -> None:
    session.client = params.client_info.name.lower().partition(" ")[0] if params.client_info else ""
    session.first_settings = params.initialization_options
    session.configure(None)
    options = types.CompletionOptions(completion.triggers(session), resolve_provider=True)
    session.feature(types.TEXT_DOCUMENT_COMPLETION, options)(_in_document(completion.complete))


async def initialized(session: Session, _: types.InitializedParams) -> None:
    await _fetch_settings(session)  # first, as they say which index to build
    session.reporter.in_background(session.worker.do("prepare"))


def shutdown(session: Session, _: None) -> None:
    session.worker.stop()


def reconfigure(session: Session, params: types.DidChangeConfigurationParams) -> None:
    # Some editors send nothing here, or only other servers' settings, and expect to be asked.
    settings = params.settings
    is_for_others = (
        isinstance(settings, dict)
        and "motjuste" not in settings
        and all(isinstance(v, dict) for v in settings.values())
    )
    if settings and not is_for_others:
        session.configure(settings)
    else:
        session.reporter.in_background(_fetch_settings(session))


async def _fetch_settings(session: Session) -> None:
    if session.can("workspace.configuration"):
        wanted = types.ConfigurationParams([types.ConfigurationItem(section="motjuste")])
        with suppress(JsonRpcException):
            for settings in filter(None, await session.workspace_configuration_async(wanted)):
                session.configure(settings)


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    opened, encoding = params.text_document, types.PositionEncodingKind(session.workspace.position_encoding)
    session.documents[opened.uri] = Document(
        opened.uri, getattr(opened.language_id, "value", opened.language_id), opened.text, encoding.value
    )


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if document := session.documents.get(params.text_document.uri):
        for change in params.content_changes:
            document = document.edited(getattr(change, "range", None), change.text)
        session.documents[document.uri] = document
        completion.notice_acceptance(session, document)


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    session.documents.pop(params.text_document.uri, None)


async def hover(session: Session, document: Document, params: types.HoverParams) -> types.Hover | None:
    offset = document.offset(params.position)
    passage = passage_of(document, offset, offset)
    is_on_word = passage.before[-1:].isalnum() or passage.after[:1].isalnum()
    if not is_on_word or (passage.kind == "code" and not session.options.hover_on_names):
        return None
    try:
        hint = await session.worker.ask("hint", passage)
    except NotYetError as busy:
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, f"motjuste: {busy}"))
    except MotjusteError:
        return None
    if not hint:
        return None
    span = document.range(offset + hint.start, offset + hint.end)
    return types.Hover(session.drawn(hint.card, "text_document.hover.content_format"), span)


async def accept(session: Session, query: str, lemma: str, key: str) -> None:
    await _told(session, completion.accept(session, query, lemma, key))


async def more_words(session: Session, uri: str, span: types.Range) -> list[dict[str, Any]] | None:
    return await _told(session, commands.more_words(session, uri, span))


async def teach(session: Session, *parts: object) -> None:
    await _told(session, commands.teach(session, *parts))


async def _told(session: Session, work: Awaitable[Answer]) -> Answer | None:
    """Editors hide a failed command's error, or wrap it in jargon."""
    try:
        return await work
    except MotjusteError as error:
        session.reporter.note(str(error))
        return None


def _in_document(
    handler: Callable[[Session, Document, Any], Awaitable[Answer]],
) -> Callable[[Session, Any], Awaitable[Answer | None]]:
    async def handle(session: Session, params: Any) -> Answer | None:
        document = session.documents.get(params.text_document.uri)
        return await handler(session, document, params) if document else None

    return handle
