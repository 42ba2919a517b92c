"""What the server knows of one editor: its documents, its settings and its ways."""

import sys
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Card
from motjuste_lsp.options import Options, read_options
from motjuste_lsp.protocol import Protocol
from motjuste_lsp.reporting import Reporter
from motjuste_lsp.worker import Worker

ACCEPT, MORE_WORDS, TEACH = "motjuste.accept", "motjuste.moreWords", "motjuste.teach"


class Session(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("motjuste", version("motjuste"), protocol_cls=Protocol)
        self.documents: dict[str, Document] = {}
        self.client = ""  # the first word of its name, in lower case
        self.reporter = Reporter(self)
        self.worker = Worker(self.reporter)
        self.completing: types.CompletionParams | None = None  # the newest such request
        self.offered: dict[tuple[str, int, str], list[str]] = {}  # see `completion.notice_acceptance`
        self.wants_more: str | None = None  # a document: see `commands.more_words`
        self.first_settings: object = None  # the initialization options
        self._problems: list[str] = []

    @property
    def options(self) -> Options:
        return self.worker.options

    def configure(self, settings: object) -> None:
        """What they leave out stays as the initialization options have it."""
        first, problems = read_options(self.first_settings)
        self.worker.options, later_problems = read_options(settings, first)
        problems += later_problems
        for problem in dict.fromkeys(problems):
            if problem not in self._problems:  # many editors send the same settings twice
                self.reporter.note(problem)
        self._problems = problems

    def can(self, capability: str) -> Any:
        """What the editor declares at a dotted path, or None."""
        declared: Any = self.client_capabilities
        for name in capability.split("."):
            declared = declared.get(name) if isinstance(declared, dict) else getattr(declared, name, None)
        return declared

    def drawn(self, card: Card, formats: str) -> types.MarkupContent:
        if types.MarkupKind.Markdown in (self.can(formats) or ()):
            return types.MarkupContent(types.MarkupKind.Markdown, card.markdown)
        return types.MarkupContent(types.MarkupKind.PlainText, card.plain)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Failed requests have their own replies, and other errors may quote the document."""
        print(f"A message could not be handled: {type(error).__name__}", file=sys.stderr)
