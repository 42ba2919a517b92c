"""A word's neighbourhood. Each neighbour has a row of its own, so no label can cover another."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from motjuste.community.claims import is_offensive
from motjuste.errors import MotjusteError
from motjuste.network.lookup import known_word
from motjuste.network.records import Link, merged
from motjuste.network.relations import RELATIONS
from motjuste.network.view import View
from motjuste.pictures.canvas import FAINT, INK, label, rendered

ROWS, MOST_READ = 18, 1_500
CROWDING = 0.8  # each further link of a type counts for less, so that one type cannot fill the map
INCHES, ROW_INCHES, GAP, REACH = 8, 0.29, 0.45, 1.9
_PALETTE = ("#1f6fb2", "#c2570c", "#1a7f37", "#c62828", "#7b3fb5", "#0b7a80", "#b0307f", "#7a5c00", "#47546b")
_COLOURS = dict(zip(("assoc", "isa", "syn", "anto", "hypo", "part", "do", "loc"), _PALETTE, strict=False))


def draw_map(view: View, word: str, rows: int = ROWS, kind: str = "png") -> bytes:
    """Links to the word come from the left, and links from it go to the right."""
    word = known_word(view, word)
    is_unfit = view.is_rude if view.viewer.is_owner else lambda other: is_offensive(view, other)
    sides = [_chosen(view, word, incoming, rows, is_unfit) for incoming in (True, False)]
    mutual = {(link.relation, link.end) for link in sides[1] if link.relation in ("syn", "anto")}
    sides[0] = [link for link in sides[0] if (link.relation, link.start) not in mutual]
    if not any(sides):
        raise MotjusteError(f"{word[:60]} has no links to draw.")
    others = sorted({link.relation for links in sides for link in links} - _COLOURS.keys())
    colours = _COLOURS | {relation: _PALETTE[-1 - place % len(_PALETTE)] for place, relation in enumerate(others)}
    heaviest = max(link.weight for links in sides for link in links)
    height = max(3, *(len(links) + GAP * len({link.relation for link in links}) for links in sides))

    def draw(figure: Figure) -> None:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-INCHES / 2, INCHES / 2), ylim=(-height / 2 - 1.5, height / 2 + 1))
        figure.set_layout_engine("none")  # so that a unit across stays an inch
        axes.set_axis_off()
        for links, side, title in zip(sides, (-1, 1), ("Links to it", "Links from it"), strict=True):
            if links:
                _draw_side(axes, links, side, colours, heaviest)
                axes.text(side * REACH, height / 2 + 0.6, title, color=FAINT, ha="left" if side > 0 else "right")
        box = {"boxstyle": "round,pad=0.45", "facecolor": "white", "edgecolor": INK, "linewidth": 1.5}
        name = label(word) if len(word) < 14 else label(word).replace(" ", "\n")
        axes.text(0, 0, name, size=16, weight="bold", color=INK, ha="center", va="center", bbox=box)
        key = "Each link reads from left to right. A thicker line is a heavier link."
        axes.text(0, -height / 2 - 1.1, key, size=10, color=FAINT, ha="center")

    return rendered(draw, INCHES, ROW_INCHES * (height + 2.5), kind)


def _chosen(view: View, word: str, incoming: bool, rows: int, is_unfit: Callable[[str], bool]) -> list[Link]:
    """Type by type, the type with the heaviest link first."""
    seen, ranked = Counter[str](), []
    for link in merged(view.links(word, incoming, MOST_READ)):
        if link.weight > 0 and seen[link.relation] < rows and not is_unfit(link.start if incoming else link.end):
            ranked.append((link.weight * CROWDING ** seen[link.relation], link))
            seen[link.relation] += 1
    links = [link for _, link in sorted(ranked, key=lambda pair: -pair[0])[:rows]]
    order = list(dict.fromkeys(link.relation for link in links))
    return sorted(links, key=lambda link: order.index(link.relation))


def _draw_side(axes: Axes, links: list[Link], side: int, colours: dict[str, str], heaviest: float) -> None:
    groups = [(relation, list(each)) for relation, each in groupby(links, lambda link: link.relation)]
    y = (len(links) - 1 + GAP * (len(groups) - 1)) / 2
    along = np.linspace(0, 1, 40)
    outward, words = ("left" if side > 0 else "right"), []
    for relation, group in groups:
        for link in group:
            width = 0.6 + 5 * link.weight / heaviest
            axes.plot(
                side * REACH * along, y * along**2 * (3 - 2 * along), lw=width, color=colours[relation], alpha=0.6
            )
            name = label(link.end if side > 0 else link.start)
            words.append(axes.text(side * (REACH + 0.12), y, name, size=12, color=INK, ha=outward, va="center"))
            offset: dict[str, Any] = {"xycoords": words[-1], "xytext": (5 * side, 0), "textcoords": "offset points"}
            axes.annotate(
                f"{link.weight:.2f}", (side > 0, 0.45), size=9, color=FAINT, ha=outward, va="center", **offset
            )
            y -= 1
        y -= GAP
    longest = max(word.get_window_extent().width for word in words) / axes.figure.dpi
    edge, rows = side * (REACH + 0.7 + longest), iter(words)
    for relation, group in groups:
        heights = [float(next(rows).get_position()[1]) for _ in group]
        axes.plot([edge] * 2, [heights[0] + 0.35, heights[-1] - 0.35], lw=2, color=colours[relation], clip_on=False)
        meaning = f":{relation}" + (f"  {RELATIONS[relation].label}" if relation in RELATIONS else "")
        axes.text(
            edge + side * 0.1, sum(heights) / len(heights), meaning, color=colours[relation], ha=outward, va="center"
        )
