"""A word's neighbourhood. Each neighbour has a row of its own, so no label can cover another."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, islice

from motjuste.community.claims import is_offensive
from motjuste.errors import MotjusteError
from motjuste.network.lookup import known_word
from motjuste.network.records import Link, merged
from motjuste.network.relations import RELATIONS
from motjuste.network.view import View
from motjuste.pictures.canvas import FAINT, INK, label
from motjuste.pictures.sketch import Stroke, Text, painted

ROWS, MOST_READ = 18, 1_500
CROWDING = 0.8  # each further link of a type counts for less, so that one type cannot fill the map
ROW, GAP, REACH, PAD = 32, 14, 170, 12  # pixels
_PALETTE = ("#1f6fb2", "#c2570c", "#1a7f37", "#c62828", "#7b3fb5", "#0b7a80", "#b0307f", "#7a5c00", "#47546b")
_COLOURS = dict(zip(("assoc", "isa", "syn", "anto", "hypo", "part", "do", "loc"), _PALETTE, strict=False))
_ALONG = [step / 20 for step in range(21)]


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
    name, top = Text(0, 0, label(word), 24, INK), -max(ROW, *map(_height, sides)) / 2 - 1.5 * ROW
    inner = name.width / 2
    marks: list[Stroke | Text] = []
    for links, side, title in zip(sides, (-1, 1), ("Links to it", "Links from it"), strict=True):
        if links:
            marks += _side(links, side, inner, colours, heaviest)
            marks.append(Text(side * (inner + REACH + PAD), top, title, 17, FAINT, side))
    pill = [(-inner, 0.0), (inner, 0.0)]
    key = Text(0, -top, "Each link reads from left to right. A thicker line is a heavier link.", 15, FAINT)
    return painted([*marks, Stroke(pill, 50, INK), Stroke(pill, 45, "#ffffff"), name, key], kind)


def _chosen(view: View, word: str, incoming: bool, rows: int, is_unfit: Callable[[str], bool]) -> list[Link]:
    """Type by type, the type with the heaviest link first."""
    seen, ranked = Counter[str](), []
    for link in merged(view.links(word, incoming, MOST_READ)):
        ranked.append((link.weight * CROWDING ** seen[link.relation], link))
        seen[link.relation] += 1
    best = (link for rank, link in sorted(ranked, key=lambda pair: -pair[0]) if rank > 0)
    links = list(islice((link for link in best if not is_unfit(link.start if incoming else link.end)), rows))
    order = list(dict.fromkeys(link.relation for link in links))
    return sorted(links, key=lambda link: order.index(link.relation))


def _height(links: list[Link]) -> float:
    """From the first row to the last."""
    return ROW * (len(links) - 1) + GAP * (len({link.relation for link in links}) - 1)


def _side(
    links: list[Link], side: int, inner: float, colours: dict[str, str], heaviest: float
) -> Iterator[Stroke | Text]:
    y, edge, spans = -_height(links) / 2, 0.0, {}
    for relation, group in groupby(links, lambda link: link.relation):
        first = y
        for link in group:
            curve = [(side * (inner + REACH * along), y * along**2 * (3 - 2 * along)) for along in _ALONG]
            name = Text(curve[-1][0] + side * PAD, y, label(link.end if side > 0 else link.start), 18, INK, side)
            weight = Text(name.x + side * (name.width + PAD / 2), y, f"{link.weight:.2f}", 14, FAINT, side)
            yield from (Stroke(curve, 1 + 7 * link.weight / heaviest, _paler(colours[relation])), name, weight)
            y, edge = y + ROW, max(edge, abs(weight.x) + weight.width + 2 * PAD)
        spans[relation] = first, y - ROW
        y += GAP
    for relation, (first, last) in spans.items():
        meaning = f":{relation}" + (f"  {RELATIONS[relation].label}" if relation in RELATIONS else "")
        yield Stroke([(side * edge, first - PAD), (side * edge, last + PAD)], 3, colours[relation])
        yield Text(side * (edge + PAD), (first + last) / 2, meaning, 17, colours[relation], side)


def _paler(colour: str) -> str:
    return "#" + bytes(round(0.6 * part + 0.4 * 255) for part in bytes.fromhex(colour[1:])).hex()
