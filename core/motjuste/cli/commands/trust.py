from typing import TYPE_CHECKING

import click

from motjuste.cli.links import DISCORD_ID
from motjuste.cli.options import with_app

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("trust")
@click.argument("servers", nargs=-1, type=DISCORD_ID)
@click.option("--remove", is_flag=True, help="Stop trusting them.")
@with_app
def command(app: "Motjuste", servers: tuple[int, ...], remove: bool) -> None:
    """Trust Discord servers, by id, and list them all.

    A link that different players confirm in two trusted servers reaches every server.
    """
    from motjuste.cli.terminal import print_table
    from motjuste.community.review import servers_seen, set_trusted

    for server in servers:
        set_trusted(app.store, str(server), not remove)
    rows = [(server, "yes" if trusted else "no", links) for server, trusted, links in servers_seen(app.store)]
    if rows:
        print_table(rows, ["Server", "Trusted", "Confirmed links"])
    else:
        click.echo("No server has played or is trusted.")
