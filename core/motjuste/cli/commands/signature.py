from typing import TYPE_CHECKING

import click

from motjuste.cli.in_context import PARTS
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste

METHODS = click.Choice(["mi", "tfidf", "lsi"], case_sensitive=False)
LONGEST_SHOWN = 160


@click.command("signature")
@click.argument("word", nargs=-1, required=True)
@click.option("--method", type=METHODS, default="mi", show_default=True, help="How words are weighted.")
@click.option("--strategy", default="Meaning1", show_default=True, help="A, B, C, Meaning1, or one written out.")
@click.option("--size", type=click.IntRange(1, 5_000), default=12, show_default=True, help="Words for each sense.")
@click.option("--pos", type=PARTS, help="Only this part of speech.")
@json_option
@with_app
def command(
    app: "Motjuste", word: tuple[str, ...], method: str, strategy: str, size: int, pos: str | None, as_json: bool
) -> None:
    """Show the words that your texts put near each sense of a word.

    \b
    motjuste signature cell
    motjuste signature church --method lsi --strategy A
    motjuste signature chair --strategy "word and or(rel(hype))"
    """
    from motjuste.senses.corpus.lemmas import lemmas_of
    from motjuste.senses.corpus.opening import own_corpus, senses_named
    from motjuste.senses.corpus.queries import sense_queries
    from motjuste.senses.corpus.signatures import signatures

    view = app.view()
    senses = senses_named(view, " ".join(word), pos or "")
    queries = sense_queries(strategy, senses)
    with own_corpus(view) as (texts, vocabulary):
        counts = [texts.count(query.search()) for query in queries]
        found = signatures(method, queries, texts, vocabulary, lemmas_of(view.index), size)
    results = list(zip((each.sense for each in senses), map(str, queries), counts, found, strict=True))
    if as_json:
        fields = "key", "gloss", "query", "sentences", "signature"
        rows = ((sense.key, sense.gloss, *rest) for sense, *rest in results)
        return print_json({"senses": [dict(zip(fields, row, strict=True)) for row in rows]})
    lines = []
    for sense, query, count, signature in sorted(results, key=lambda result: -result[2]):
        lines.append((f"{sense.word} ({sense.pos})", sense.gloss))
        if signature:
            lines.append((f"  sentences: {count:,}", query[:LONGEST_SHOWN] + "..." * (len(query) > LONGEST_SHOWN)))
        lines.append(("  signature", ", ".join(f"{name} {weight:.2f}" for name, weight in signature.items()) or "none"))
    return print_table(lines, styles=["bold"])
