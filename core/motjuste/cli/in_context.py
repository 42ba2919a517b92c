"""What `sense` and `synonyms` share: a word and its sentence, given as arguments or as lines of JSON."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from motjuste.cli.options import answer_lines, batch_option, json_option, print_json

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.senses.context import Context

PARTS = click.Choice(["noun", "verb", "adj", "adv"], case_sensitive=False)


def word_and_sentence(command: Callable[..., None]) -> Callable[..., None]:
    pos = click.option("--pos", type=PARTS, help="The word's part of speech, if you know it.")
    word, sentence = click.argument("word", required=False), click.argument("sentence", nargs=-1)
    return word(sentence(pos(json_option(batch_option(command)))))


def respond(
    app: "Motjuste",
    answer: Callable[["Context"], Any],
    show: Callable[["Context"], None],
    *,
    word: str | None,
    sentence: tuple[str, ...],
    pos: str | None,
    as_json: bool,
    batch: BinaryIO | None,
) -> None:
    from motjuste.senses.context import Context
    from motjuste.senses.locating import locate

    if bool(batch) == bool(word):
        raise click.UsageError("Give a word and its sentence, or --batch.")
    if batch:
        return answer_lines(batch, lambda line: answer(Context.from_json(line)))
    assert word
    context = locate(app.view(), word, " ".join(sentence) or word, pos or "")
    return print_json(answer(context)) if as_json else show(context)
