from typing import TYPE_CHECKING

import click

from motjuste.cli.links import split_link
from motjuste.cli.options import with_app
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("forget")
@click.argument("link", nargs=-1, metavar="[WORD [:TYPE OTHER]]")
@click.option("--accepted", is_flag=True, help="Only what was learned from completions that you accepted.")
@click.option("--all", "everything", is_flag=True, help="All that you have taught in this language.")
@with_app
def command(app: "Motjuste", link: tuple[str, ...], accepted: bool, everything: bool) -> None:
    """Take back what you taught: one link, all of a word's, or everything."""
    from motjuste.community.consent import flush
    from motjuste.community.teaching import ACCEPTED, forget
    from motjuste.games.screens import counted

    word, relation, other = split_link(link, is_whole=False)
    if (everything and link) or not (word or ((accepted or everything) and not link)):
        raise click.UsageError("Give a word or a link, or else --accepted or --all.")
    count = forget(app.view(), word, relation, other, origin=ACCEPTED * accepted)
    if word and not count:
        raise MotjusteError("You have taught no such link. To hide one of the network's, use `motjuste teach --false`.")
    flush(app.store)
    click.echo(f"Forgot {counted(count, 'link')}.")
