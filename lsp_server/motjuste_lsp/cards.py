"""The text of hovers, and of a completion's details."""

import re
from collections.abc import Iterable

from motjuste import Result, Sense
from motjuste.finding.why import why
from motjuste.network.view import View
from motjuste.senses.chooser import is_sure
from motjuste.senses.context import Context
from motjuste.senses.thesaurus import Thesaurus
from motjuste.text.words import content_words
from motjuste_lsp.messages import Card, shortened

MOST_OTHERS, LEAST_SHARE, MOST_WORDS, BRIEF = 3, 0.02, 8, 80


def of_word(view: View, context: Context) -> Card | None:
    thesaurus = Thesaurus(view, context)
    synonyms = _listed("Synonyms", (word.lemma for word in thesaurus.related("syn", MOST_WORDS)))
    if not thesaurus.choices:
        if not view.knows(context.word) or not content_words(context.word, view.index.language):
            return None
        from motjuste.community.usages import usages  # networkx takes 15 MB

        uses = [f"{usage.name}: {', '.join(usage.words[:MOST_WORDS])}" for usage in usages(view, context.word)]
        linked = view.neighbours(context.word, False, MOST_WORDS) or view.neighbours(context.word, True, MOST_WORDS)
        neighbours = [word for word in linked if not view.is_rude(word)]
        lines = [
            "has no definition.",
            *synonyms,
            *(["Its links suggest these uses:"] if uses else _listed("Linked to", neighbours)),
        ]
        return _card(context.word, lines, uses[: MOST_OTHERS + 2]) if len(lines) > 1 else None
    (sense, probability, words), *rivals = thesaurus.choices
    likely = [rival for place, rival in enumerate(rivals[:MOST_OTHERS]) if not place or rival.probability > LEAST_SHARE]
    others = [f"{_brief(other, sense)} ({max(share, 0.01):.0%})" for other, share, _ in likely if not other.is_rude]
    lines = [
        _defined(sense),
        *([] if is_sure(thesaurus.choices) else [f"Unsure: this sense is only {probability:.0%} likely here."]),
        *_listed("Pointed to by", words),
        *synonyms,
        *(["Other senses:"] if others else []),
    ]
    return _card(sense.word, lines, others)


def of_result(view: View, query: str, lemma: str, key: str) -> Card:
    sense = next((sense for sense in view.senses(lemma) if sense.key == key), None)
    sense = sense or next((s for s in _respellings(view, lemma) if s.key == key), None)
    reasons = why(view, query, Result(sense.word if sense else lemma, "", "", 0, sense))
    lines = [_defined(sense), *_example(sense)] if sense else ["has no definition."]
    return _card(lemma, [*lines, *(["Why it matched:"] if reasons else [])], reasons)


def _respellings(view: View, lemma: str) -> Iterable[Sense]:
    """A result is shown as `colour` where the sense that matched is one of `color`."""
    return (sense for link in view.links(lemma) if link.relation == "syn" for sense in view.senses(link.end))


def _example(sense: Sense) -> list[str]:
    own = [example for example in sense.examples if sense.word[:4].lower() in example.lower()]
    situation = [sense.texts.situation] if sense.texts.situation else []
    return [f"Example: {example}" for example in (*own, *situation, *sense.examples)][:1]


def _defined(sense: Sense) -> str:
    labels = ", ".join(filter(None, [sense.pos, *sense.marks]))
    return f"({labels}): {sense.gloss}" if labels else f"— {sense.gloss}"


def _brief(sense: Sense, main: Sense) -> str:
    return f"{'' if sense.word == main.word else sense.word + ', '}{sense.pos}: {shortened(sense.gloss, BRIEF)}"


def _listed(heading: str, words: Iterable[str]) -> list[str]:
    return [f"{heading}: {joined}"] if (joined := ", ".join(words)) else []


def _card(word: str, lines: list[str], items: list[str]) -> Card:
    """The first line follows the word."""
    markdown = f"**{_escaped(word)}** " + "\n\n".join(map(_escaped, lines))
    bullets = "".join(f"\n- {_escaped(item)}" for item in items)
    plain = f"{word} " + "\n".join([*lines, *(f"- {item}" for item in items)])
    return Card(markdown + (bullets and "\n" + bullets), plain)


def _escaped(text: str) -> str:
    """Imported glosses and the writer's words must not become links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>&#~|]", r"\\\g<0>", " ".join(text.split()))
