"""The sense game, after Open Mind Word Expert (Chklovski and Mihalcea 2002): pick a word's sense in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, starmap
from random import Random
from textwrap import shorten

from motjuste.community.claims import LONGEST_TERM, Claim, filed, is_offensive
from motjuste.community.rules import Manner
from motjuste.errors import MotjusteError
from motjuste.games import dealer, scores, sense_tags
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.lessons import learn
from motjuste.games.paired import PASS, WORD
from motjuste.games.screens import Choice, Inputs, Screen, strong
from motjuste.games.sense_tags import NO_SENSE, UNCLEAR, Answer, Item
from motjuste.network.relations import ASSOCIATION
from motjuste.network.view import View
from motjuste.senses.chooser import choose
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.lessons import Files
from motjuste.senses.corpus.texts import Texts, quoted
from motjuste.senses.locating import locate
from motjuste.text.words import term_key, words

COMPARED, WORDS_TRIED, SENTENCES_OF_A_WORD, MOST_SENSES = 8, 60, 2, 9
SHORTEST, LONGEST = 4, 45  # words in a sentence
MOST_LINKS, COMMONEST_LINKED = 3, 5.3  # a word commoner than this, in Zipf points, says nothing of a sense
ANSWERING, AGREEING = 5, 30  # points
_OTHER_PICKS = {UNCLEAR: "Unclear", NO_SENSE: "None of these"}


@dataclass(kw_only=True)
class Senses(Game):
    name, summary = sense_tags.GAME, "Pick the sense that a word has in a sentence"
    options = (WORD,)

    word: str = ""
    prompt: str = ""
    senses: list[list[str]] = field(default_factory=list)  # each one's key and wording

    @property
    def item(self) -> Item:
        return Item.from_prompt(self.word, self.prompt)

    def begin(self, turn: Turn) -> None:
        view = turn.table
        wanted = self.chosen["word"] and dealer.known_word(turn.view, self.chosen["word"])
        waiting = sense_tags.waiting(turn.store, turn.server, view.viewer.language, turn.person)
        fitting = (item for item in waiting if wanted in ("", item.word) and item.word not in turn.spent)
        item = next((item for item in fitting if _senses(view, item)), None) or _least_sure(turn, wanted)
        self.word, self.prompt, self.senses = item.word, item.prompt, _senses(view, item)

    def screen(self) -> Screen:
        if self.is_over:
            return Screen("Senses", self.ending, [AGAIN])
        lines = [self._sentence, "", f"What does {strong(self.word)} mean here?"]
        lines += [f"{number}. {wording}" for number, (_, wording) in enumerate(self.senses, 1)]
        picks = [Choice(str(number), f"Sense {number}", style="primary") for number in range(1, len(self.senses) + 1)]
        return Screen("Senses", lines, [*picks, *starmap(Choice, _OTHER_PICKS.items()), PASS])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        if action == PASS.action:
            self.end("Passed.")
            turn.spent.add(self.word)
            return self.again()
        pick = action if action in _OTHER_PICKS else self.senses[int(action) - 1][0]
        links = [] if pick == action else _links(turn.table, self.item, pick)
        turn.write(lambda: self._settle(turn, pick, links))
        return None

    def abandon(self, turn: Turn) -> None:
        self.end(f"This round, on '{self.word}', was left. Nothing was taught.")

    @property
    def _sentence(self) -> str:
        context = self.item.context
        return f"{context.before}{strong(context.word)}{context.after}"

    def _settle(self, turn: Turn, pick: str, links: list[Claim]) -> None:
        place = turn.store, turn.server, turn.view.viewer.language, self.item
        before = sense_tags.answers(*place)
        if sense_tags.is_settled(before) or any(answer.person == turn.person for answer in before):
            return self.end("That sentence needs no more answers from you. Try another.")
        # Two who always say `unclear` would always agree, so only a sense earns the bonus.
        counts, bonus = not self.chosen["word"], AGREEING * (pick not in _OTHER_PICKS)
        given = sense_tags.add(*place, Answer(turn.person, pick), bonus * counts)
        agreeing = [answer.person for answer in given if answer.pick == pick] if sense_tags.agreed(given) else []
        points = ANSWERING + bonus * bool(agreeing)
        scores.add(turn, self.name, self.word, points * counts, bool(agreeing))
        for partner in agreeing[:-1] if bonus and counts else ():
            scores.add(turn, self.name, self.word, bonus, True, partner)
        lessons = [learn(turn, links, Manner.BLIND, self.name, person) for person in agreeing if links]
        if agreeing:
            outcome = "Another player said the same, so that is settled."
        elif sense_tags.is_settled(given):
            outcome = "Four players gave four answers, so this sentence is set aside."
        else:
            outcome = "Nobody has said that yet. It counts once another player says the same."
        said = next((wording for key, wording in self.senses if key == pick), _OTHER_PICKS.get(pick))
        return self.end(self._sentence, f"You said: {said}", outcome, scores.gained(points, counts), *lessons[-1:])


def _least_sure(turn: Turn, wanted: str) -> Item:
    """Of a few new items, the one whose likeliest sense the chooser believes in least."""
    view = turn.table
    dealt = [wanted] if wanted else (dealer.deal(view, turn.random, avoid=turn.spent) for _ in range(WORDS_TRIED))
    items = (item for word in dealt for item in islice(_fresh(turn, word), None if wanted else SENTENCES_OF_A_WORD))
    if not (compared := list(islice(items, COMPARED))):
        about = f" with '{wanted}' that you have not had, or it has only one sense" if wanted else " to ask about"
        raise MotjusteError(f"There is no sentence{about}.")
    return min(compared, key=lambda item: choose(view, item.context)[0].probability)


def _fresh(turn: Turn, word: str) -> Iterator[Item]:
    view = turn.table
    for text in _sentences(view, word, turn.random) if len(view.senses(word)) > 1 else ():
        if SHORTEST <= len(said := words(text)) <= LONGEST and text.isprintable():
            try:
                context = locate(view, word, text)
            except MotjusteError:  # a dictionary's example may use a synonym
                continue
            item = Item(word, text, context.start, context.end)
            is_new = not sense_tags.answers(turn.store, turn.server, view.viewer.language, item)
            if is_new and not any(is_offensive(view, each) for each in said) and _senses(view, item):
                yield item


def _sentences(view: View, word: str, random: Random) -> list[str]:
    """From the corpus that the operator named for games, or else the dictionary. Never from the owner's own texts."""
    if (file := Files.of(view.home, view.viewer.language).for_games).exists():
        with Texts.open(file) as texts:
            found = [sentence.text for sentence in texts.find(quoted(lemmas_of(view.index).phrase(word)), 200)]
    else:
        found = [example for sense in view.senses(word) if not sense.is_rude for example in sense.examples]
    return random.sample(found, len(found))


def _senses(view: View, item: Item) -> list[list[str]]:
    """The likeliest few, in the dictionary's order so that the chooser's opinion does not show. None, or several."""
    own = [sense for sense in view.senses(item.word) if not sense.is_rude]
    decent = [sense for sense in own if not any(is_offensive(view, each) for each in words(sense.gloss))]
    if len(decent) > MOST_SENSES:
        likeliest = [choice.sense for choice in choose(view, item.context) if choice.sense in decent][:MOST_SENSES]
        decent = [sense for sense in decent if sense in likeliest]
    return [[sense.key, f"({sense.pos}) {shorten(sense.gloss, 140)}"] for sense in decent if len(decent) > 1]


def _links(view: View, item: Item, sense: str) -> list[Claim]:
    """From the sense to the rarest words of its sentence."""
    index = view.index
    names = dict.fromkeys(filed(view, word) for word in item.context.neighbours(index.language))
    zipfs = {name: index.facts["zipf"][term] for name in names if (term := index.term(name)) is not None}
    telling = (name for name in sorted(zipfs, key=zipfs.__getitem__) if zipfs[name] < COMMONEST_LINKED)
    fit = (name for name in telling if name.isalpha() and len(name) <= LONGEST_TERM and name != term_key(item.word))
    return [Claim(item.word, ASSOCIATION, name, sense) for name in islice(fit, MOST_LINKS)]
