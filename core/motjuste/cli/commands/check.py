from pathlib import Path

import click

from motjuste.cli.terminal import plain
from motjuste.errors import MotjusteError


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Check lexicon files, or folders of them."""
    from motjuste.sources import lexicon

    files = [file for path in paths for file in (sorted(path.rglob("*.txt")) if path.is_dir() else [path])]
    problems = list(lexicon.check(files))
    for file, (line, message) in problems:
        click.echo(plain(f"{file}:{line}: {message}"))
    if problems:
        raise MotjusteError(f"Problems found: {len(problems)}.")
    click.echo(f"Files checked: {len(files)}. No problems.")
