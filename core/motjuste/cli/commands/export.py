import gzip
import sys
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import with_app
from motjuste.cli.terminal import plain
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--format", "kind", type=click.Choice(["csv", "graphml"]), help="By default, as FILE's name ends.")
@click.option("--source", "sources", multiple=True, metavar="NAME", help="Only this source's links. May be repeated.")
@click.option("--word", help="Only the links among this word and its neighbours.")
@click.option("--depth", type=click.IntRange(1, 2), default=1, help="How many links from --word to go.")
@with_app
def command(
    app: "Motjuste", file: Path, kind: str | None, sources: tuple[str, ...], word: str | None, depth: int
) -> None:
    """Write the network as you see it to a .csv or .graphml file.

    It is gzipped if the name ends in .gz. It holds your private sources and links too: to share what was taught, use
    `motjuste pack export`.
    """
    from motjuste.network.export import WRITERS, around, links_of
    from motjuste.network.lookup import known_word

    is_packed = file.suffix.lower() == ".gz"
    kind = kind or ("csv" if str(file) == "-" else (Path(file.stem) if is_packed else file).suffix[1:].lower())
    if kind not in WRITERS:
        raise MotjusteError("The file's name must end in .csv or .graphml, or else give --format.")
    view = app.view()
    found = links_of(view, sources, around(view, known_word(view, word), depth) if word else None)
    links = chain(list(islice(found, 1)), found)  # a bad choice fails here, before a file is overwritten
    if str(file) == "-":
        WRITERS[kind](links, sys.stdout)
        return
    with (gzip.open if is_packed else open)(file, "wt", encoding="utf-8", newline="") as text:
        count = WRITERS[kind](links, text)
    click.echo(plain(f"Wrote {file}. Links: {count:,}."))
