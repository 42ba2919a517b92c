from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.importing import embed_sources, registry_of
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain, print_table

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.senses.corpus.texts import Changes, Root

MOST_NAMED = 3


@click.command("learn")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--undo", is_flag=True, help="Forget these paths, or with none, all that was learned from texts.")
@click.option("--list", "is_listing", is_flag=True, help="Only show what has been learned.")
@click.option("--for-games", is_flag=True, help="Give the texts to the sense game. Players will see their sentences.")
@json_option
@with_app
def command(
    app: "Motjuste", paths: tuple[Path, ...], undo: bool, is_listing: bool, for_games: bool, as_json: bool
) -> None:
    """Adapt senses and completions to your own texts.

    Reads text, Markdown, reStructuredText, LaTeX, HTML and the comments in code. With no path, it reads again what
    has changed. Only you see what it learns.
    """
    from motjuste.senses.corpus.learning import Learner
    from motjuste.senses.corpus.texts import Changes

    if is_listing and (undo or paths):
        raise click.UsageError("--list takes no path, and no --undo.")
    if missing := [path for path in paths if not undo and not path.exists()]:
        raise click.BadParameter(f"{click.format_filename(missing[0])} does not exist.", param_hint="PATHS")
    learner, changes = Learner(app.view(), app.progress, for_games), Changes()
    app.release()
    if undo:
        learner.undo(paths)
    elif not is_listing:
        changes = learner.learn(paths)
    roots = learner.roots()
    source = [entry for entry in registry_of(app).entries() if entry.name == learner.source and not for_games]
    if not is_listing:
        embed_sources(app, source)
    new_terms = sum(entry.senses for entry in source)
    if as_json:
        skipped = {kind: list(map(click.format_filename, files)) for kind, files in changes.skipped.items()}
        learned = [root._asdict() | {"path": click.format_filename(root.path)} for root in roots]
        print_json(vars(changes) | {"skipped": skipped, "learned": learned, "new_terms": new_terms})
    else:
        _show(None if undo or is_listing else changes, roots, new_terms)
    if paths and not undo and not changes.read + changes.unchanged + changes.gone:
        raise SystemExit(1)


def _show(changes: "Changes | None", roots: "list[Root]", new_terms: int) -> None:
    if changes:
        click.echo(f"Files: {changes.read:,} read, {changes.unchanged:,} unchanged, {changes.gone:,} gone.")
        for kind, files in changes.skipped.items():
            names = ", ".join(click.format_filename(file.name) for file in files[:MOST_NAMED])
            click.echo(plain(f"Skipped {len(files):,} {kind}: {names}{', ...' * (len(files) > MOST_NAMED)}"))
    if not roots:
        return click.echo("Nothing is learned from texts.")
    rows = ((click.format_filename(path), f"{files:,}", f"{words:,}") for path, files, words in roots)
    print_table(rows, ["learned from", "files", "words"])
    return click.echo(f"New terms that `find` can offer you: {new_terms:,}.") if new_terms else None
