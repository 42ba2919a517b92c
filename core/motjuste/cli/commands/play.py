from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from motjuste.cli.options import EXISTING_FILE, with_app
from motjuste.games.screens import Option

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.games.game import Game

as_option = click.option("--as", "name", metavar="NAME", default="", help="Play as a guest at this keyboard.")


class Games(click.Group):
    """Loads the games only when one is wanted, so that `motjuste --help` stays quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from motjuste.games.catalogue import GAMES

        return [*(kind.name for kind in GAMES), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from motjuste.games.catalogue import GAMES

        return next((_command(kind) for kind in GAMES if kind.name == cmd_name), self.commands.get(cmd_name))


@click.group("play", cls=Games)
def command() -> None:
    """Play a game that teaches the network.

    Type a choice's number, or just type your clue or answer. A clue may have a type, as in `:isa animal`.
    Ctrl-C ends the game.
    """


@command.command("scores")
@as_option
@with_app
def scores(app: "Motjuste", name: str) -> None:
    """Show the points of those who play at this keyboard."""
    from motjuste.cli.table import Table
    from motjuste.games.scores import stats

    table = Table(app, name)
    table.draw(stats(table.view(), table.host.clock()))


@command.command("deck")
@click.argument("name")
@click.argument("file", type=EXISTING_FILE)
@with_app
def deck(app: "Motjuste", name: str, file: Path) -> None:
    """Keep a list of words for `play party --deck NAME`.

    They go one a line, or between commas. An empty file deletes the deck.
    """
    from motjuste.cli.table import Table
    from motjuste.games import decks

    click.echo(decks.save(Table(app, "").view(), name, file.read_text(encoding="utf-8-sig")))


def _flag(option: Option) -> click.Option:
    among = option.among
    kind: Any = click.STRING
    if among:
        kind = click.IntRange(among[0], among[-1]) if isinstance(among, range) else click.Choice(among, False)
    shown = f" [default: {option.default}]" if option.default else ""
    return click.Option(
        [f"--{option.name}"], type=kind, required=option.default is None, help=f"{option.description}.{shown}"
    )


def _command(kind: "type[Game]") -> click.Command:
    @click.command(kind.name, help=f"{kind.summary}.", params=list(map(_flag, kind.options)))
    @as_option
    @with_app
    def play(app: "Motjuste", name: str, **options: Any) -> None:
        from motjuste.cli.table import Table, person_named

        people = {each.name: person_named(options[each.name]) for each in kind.options if each.is_person}
        Table(app, name).play(kind.name, options | people)

    return play
