import click

from motjuste.cli.terminal import print_table
from motjuste.errors import MotjusteError


@click.command("doctor")
def command() -> None:
    """Say what is installed, where, and what is wrong."""
    from motjuste.health import examine
    from motjuste.settings import Home

    checks = list(examine(Home.locate()))
    print_table(("ok" if well else "WRONG", subject, finding) for subject, finding, well in checks)
    if wrong := [check.subject for check in checks if not check.is_well]:
        raise MotjusteError(f"Something is wrong with: {', '.join(wrong)}.")
