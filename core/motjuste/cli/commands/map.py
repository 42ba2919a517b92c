from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import with_app
from motjuste.cli.terminal import plain

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("map")
@click.argument("word", nargs=-1, required=True)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .png, .svg or .pdf. By default WORD-map.png.",
)
@click.option("--limit", "-n", type=click.IntRange(1, 60), default=18, help="How many links to draw on each side.")
@with_app
def command(app: "Motjuste", word: tuple[str, ...], output: Path | None, limit: int) -> None:
    """Draw a word's neighbourhood, by type and weight."""
    from motjuste.pictures.canvas import kind_of
    from motjuste.pictures.map import draw_map
    from motjuste.sources.registry import source_name

    output = output or Path(f"{source_name(' '.join(word))}-map.png")
    output.write_bytes(draw_map(app.view(), " ".join(word), limit, kind_of(output)))
    click.echo(plain(f"Wrote {output}."))
