from typing import TYPE_CHECKING

import click

from motjuste.cli.links import split_link
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain, print_table

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("teach")
@click.argument("link", nargs=-1, metavar="WORD :TYPE OTHER")
@click.option("--sense", metavar="KEY", default="", help="The sense of WORD that it holds for: see `show --json`.")
@click.option("--false", "is_false", is_flag=True, help="Say that the link is wrong, and hide it.")
@click.option("--list", "lists", is_flag=True, help="List what you have taught.")
@json_option
@with_app
def command(app: "Motjuste", link: tuple[str, ...], sense: str, is_false: bool, lists: bool, as_json: bool) -> None:
    """Add a link, for you alone. Either word may be new.

    \b
    motjuste teach lion :do roar
    motjuste teach yak shaving :assoc procrastination
    """
    from motjuste.community import exportable, teach
    from motjuste.network.view import OWNER, person_scope

    if lists and link:
        raise click.UsageError("Give a link or --list, not both.")
    if not lists:
        taught = teach(app.view(), *split_link(link), sense=sense, false=is_false)
        said = plain(f"{'Denied' if is_false else 'Taught'}: {taught}")
        return print_json(taught._asdict()) if as_json else click.echo(said)
    links = exportable(app.store, app.settings.language, person_scope(OWNER))
    if as_json:
        return print_json({"links": [each._asdict() for each in links]})
    if not links:
        return click.echo("You have taught nothing yet.", err=True)
    return print_table((each.start, f":{each.relation}", each.end, f"{each.weight:g}") for each in links)
