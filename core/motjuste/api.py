"""The Python API. See docs/api.md."""

from motjuste.blas import one_blas_thread
from motjuste.community import forget, teach
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.finding.finder import find
from motjuste.finding.results import Hints, Result
from motjuste.finding.why import why
from motjuste.network.records import Link, Sense
from motjuste.network.view import Viewer
from motjuste.senses.chooser import Choice, choose
from motjuste.senses.context import Context
from motjuste.senses.thesaurus import Alternative, Thesaurus


class Motjuste(Engine):
    """Make one and keep it. Each call takes an optional viewer, by default this machine's owner."""

    @one_blas_thread()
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

    @one_blas_thread()
    def sense(self, text: str, start: int, end: int, *, viewer: Viewer | None = None) -> list[Choice]:
        """The senses of the word at `text[start:end]`, likeliest in this context first."""
        return choose(self.view(viewer), Context(text, start, end))

    @one_blas_thread()
    def synonyms(
        self, text: str, start: int, end: int, limit: int = 10, *, viewer: Viewer | None = None
    ) -> list[Alternative]:
        """Words that could replace `text[start:end]`, best first and inflected to fit."""
        return Thesaurus(self.view(viewer), Context(text, start, end)).substitutes(limit)

    def teach(self, word: str, relation: str, other: str, *, viewer: Viewer | None = None) -> None:
        """Add a link, such as `lion :do roar`, to the viewer's personal scope."""
        teach(self.view(viewer), word, relation, other)

    def forget(self, word: str, *, viewer: Viewer | None = None) -> int:
        """Erase all that the viewer taught about a word, and say how many links that was."""
        if not word.strip():
            raise MotjusteError("Name the word to forget.")
        return forget(self.view(viewer), word)
