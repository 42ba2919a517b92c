from typing import TYPE_CHECKING, Any

import click

from motjuste.cli.in_context import respond, word_and_sentence
from motjuste.cli.options import with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.senses.evidence import Evidence

MOST_OTHERS = 4


@click.command("sense")
@word_and_sentence
@click.option("--clues", metavar="QUERY", help="Choose by clues, written as for `find`. The sentence is then optional.")
@with_app
def command(app: "Motjuste", clues: str | None, **given: Any) -> None:
    """Tell which sense a word has in a sentence.

    \b
    motjuste sense bank "We fished from the bank all afternoon."
    motjuste sense "give up" "She gave up smoking."
    motjuste sense mouse --clues ":isa device, click"

    Each line of a batch is {"text", "start", "end"}, perhaps with "lemma" and "pos".
    """
    from motjuste.senses.chooser import EVIDENCE, choose, is_sure
    from motjuste.senses.context import Context
    from motjuste.senses.locating import unknown_word
    from motjuste.senses.thesaurus import Thesaurus

    evidence = EVIDENCE
    if clues is not None:
        asked, fit = _read_clues(clues, app.settings.language)
        evidence, given["sentence"] = (*evidence, fit), given["sentence"] or (f"{given['word']}: {asked}",)

    def answer(context: Context) -> dict[str, object]:
        senses = [
            {"key": sense.wordnet_key, "gloss": sense.gloss, "probability": round(probability, 4)}
            for sense, probability, _ in choose(app.view(), context, evidence)
        ]
        return {"senses": senses}

    def show(context: Context) -> None:
        thesaurus = Thesaurus(app.view(), context)
        choices = thesaurus.choices if clues is None else choose(app.view(), context, evidence)
        if not choices:
            raise unknown_word(app.view(), context.word)
        (sense, probability, words), *others = choices
        doubt = "" if is_sure(choices) else ", unsure"
        synonyms = thesaurus.related("syn", 8) if sense == thesaurus.choices[0].sense else []
        rows = [
            (f"{sense.word} ({sense.pos})", f"{sense.gloss} ({probability:.0%}{doubt})"),
            ("pointed to by", ", ".join(words)),
            ("synonyms", ", ".join(synonym.lemma for synonym in synonyms)),
        ]
        rows += [
            (f"or {other.word} ({other.pos})", f"{other.gloss} ({share:.0%})")
            for other, share, _ in others[:MOST_OTHERS]
            if share >= 0.01
        ]
        print_table((row for row in rows if row[1]), styles=["bold"])

    respond(app, answer, show, **given)


def _read_clues(text: str, language: str) -> "tuple[str, Evidence]":
    """The clues put into words, for the encoder, and as evidence."""
    from motjuste.finding.query import parse
    from motjuste.network.relations import ASSOCIATION
    from motjuste.senses.clues import clue_evidence
    from motjuste.text.words import content_words

    query = parse(text, language)
    untyped = ((ASSOCIATION, word) for word in content_words(query.description, language))
    return query.text, clue_evidence([*query.clues, *untyped])
