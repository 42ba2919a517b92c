from typing import TYPE_CHECKING

import click

from motjuste.cli.in_context import PARTS
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste

MOST_LOOKED_AT = 2_000


@click.command("examples")
@click.argument("word", nargs=-1, required=True)
@click.option("--seed", "given", type=(int, str), multiple=True, metavar="N PHRASE", help="A phrase that has sense N.")
@click.option("--limit", type=click.IntRange(1, MOST_LOOKED_AT), default=3, show_default=True, help="For each sense.")
@click.option("--pos", type=PARTS, help="Only this part of speech.")
@json_option
@with_app
def command(
    app: "Motjuste",
    word: tuple[str, ...],
    given: tuple[tuple[int, str], ...],
    limit: int,
    pos: str | None,
    as_json: bool,
) -> None:
    """Gather examples of each sense of a word from your texts.

    \b
    motjuste examples plant
    motjuste examples plant --seed 1 "plant species" --seed 2 "chemical plant"

    With seeds of your own, it shows only what they lead to. They are not kept.
    """
    from motjuste.senses.corpus.bootstrapping import bootstrap, every_example
    from motjuste.senses.corpus.lemmas import lemmas_of
    from motjuste.senses.corpus.opening import own_corpus, senses_named

    view = app.view()
    senses, lemmas = senses_named(view, " ".join(word), pos or ""), lemmas_of(view.index)
    seeds: list[list[str]] = [[] for _ in senses]
    for number, phrase in given:
        if not 1 <= number <= len(senses) or f" {senses[0].word} " not in f" {lemmas.phrase(phrase)} ":
            raise MotjusteError(f"A seed needs a sense from 1 to {len(senses)}, and a phrase that holds the word.")
        seeds[number - 1].append(lemmas.phrase(phrase))
    with own_corpus(view) as (texts, _):
        found = (
            bootstrap(texts, senses, seeds, MOST_LOOKED_AT) if given else every_example(texts, senses, MOST_LOOKED_AT)
        )
    results = [
        {
            "key": each.sense.key,
            "gloss": each.sense.gloss,
            "found": len(own),
            "examples": [{"text": e.sentence.text, "phrase": e.phrase, "way": e.way} for e in own[:limit]],
        }
        for each, own in zip(senses, found, strict=True)
    ]
    if as_json:
        return print_json({"senses": results})
    lines = []
    for number, (each, own) in enumerate(zip(senses, found, strict=True), 1):
        lines.append((f"{number}. {each.sense.word} ({each.sense.pos})", f"{each.sense.gloss} [{len(own):,} found]"))
        lines += [(f"  {example.way}", example.sentence.text) for example in own[:limit]]
    return print_table(lines, styles=["bold"])
