"""Which sources make up the network that a viewer sees."""

from motjuste.network.records import Source
from motjuste.network.view import Viewer
from motjuste.settings import Home
from motjuste.sources.english import english
from motjuste.store import Store


def sources_for(viewer: Viewer, store: Store, home: Home) -> list[Source]:
    """Asked at every request, so it must be quick."""
    return [english()] if viewer.language == "en" else []
