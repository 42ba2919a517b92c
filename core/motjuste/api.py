"""The Python API. See docs/api.md."""

from motjuste.engine import Engine
from motjuste.finding.finder import find
from motjuste.finding.results import Hints, Result
from motjuste.finding.why import why
from motjuste.network.records import Link, Sense
from motjuste.network.view import Viewer


class Motjuste(Engine):
    """Make one and keep it. Each call takes an optional viewer, by default this machine's owner."""

    def find(
        self,
        query: str,
        limit: int = 10,
        *,
        method: str = "default",
        hints: Hints | None = None,
        viewer: Viewer | None = None,
    ) -> list[Result]:
        """The words that fit a description or clues, best first. Raises QueryError if the query is malformed."""
        return find(self.view(viewer), query, limit, method, hints)

    def why(self, query: str, result: Result, *, viewer: Viewer | None = None) -> list[str]:
        """The links, paths and text that led to a result, a line each."""
        return why(self.view(viewer), query, result)

    def senses(self, word: str, *, viewer: Viewer | None = None) -> list[Sense]:
        """A word's senses, the everyday ones first."""
        return self.view(viewer).senses(word)

    def links(self, word: str, *, incoming: bool = False, viewer: Viewer | None = None) -> list[Link]:
        """A word's links in one direction, strongest first."""
        return self.view(viewer).links(word, incoming)
