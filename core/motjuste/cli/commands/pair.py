from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste

JOINTS = click.Choice(["phrase", "near", "and"], case_sensitive=False)
MOST_SHOWN = 3


@click.command("pair")
@click.argument("first")
@click.argument("second")
@click.option("--joint", type=JOINTS, default="near", show_default=True, help="How close the two must stand.")
@json_option
@with_app
def command(app: "Motjuste", first: str, second: str, joint: str, as_json: bool) -> None:
    """Choose the senses of two words that go together.

    It counts their relatives in your texts.

    \b
    motjuste pair raise rate
    """
    from motjuste.senses.corpus.opening import own_corpus, senses_named
    from motjuste.senses.corpus.pairs import weigh_pair

    view, ranked = app.view(), []
    both = senses_named(view, first), senses_named(view, second)
    with own_corpus(view) as (texts, _):
        for senses, others in (both, both[::-1]):
            weighed = weigh_pair(texts, senses, others[0].word, joint, senses is both[0])
            ranked.append([(each.sense, n, score) for each, n, score in sorted(weighed, key=lambda each: -each.score)])
    if not any(count for own in ranked for _, count, _ in own):
        app.progress.note("Your texts have neither word beside a relative of the other, so this is a guess.")
    if as_json:
        lists = (
            [{"key": s.key, "gloss": s.gloss, "count": n, "score": score} for s, n, score in own] for own in ranked
        )
        return print_json(dict(zip(("first", "second"), lists, strict=True)))
    rows = ((f"{s.word} ({s.pos})", n, f"{score:.2f}", s.gloss) for own in ranked for s, n, score in own[:MOST_SHOWN])
    return print_table(rows, ["word", "sentences", "score", "sense"], ["bold"])
