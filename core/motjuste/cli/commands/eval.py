import click

from motjuste.cli.discovery import Discovered


@click.group("eval", cls=Discovered, package="motjuste.cli.evaluations")
def command() -> None:
    """Measure accuracy on a file with known answers."""
