"""Finds the word on the tip of your tongue.

>>> Motjuste().find("shout at a comedian")[0].word
'heckle'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from motjuste.api import Motjuste
    from motjuste.errors import MotjusteError, QueryError
    from motjuste.finding.results import Hints, Result
    from motjuste.network.records import Link, Sense
    from motjuste.network.view import Viewer
    from motjuste.progress import Progress

__all__ = ["Hints", "Link", "Motjuste", "MotjusteError", "Progress", "QueryError", "Result", "Sense", "Viewer"]
_LIGHT = {"MotjusteError": "errors", "QueryError": "errors", "Progress": "progress"}


def __getattr__(name: str) -> object:
    # Imported on first use, so that `--help` and the language server's start need no numpy.
    if name not in __all__:
        raise AttributeError(f"module 'motjuste' has no attribute {name!r}")
    return getattr(import_module(f"motjuste.{_LIGHT.get(name, 'api')}"), name)
