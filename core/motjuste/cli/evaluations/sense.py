from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.network.view import View
    from motjuste.senses.chooser import Chooser
    from motjuste.senses.evaluation import Item


@click.command("sense")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--study", type=click.Choice(["signatures", "long-tail", "hidden-tags"]), help="Repeat a paper's test.")
@click.option("--sample", type=click.IntRange(1), help="For a study, draw only this many items, words or pairs.")
@json_option
@with_app
def command(app: "Motjuste", paths: tuple[Path, ...], study: str | None, sample: int | None, as_json: bool) -> None:
    """All-words F1 of the sense chooser, beside its baselines.

    Give NAME.data.xml files, or their folder, with each NAME.gold.key.txt beside them. For the study of
    signatures, give the folder of the Senseval-2 lexical sample. docs/learning.md describes the studies.
    """
    from motjuste.cli import studies
    from motjuste.senses import ablation
    from motjuste.senses.evaluation import read_sets

    if study == "signatures":
        studies.lexical_sample(app, paths, sample, as_json)
    elif study == "hidden-tags":
        studies.with_hidden_tags(app, paths, sample, as_json)
    elif sample:
        raise click.UsageError("--sample goes with the study of signatures or of hidden tags.")
    else:
        report(app.view(), read_sets(paths), ablation.choosers() if study else methods(), as_json)


def methods() -> "dict[str, Chooser]":
    from motjuste.senses.chooser import choose
    from motjuste.senses.evaluation import first_sense

    return {
        "first sense": first_sense,
        "without the encoder": lambda view, context: choose(replace(view, encoding=lambda: None), context),
        "motjuste": choose,
    }


def report(view: "View", sets: "dict[str, list[Item]]", choosers: "dict[str, Chooser]", as_json: bool) -> None:
    from motjuste.senses.evaluation import evaluate_sets

    scores = {method: evaluate_sets(view, sets, chooser) for method, chooser in choosers.items()}
    if as_json:
        return print_json(
            {method: {name: s._asdict() | {"f1": s.f1} for name, s in each.items()} for method, each in scores.items()}
        )
    headings = [f"{name} ({score.items:,})" for name, score in next(iter(scores.values())).items()]
    rows = [(method, *(f"{score.f1:.1f}" for score in each.values())) for method, each in scores.items()]
    return print_table(rows, ["F1", *headings])
