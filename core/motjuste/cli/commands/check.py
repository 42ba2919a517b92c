from pathlib import Path

import click

from motjuste.cli.terminal import plain
from motjuste.errors import MotjusteError


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Check lexicon files and packs, or folders of them."""
    from motjuste.community import packs
    from motjuste.sources import lexicon

    files = [file for path in paths for file in (sorted(path.rglob("*.txt")) if path.is_dir() else [path])]
    if not files:
        raise MotjusteError("There are no .txt files to check.")
    problems = list(lexicon.check(file for file in files if not packs.is_pack(file)))
    problems += [(file, problem) for file in filter(packs.is_pack, files) for problem in packs.check(file)]
    for file, (line, message) in problems:
        click.echo(plain(f"{file}:{line}: {message}"))
    if problems:
        raise MotjusteError(f"Problems found: {len(problems)}.")
    click.echo(f"Files checked: {len(files)}. No problems.")
