from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain, print_table

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("suggest")
@click.argument("word", nargs=-1)
@click.option("--limit", "-n", type=click.IntRange(1, 1_000), default=10, help="How many links to give.")
@click.option("--method", default="combined", help="combined, prox, neighbours or translations.")
@click.option("--queue", is_flag=True, help="Put them up for `motjuste review`.")
@click.option("--server", metavar="ID", help="With --queue, put them up for this server's /review instead.")
@json_option
@with_app
def command(
    app: "Motjuste", word: tuple[str, ...], limit: int, method: str, queue: bool, server: str | None, as_json: bool
) -> None:
    """Suggest synonyms that the network lacks.

    It shows a word's usages too. With no word, it takes some common ones. Nothing enters the network until people
    confirm it.
    """
    from motjuste.community import propose
    from motjuste.community.suggest import suggest, suggest_any
    from motjuste.community.usages import usages
    from motjuste.network.lookup import known_word

    if server and not queue:
        raise click.UsageError("--server goes with --queue.")
    view = app.view()
    name = known_word(view, " ".join(word)) if word else ""
    found = suggest(view, name, limit, method) if name else suggest_any(view, limit, method=method)
    used = usages(view, name) if name else []
    if queue:
        click.echo(f"Waiting for review: {propose(view, [each.link for each in found], server)}.", err=True)
    if as_json:
        return print_json({"suggestions": [s._asdict() for s in found], "usages": [u._asdict() for u in used]})
    if found:
        rows = ((f"{s.start} :{s.relation} {s.end}", f"{s.score:.3f}", s.reason) for s in found)
        print_table(rows, styles=["bold", "dim"])
    else:
        click.echo("No candidates. They are found through the synonyms that a word already has.", err=True)
    if used:
        click.echo(plain(f"\nUsages of {name}"))
        print_table(((u.name, f"{u.share:.0%}", ", ".join(u.words[:8])) for u in used), styles=["bold", "dim"])
    return None
