"""The network as one viewer sees it, written out as CSV or GraphML a link at a time."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise
from typing import TextIO
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.network.records import Link
from motjuste.network.view import TAUGHT, View

TERMS_AT_ONCE = 5_000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="relation" for="edge" attr.name="relation" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<key id="origin" for="edge" attr.name="origin" attr.type="string"/>
<graph edgedefault="directed">
"""


def around(view: View, word: str, depth: int) -> set[str]:
    """The words within this many links of one, in either direction."""
    words, edge = {word}, {word}
    for _ in range(depth):
        edge = {other for each in edge for side in (False, True) for other in view.neighbours(each, side)} - words
        words |= edge
    return words


def links_of(view: View, sources: Collection[str] = (), words: Collection[str] | None = None) -> Iterator[Link]:
    """One link for each pair of words, type and source, with its senses' weights summed."""
    index, taught = view.index, view.taught()
    if unknown := set(sources) - {*index.sources, TAUGHT}:
        raise MotjusteError(f"No links come from {min(unknown)!r}. Choose among {', '.join(index.sources)}, {TAUGHT}.")
    names, denied = index.terms.all, {link[:3] for link in taught if link.weight < 0}
    is_source = np.array([not sources or source in sources for source in index.sources], bool)
    is_word = np.array([words is None or name in words for name in names], bool)
    bounds = [*index.links.offsets[:-1:TERMS_AT_ONCE].tolist(), len(index.links.values)]
    for first, last in pairwise(bounds):
        rows = index.links.values[first:last]
        rows = rows[is_source[rows["source"]] & is_word[rows["start"]] & is_word[rows["end"]]]
        rows = rows[np.lexsort([rows[column] for column in ("source", "end", "relation", "start")])]
        keys = np.stack([rows[column] for column in ("start", "relation", "end", "source")], axis=1)
        starts = np.flatnonzero(np.diff(keys, axis=0, prepend=-1).any(axis=1))
        sums = np.add.reduceat(rows["weight"], starts).tolist()
        for (start, relation, end, source), weight in zip(keys[starts].tolist(), sums, strict=True):
            link = Link(names[start], index.relations[relation], names[end], weight, index.sources[source])
            if link[:3] not in denied:
                yield link
    if not sources or TAUGHT in sources:
        yield from (link for link in taught if words is None or (link.start in words and link.end in words))


def write_csv(links: Iterable[Link], file: TextIO) -> int:
    """`motjuste import` reads it back. Counts the links."""
    count, table = 0, csv.writer(file, lineterminator="\n")
    table.writerow(["start", "relation", "end", "weight", "source"])
    for link in links:
        table.writerow([_as_text(link.start), link.relation, _as_text(link.end), f"{link.weight:.4g}", link.source])
        count += 1
    return count


def _as_text(cell: str) -> str:
    """A spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def write_graphml(links: Iterable[Link], file: TextIO) -> int:
    count, nodes = 0, dict[str, str]()
    file.write(_GRAPHML)
    for link in links:
        for word in (link.start, link.end):
            if word not in nodes:
                nodes[word] = quoteattr(text := _NOT_XML.sub("\ufffd", word))
                file.write(f'<node id={nodes[word]}><data key="label">{escape(text)}</data></node>\n')
        file.write(
            f"<edge source={nodes[link.start]} target={nodes[link.end]}>"
            f'<data key="relation">{escape(link.relation)}</data>'
            f'<data key="weight">{link.weight:.4g}</data><data key="origin">{escape(link.source)}</data></edge>\n'
        )
        count += 1
    file.write("</graph>\n</graphml>\n")
    return count


WRITERS: dict[str, Callable[[Iterable[Link], TextIO], int]] = {"csv": write_csv, "graphml": write_graphml}
