from typing import TYPE_CHECKING, Any

import click

from motjuste.cli.in_context import respond, word_and_sentence
from motjuste.cli.options import with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste

HEADINGS = {"syn": "synonyms", "anto": "opposites", "isa": "broader", "hypo": "narrower"}


@click.command("synonyms")
@word_and_sentence
@click.option("--limit", "-n", type=click.IntRange(1, 100), default=10, help="How many words to give.")
@click.option("--more", is_flag=True, help="Show a wide list, grouped by sense, with meanings.")
@with_app
def command(app: "Motjuste", limit: int, more: bool, **given: Any) -> None:
    """Give words that could replace one in a sentence, inflected to fit.

    \b
    motjuste synonyms bought "She bought two old cars."

    Each line of a batch is {"text", "start", "end"}, perhaps with "lemma" and "pos".
    """
    from motjuste.senses.context import Context
    from motjuste.senses.locating import unknown_word
    from motjuste.senses.thesaurus import Thesaurus

    def answer(context: Context) -> dict[str, object]:
        thesaurus = Thesaurus(app.view(), context)
        found = [word for group in thesaurus.groups() for word in group.words] if more else thesaurus.substitutes(limit)
        return {"results": [{"word": word, "lemma": lemma} for word, lemma, _ in found]}

    def show(context: Context) -> None:
        thesaurus = Thesaurus(app.view(), context)
        for sense, words in thesaurus.groups() if more else ():
            print_table([[f"{sense.word} ({sense.pos}): {sense.gloss}"]], styles=["bold"])
            print_table(((f"  {each.word}", each.register, each.meaning) for each in words), styles=["", "dim"])
        if more and thesaurus.choices:
            return
        rows = [(f"{sense.word} ({sense.pos})", sense.gloss) for sense, _, _ in thesaurus.choices[:1]]
        related = {
            HEADINGS[kind]: found for kind, found in thesaurus.by_relation(dict.fromkeys(HEADINGS, limit)).items()
        }
        nearby = {} if related["synonyms"] else {"nearby": thesaurus.substitutes(limit)}
        rows += [(name, ", ".join(each.word for each in found)) for name, found in (nearby | related).items() if found]
        if not rows:
            raise unknown_word(app.view(), context.word)
        print_table(rows, styles=["bold"])

    respond(app, answer, show, **given)
