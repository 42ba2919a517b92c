from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import EXISTING_FILE, json_option, print_json, with_app
from motjuste.cli.terminal import print_table
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("synonyms")
@click.argument("sentences", type=click.Path(exists=True, path_type=Path))
@click.argument("gold", type=EXISTING_FILE, required=False)
@json_option
@with_app
def command(app: "Motjuste", sentences: Path, gold: Path | None, as_json: bool) -> None:
    """How often the first synonym is one that people gave, beside the baselines.

    Give NAME.preprocessed, or its folder. The answers are in GOLD, by default NAME.gold.
    """
    from motjuste.senses.substitution_evaluation import by_first_senses, evaluate, in_context, read_items

    if sentences.is_dir() and not (sentences := min(sentences.glob("*.preprocessed"), default=sentences)).is_file():
        raise MotjusteError(f"There is no NAME.preprocessed in {sentences}.")
    items, view = read_items(sentences, gold or sentences.with_suffix(".gold")), app.view()
    scores = {
        "WordNet, first senses": evaluate(view, items, by_first_senses),
        "without the encoder": evaluate(replace(view, encoding=lambda: None), items, in_context),
        "motjuste": evaluate(view, items, in_context),
    }
    if as_json:
        return print_json({method: score._asdict() for method, score in scores.items()})
    rows = [(method, count, f"{first:.1%}", f"{ten:.1%}") for method, (count, first, ten) in scores.items()]
    return print_table(rows, ["method", "sentences", "first", "within ten"])
