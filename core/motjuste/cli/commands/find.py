from typing import TYPE_CHECKING, BinaryIO

import click

from motjuste.cli.options import answer_lines, batch_option, json_option, print_json, with_app
from motjuste.cli.terminal import print_table
from motjuste.errors import MotjusteError
from motjuste.finding.results import METHODS, MOST_RESULTS

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("find")
@click.argument("query", nargs=-1)
@click.option("--limit", "-n", type=click.IntRange(1, MOST_RESULTS), default=10, help="How many words to give.")
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], help="Rank as one of the papers does.")
@click.option("--why", is_flag=True, help="Show the links, paths and text behind each word.")
@json_option
@batch_option
@with_app
def command(
    app: "Motjuste", query: tuple[str, ...], limit: int, method: str, why: bool, as_json: bool, batch: BinaryIO | None
) -> None:
    """Find a word from a description or clues.

    \b
    motjuste find "man in the audience kept shouting at the comedian"
    motjuste find "cinema, city, India"
    motjuste find ":isa animal :do roar"
    motjuste find "fear of spiders, starts with a"
    motjuste find "putting things off p*tion"
    """
    from motjuste.finding.query import parse

    def answer(text: str) -> dict[str, list[dict[str, object]]]:
        parse(text, app.settings.language)  # a bad query should not wait for a first build
        results = [
            {"word": result.word, "pos": result.pos, "gloss": result.gloss, "score": float(f"{result.score:.4g}")}
            | ({"why": app.why(text, result)} if why else {})
            for result in app.find(text, limit, method=method)
        ]
        return {"results": results}

    def show(text: str) -> None:
        results = answer(text)["results"]
        if not results:
            click.echo("No word fits. Try other clues, or fewer filters.", err=True)
        print_table(((row["word"], row["pos"], _described(row)) for row in results), styles=["bold", "dim"])

    if batch and query:
        raise click.UsageError("Give a query or --batch, not both.")
    if batch and as_json:
        answer_lines(batch, answer)
    elif batch:
        for line in filter(None, (line.decode("utf-8-sig").strip() for line in batch)):
            print_table([[f"? {line}"]], styles=["underline"])
            try:
                show(line)
            except MotjusteError as error:
                click.echo(f"Error: {error}", err=True)
    elif as_json:
        print_json(answer(" ".join(query)))
    else:
        show(" ".join(query))


def _described(row: dict[str, object]) -> str:
    reasons = row.get("why")
    return "\n  ".join([str(row["gloss"]), *(reasons if isinstance(reasons, list) else [])])
