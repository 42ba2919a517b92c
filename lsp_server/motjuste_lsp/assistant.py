"""The worker process: answers the server's jobs from the core."""

import os
import pickle
import re
import sys
import traceback
from contextlib import suppress
from functools import partial
from typing import Any

from motjuste import Hints, Motjuste, MotjusteError, Progress
from motjuste.child import Relay
from motjuste.community import learn_accepted, teach
from motjuste.finding.finder import find
from motjuste.network.view import View
from motjuste.senses.context import LONGEST_WORD, Context
from motjuste.senses.locating import candidates, phrase_at, readings
from motjuste.senses.thesaurus import Alternative, Thesaurus
from motjuste.text.fitting import capitalised, corrected_article
from motjuste.text.gaps import Gap
from motjuste.text.naming import as_name
from motjuste.text.sentences import opens_sentence
from motjuste_lsp import cards
from motjuste_lsp.messages import LOADING, Alternatives, Card, Group, Hint, Passage, Word

HEADINGS = {"syn": "Synonym", "anto": "Opposite", "isa": "Broader", "hypo": "Narrower"}
MOST = {"syn": 8, "anto": 3, "isa": 3, "hypo": 4}


class Assistant:
    def __init__(self, settings: dict[str, Any], progress: Progress) -> None:
        self.settings, self._progress, self._is_loaded = settings, progress, False
        self._app = Motjuste(**settings, progress=progress)

    def prepare(self) -> None:
        """Builds the index if need be, and leaves the encoder until it is needed."""
        self._app.view()

    def load(self) -> None:
        self._view()

    def complete(self, passage: Passage, limit: int) -> list[Word]:
        view, is_name = self._view(), passage.kind == "code"
        before, after = ("", "") if is_name else (passage.before, passage.after)
        # A comment or a string often starts in lower case, so there only a full stop calls for a capital.
        is_first = opens_sentence(before) and (passage.kind == "prose" or bool(re.search(r"\w", before)))
        gap, found = Gap(before, passage.text, after, partial(readings, view.index), view.index.language), list[Word]()
        for result in find(view, passage.text, limit, hints=Hints(gap.parts_of_speech(), gap.topic())):
            word, pos = gap.recast(result.word, result.pos)
            form = gap.fitted(word, pos)
            label = as_name(form, passage.naming) if is_name else form
            text = capitalised(label) if is_first else gap.opening(form, pos, result.gloss) + label
            key = result.sense.key if result.sense else ""
            article = _article(view, before, text)
            if all(label != earlier.label for earlier in found):  # `curdle` and `curdled` may both become `curdled`
                found.append(Word(label, text, result.gloss, result.word, pos, key, article))
        return found

    def explain(self, query: str, lemma: str, key: str) -> Card:
        return cards.of_result(self._view(), query, lemma, key)

    def hint(self, passage: Passage) -> Hint | None:
        view = self._view()
        if not (context := _context(view, passage)) or not (card := cards.of_word(view, context)):
            return None
        return Hint(context.start - len(passage.before), context.end - len(passage.before), card)

    def alternatives(self, passage: Passage, wide: bool) -> Alternatives | None:
        view = self._view()
        if not (context := _context(view, passage)):
            return None
        thesaurus, words = Thesaurus(view, context), partial(_words, view, context)
        if wide:
            groups = [Group(f"{s.word} ({s.pos}): {s.gloss}", words(found)) for s, found in thesaurus.groups()]
        else:
            groups = [Group(HEADINGS[kind], words(found)) for kind, found in thesaurus.by_relation(MOST).items()]
        start, end = context.start - len(passage.before), context.end - len(passage.before)
        return Alternatives(start, end, groups) if thesaurus.choices or any(g.words for g in groups) else None

    def accept(self, query: str, lemma: str, key: str) -> None:
        learn_accepted(self._app.view(), query, lemma, key)

    def teach(self, word: str, relation: str, other: str) -> str:
        link = teach(self._app.view(), word, relation, other)
        return f"{link.start} :{link.relation} {link.end}"

    def _view(self) -> View:
        if not self._is_loaded:
            self._progress.step(LOADING, 0)
            self._app.view().encoding()
            self._progress.step(LOADING, 1)
            self._is_loaded = True
        return self._app.view()


def _context(view: View, passage: Passage) -> Context | None:
    """The selected words, if the network knows them, or else the word or phrase at the cursor."""
    text, start = passage.before + passage.text + passage.after, len(passage.before)
    if passage.kind == "code":  # each part of fetchAllRows is a word
        text = text[: start + len(passage.text)] + re.split("(?<=[a-z])(?=[A-Z])", passage.after, maxsplit=1)[0]
        text = re.sub(r"[a-z]+(?=[A-Z])", lambda part: " " * len(part[0]), text)
    if not passage.text:
        return phrase_at(view, text, start)
    if len(passage.text) > LONGEST_WORD:
        return None
    context = Context(text, start, start + len(passage.text))
    return context if candidates(view.index, context) or view.knows(context.word) else None


def _words(view: View, context: Context, found: list[Alternative]) -> list[Word]:
    article = partial(_article, view, context.before)
    return [Word(a.word, a.word, a.meaning, a.lemma, a.register, article=article(a.word)) for a in found]


def _article(view: View, before: str, word: str) -> tuple[int, int, str] | None:
    wrong = corrected_article(before, word) if view.index.language == "en" else None
    return wrong and (wrong[0] - len(before), wrong[1] - len(before), wrong[2])


def serve() -> None:
    relay = Relay(os.fdopen(os.dup(1), "wb", buffering=0))
    os.dup2(2, 1)
    assistant = None
    while True:
        settings, job, arguments = pickle.load(sys.stdin.buffer)
        try:
            if not assistant or assistant.settings != settings:
                assistant = Assistant(settings, relay)
            relay.send(("answer", getattr(assistant, job)(*arguments)))
        except (MotjusteError, OSError) as error:
            relay.send(("error", str(error)))
        except Exception as error:
            traceback.print_tb(error.__traceback__)  # without its message, which might quote the writer's text
            relay.send(("error", f"A bug in motjuste raised {type(error).__name__}. The server's log says where."))


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        serve()
