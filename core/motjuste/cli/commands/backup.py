from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import with_app

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("backup")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@with_app
def command(app: "Motjuste", folder: Path) -> None:
    """Copy all that cannot be made again to a new folder.

    It is safe while editors and the bot run. The copy is a home folder: set MOTJUSTE_HOME to it to use it.
    """
    from motjuste.backup import back_up

    back_up(app.home, folder)
    click.echo(f"Backed up to {folder}.")
