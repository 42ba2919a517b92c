from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import EXISTING_FILE, json_option, print_json, with_app
from motjuste.cli.terminal import print_table
from motjuste.finding.results import METHODS

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("find")
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], help="Rank as one of the papers does.")
@json_option
@with_app
def command(app: "Motjuste", files: tuple[Path, ...], method: str, as_json: bool) -> None:
    """Accuracy and median rank, over the whole vocabulary.

    Each line has the accepted answers joined by |, a tab, the query, and perhaps a tab and its kind.
    """
    from motjuste.finding.evaluation import CUTS, evaluate, read_cases

    sets = {file.stem: read_cases(file) for file in files}
    scores = {name: evaluate(app.view(), cases, method) for name, cases in sets.items()}
    if as_json:
        return print_json({name: {kind: s._asdict() for kind, s in kinds.items()} for name, kinds in scores.items()})
    rows = [
        (name, kind, queries, *(f"{a:.3f}" for a in accuracy.values()), f">{CUTS[-1]}" if rank > CUTS[-1] else rank)
        for name, kinds in scores.items()
        for kind, (queries, accuracy, rank) in kinds.items()
    ]
    return print_table(rows, ["set", "kind", "queries", *(f"at {cut}" for cut in CUTS), "median rank"])
