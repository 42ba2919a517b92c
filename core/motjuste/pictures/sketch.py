"""A picture of strokes and texts, placed in pixels.

Pillow paints a PNG in a fraction of the time and memory that matplotlib needs, which matters in the bot.
"""

import io
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from motjuste.pictures.canvas import DPI, rendered
from motjuste.text.packaged import packaged

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARGIN = 30
FINER = 2  # Pillow does not smooth lines, so they are drawn this much larger and then shrunk


class Stroke(NamedTuple):
    """With round ends."""

    points: Sequence[tuple[float, float]]
    width: float
    colour: str


class Text(NamedTuple):
    x: float
    y: float  # of its middle
    text: str
    size: int
    colour: str
    side: int = 0  # it runs left of x for -1 and right for 1, or else is centred on it

    @property
    def width(self) -> float:
        return _font(self.size).getlength(self.text)


class _Frame(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def painted(marks: Sequence[Stroke | Text], kind: str) -> bytes:
    """Texts go over strokes, and the picture is as large as its texts need."""
    strokes, texts = [m for m in marks if isinstance(m, Stroke)], [m for m in marks if isinstance(m, Text)]
    xs = [round(text.x + text.width * (text.side + end) / 2) for text in texts for end in (-1, 1)]
    ys = [round(text.y) for text in texts]
    frame = _Frame(min(xs) - MARGIN, min(ys) - MARGIN, max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN)
    return _as_pixels(strokes, texts, frame) if kind == "png" else _as_vectors(strokes, texts, frame, kind)


def _as_pixels(strokes: list[Stroke], texts: list[Text], frame: _Frame) -> bytes:
    image = Image.new("RGB", (FINER * frame.width, FINER * frame.height), "white")
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        points = [(FINER * (x - frame.left), FINER * (y - frame.top)) for x, y in stroke.points]
        pen.line(points, stroke.colour, width := round(FINER * stroke.width))
        for point in points:
            pen.circle(point, (width - 1) / 2, stroke.colour)
    pen = ImageDraw.Draw(image := image.reduce(FINER))
    for x, y, text, size, colour, side in texts:
        pen.text((round(x - frame.left), round(y - frame.top)), text, colour, _font(size), ("mm", "lm", "rm")[side])
    image.save(picture := io.BytesIO(), "png", compress_level=1)
    return picture.getvalue()


def _as_vectors(strokes: list[Stroke], texts: list[Text], frame: _Frame, kind: str) -> bytes:
    def draw(figure: "Figure") -> None:
        figure.set_layout_engine("none")
        axes, points = figure.add_axes((0, 0, 1, 1)), 72 / DPI
        axes.set_axis_off()
        axes.axis((frame.left, frame.left + frame.width, frame.top + frame.height, frame.top))
        for stroke in strokes:
            xs, ys = zip(*stroke.points, strict=True)
            axes.plot(xs, ys, lw=stroke.width * points, color=stroke.colour, solid_capstyle="round")
        for x, y, text, size, colour, side in texts:
            axes.text(x, y, text, size=size * points, color=colour, ha=("center", "left", "right")[side], va="center")

    return rendered(draw, frame.width / DPI, frame.height / DPI, kind)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(packaged("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf"), size)
