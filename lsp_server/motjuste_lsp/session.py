"""What the server knows of one editor: its documents, its settings and its ways."""

import sys
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Card
from motjuste_lsp.options import Options, read_options
from motjuste_lsp.reporting import Reporter
from motjuste_lsp.worker import Worker

ACCEPT, MORE_WORDS, TEACH = "motjuste.accept", "motjuste.moreWords", "motjuste.teach"


class _Protocol(LanguageServerProtocol):
    """Leaves documents to our handlers: see `documents`."""

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]


class Session(LanguageServer):
    def __init__(self) -> None:
        super().__init__("motjuste", version("motjuste"), protocol_cls=_Protocol)
        self.documents: dict[str, Document] = {}
        self.client = ""  # its name, in lower case
        self.reporter = Reporter(self)
        self.worker = Worker(self.reporter)
        self.offered: dict[tuple[str, int, str], list[str]] = {}  # see `completion.notice_acceptance`
        self.wants_more: str | None = None  # a document: see `actions.more_words`
        self.is_shut_down = False
        self._problems: list[str] = []

    @property
    def options(self) -> Options:
        return self.worker.options

    def configure(self, settings: object) -> None:
        self.worker.options, problems = read_options(settings)
        if problems != self._problems:  # many editors send the same settings twice
            for problem in problems:
                self.reporter.note(problem)
        self._problems = problems

    def can(self, capability: str) -> Any:
        """What the editor declares at a dotted path, or None."""
        declared: Any = self.client_capabilities
        for name in capability.split("."):
            declared = getattr(declared, name, None)
        return declared

    def drawn(self, card: Card, formats: str) -> types.MarkupContent:
        if types.MarkupKind.Markdown in (self.can(formats) or ()):
            return types.MarkupContent(types.MarkupKind.Markdown, card.markdown)
        return types.MarkupContent(types.MarkupKind.PlainText, card.plain)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Failed requests have their own replies, and other errors may quote the document."""
        print(f"A message could not be handled: {type(error).__name__}", file=sys.stderr)
