from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from motjuste.cli.links import DISCORD_ID, split_link
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain, print_table

if TYPE_CHECKING:
    from motjuste import Motjuste

link_argument = click.argument("link", nargs=-1, metavar="WORD :TYPE OTHER")
server_option = click.option("--server", type=DISCORD_ID, metavar="ID", help="In this server alone, not in all.")


@click.group("review", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """The operator's desk: approve and undo links, ban players, and read reports. Alone, it lists pending links."""
    if not context.invoked_subcommand:
        listing.main([], standalone_mode=False)


@command.command("list")
@click.option("--status", type=click.Choice(["pending", "confirmed", "rejected"]), default="pending")
@click.option("--limit", "-n", type=click.IntRange(1, 100_000), default=50, help="How many links to list.")
@server_option
@json_option
@with_app
def listing(app: "Motjuste", status: str, limit: int, server: int | None, as_json: bool) -> None:
    """List the newest links with a status. The server * stands for your own rulings."""
    from motjuste.community import Status
    from motjuste.community.review import standings

    found = standings(app.store, app.settings.language, Status(status), str(server) if server else None, limit)
    if as_json:
        links = [each.link._asdict() | {"server": each.server, "suggested": each.is_suggested} for each in found]
        print_json({"links": links})
    elif found:
        rows = ((each.link, each.server, "the machine" if each.is_suggested else "players") for each in found)
        print_table(rows, ["Link", "Server", "From"])
    else:
        click.echo(f"No link is {status}.")


@command.command()
@link_argument
@server_option
@with_app
def approve(app: "Motjuste", link: tuple[str, ...], server: int | None) -> None:
    """Share a link with every server. This is also how you share one of your own."""
    from motjuste.community import claims, review, rules

    view = app.view()
    approved = claims.claim(view, *split_link(link))
    review.approve(view, approved, str(server or rules.EVERYWHERE))
    click.echo(plain(f"Approved: {approved}"))


@command.command()
@link_argument
@server_option
@with_app
def undo(app: "Motjuste", link: tuple[str, ...], server: int | None) -> None:
    """Take a link out of every server, until you approve it."""
    from motjuste.community import claims, review, rules

    view = app.view()
    undone = claims.claim(view, *split_link(link))
    review.undo(view, undone, str(server or rules.EVERYWHERE))
    click.echo(plain(f"Undone: {undone}"))


@command.command()
@click.argument("player", type=DISCORD_ID)
@click.option("--lift", is_flag=True, help="Lift the ban, and restore what they taught.")
@server_option
@with_app
def ban(app: "Motjuste", player: int, lift: bool, server: int | None) -> None:
    """Ban a player, by Discord id. All that they taught stops counting."""
    from motjuste.community import review, rules

    review.set_banned(app.store, str(player), str(server or rules.EVERYWHERE), not lift)
    click.echo("The ban is lifted." if lift else "Banned.")


@command.command()
@click.argument("player", type=DISCORD_ID)
@click.confirmation_option(prompt="Delete all of this player's data, for good?")
@with_app
def erase(app: "Motjuste", player: int) -> None:
    """Delete all of a player's data, as /privacy would."""
    from motjuste.community.consent import flush
    from motjuste.games import catalogue, privacy

    privacy.erase(app.store, catalogue.KINDS, str(player))
    flush(app.store)
    click.echo("Erased.")


@command.command()
@click.option("--close", type=int, multiple=True, metavar="NUMBER", help="Delete a report that you have dealt with.")
@with_app
def reports(app: "Motjuste", close: tuple[int, ...]) -> None:
    """Read what players have sent with /report."""
    from motjuste.games.reports import close_report, open_reports

    for number in close:
        close_report(app.store, number)
    rows = [(n, f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}", *rest) for n, at, *rest in open_reports(app.store)]
    if rows:
        print_table(rows, ["Number", "Day", "Server", "Player", "Report"])
    else:
        click.echo("No report is open.")
