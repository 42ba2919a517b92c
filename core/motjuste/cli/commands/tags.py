from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import with_app
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("tags")
@click.argument("name", type=click.Path(dir_okay=False, path_type=Path))
@with_app
def command(app: "Motjuste", name: Path) -> None:
    """Export the sense game's agreed tags as a tagged corpus.

    Writes NAME.data.xml and NAME.gold.key.txt. A tag from Discord is included only if both players allow export.
    """
    from dataclasses import replace

    from motjuste.games.host import TERMINAL
    from motjuste.games.sense_tags import exportable_tags
    from motjuste.senses.context import PARTS
    from motjuste.senses.evaluation import Item
    from motjuste.senses.tagged import write_set

    view, items = app.view(), []
    for item, key in exportable_tags(app.store, view.viewer.language, TERMINAL):
        for sense in (sense for sense in view.senses(item.word) if key in (sense.key, sense.alias)):
            context = replace(item.context, lemma=item.word, pos=sense.pos * (sense.pos in PARTS))
            items.append([Item(context, frozenset([sense.key]))])
    if not items:
        raise MotjusteError("No agreed tag may be exported yet. `motjuste play senses` gathers them.")
    files = write_set(name, view.viewer.language, items)
    click.echo(f"Tagged sentences: {len(items):,}, in {' and '.join(map(click.format_filename, files))}.")
