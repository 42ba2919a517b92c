"""A figure to draw on, and its bytes."""

import io
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = ("png", "svg", "pdf")
INK, FAINT, BLUE, ORANGE = "#1f2328", "#6e7781", "#1f6fb2", "#d9730d"
LONGEST_LABEL, DPI = 28, 110
_STYLE: dict[Any, object] = {
    "text.parse_math": False,  # a word with a dollar sign is still a word
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.fonttype": "none",
}
_drawing = threading.Lock()  # matplotlib's settings and fonts belong to the whole process


def rendered(draw: Callable[["Figure"], None], width: float, height: float, kind: str = "png") -> bytes:
    """The size is in inches."""
    import matplotlib  # it takes a second, and a map does without it
    from matplotlib.figure import Figure

    with _drawing, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, picture = Figure((width, height), dpi=DPI, layout="constrained"), io.BytesIO()
        draw(figure)
        figure.savefig(picture, format=kind, bbox_inches="tight", pad_inches=0.2)
        return picture.getvalue()


def kind_of(file: Path) -> str:
    if (kind := file.suffix.lower().removeprefix(".")) not in KINDS:
        raise MotjusteError(f"The name of a picture must end in .{', .'.join(KINDS[:-1])} or .{KINDS[-1]}.")
    return kind


def label(text: str) -> str:
    text = "".join(letter for letter in text if letter.isprintable())
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
