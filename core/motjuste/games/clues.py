"""Reading a clue, deciding whether it is taboo, and what it teaches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, product

from rapidfuzz.distance import OSA

from motjuste.community.claims import Claim, filed, is_offensive, public_term
from motjuste.errors import MotjusteError
from motjuste.finding.query import Query, parse
from motjuste.finding.reading import read
from motjuste.games.screens import Field, Inputs, typed
from motjuste.network.index import Index
from motjuste.network.memo import per_index
from motjuste.network.relations import ASSOCIATION, RELATIONS, relation_named
from motjuste.network.view import View
from motjuste.text.words import content_words, spelling_family, stems, words

MOST_FORBIDDEN = 20
FAINTEST = 0.1  # of the strongest neighbour's weight; below it lie chance words from definitions
FAMILIAR, COMPOUND_PART = 2.5, 4.0  # Zipf frequencies
CLUE_FIELDS = (
    Field("clue", "Your clue", "A word or a short phrase"),
    Field(
        "type",
        "How it relates to the word (optional)",
        picks={name: f"It {relation.label}... (:{name})" for name, relation in RELATIONS.items()},
        is_required=False,
    ),
)


def read_clue(view: View, inputs: Inputs, earlier: Sequence[str]) -> str:
    """A new clue in the query language: `mane`, or `:part mane`."""
    text, relation = typed(inputs, "clue").strip(), typed(inputs, "type") or ASSOCIATION
    if text.startswith(":"):
        relation, _, text = text.partition(" ")
        public_term(view, relation[1:])  # an unknown type is quoted back
        if not text:
            raise MotjusteError("Put the clue after its type, as in :isa animal.")
    relation, said = relation_named(relation), public_term(view, text)
    clue = said if relation == ASSOCIATION else f":{relation} {said}"
    query = parse(clue, view.viewer.language)
    if not (query.keywords(view.viewer.language) or query.remembered):
        raise MotjusteError("That says too little. Try another clue.")
    if any(is_same(view, said, bare(other)) and clue in (said, other) for other in earlier):
        raise MotjusteError("That clue has been given already.")
    return clue


def type_of(clue: str) -> str:
    return clue.split()[0][1:] if clue.startswith(":") else ASSOCIATION


def bare(clue: str) -> str:
    return clue.partition(" ")[2] if clue.startswith(":") else clue


def spoken(clue: str) -> str:
    """`it has the part mane` for `:part mane`."""
    return clue if (relation := type_of(clue)) == ASSOCIATION else f"it {RELATIONS[relation].label} {bare(clue)}"


def exchanges(clues: Sequence[str], guesses: Sequence[str]) -> list[str]:
    return [f"{spoken(clue)} → {word or '?'}" for clue, word in zip(clues, guesses, strict=True)]


def forbidden(view: View, word: str) -> list[str]:
    """A word's strongest neighbours in either direction, less those that are barred anyway."""
    weights = Counter(view.neighbours(word, limit=3 * MOST_FORBIDDEN))
    weights.update(view.neighbours(word, incoming=True, limit=3 * MOST_FORBIDDEN))
    least = FAINTEST * max(weights.values(), default=0)
    others = (other for other, weight in weights.most_common() if weight >= least)
    shown = (other for other in others if not (is_offensive(view, other) or _is_kin(view, other, word)))
    return list(islice(shown, MOST_FORBIDDEN))


def check_allowed(view: View, clue: str, word: str, barred: Iterable[str]) -> None:
    """Refuses a taboo clue, saying why."""
    said, language = bare(clue), view.viewer.language
    if parse(clue, language).remembered:
        raise MotjusteError("Give clues to the meaning, not to the spelling or the sound.")
    parts = words(said.replace("-", " "), language)
    runs = {" ".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)} | {said}
    runs |= {run.removesuffix("'s") for run in runs}
    if _is_kin(view, said, word) or any(is_near(view, run, word) for run in runs):
        raise MotjusteError("That is too close to the word itself. It has cost you nothing: try another.")
    for other in barred:
        if any(is_near(view, run, other) or _have_one_stem(view, run, other) for run in runs):
            raise MotjusteError(f"'{other}' is taboo. It has cost you nothing: try another.")


def is_same(view: View, one: str, other: str) -> bool:
    """Inflections and spellings of one word."""
    return not _families(view.index, one).isdisjoint(_families(view.index, other))


def is_near(view: View, said: str, word: str) -> bool:
    """The same word, or a misspelling of it. `horse` is no misspelling of `house`."""
    if is_same(view, said, word):
        return True
    pairs = product(_as_misspelt(view.index, said), _families(view.index, word))
    return any(OSA.distance(*pair) <= 1 + (len(said) > 7) for pair in pairs)


def repeats(view: View, guess: str, clues: Iterable[str]) -> bool:
    return any(is_same(view, guess, said) or _have_one_stem(view, guess, said) for said in map(bare, clues))


def links_from(view: View, word: str, clues: Iterable[str], sense: str = "") -> list[Claim]:
    """A typed clue or a known phrase gives one link, and any other phrase gives one for each keyword."""
    ends: list[tuple[str, str]] = []
    for clue in clues:
        query: Query = read(view, parse(clue, view.viewer.language)).query  # with its typos mended
        phrase = query.description
        plain = [phrase] if view.index.readings(phrase) else content_words(phrase, view.viewer.language)
        ends += [*query.clues, *((ASSOCIATION, part) for part in plain)]
    links = dict.fromkeys(Claim(word, relation, filed(view, end), sense) for relation, end in ends)
    return [link for link in links if link.end != word and not is_offensive(view, link.end)]


@per_index  # each part of a clue is held against each forbidden word
def _families(index: Index, text: str) -> frozenset[str]:
    return frozenset(map(spelling_family, {text, *(index.terms[term] for term in index.readings(text))}))


@per_index
def _as_misspelt(index: Index, said: str) -> frozenset[str]:
    """What to compare, if it may be a misspelling at all."""
    if len(said) < 4 or any(index.facts["zipf"][term] >= FAMILIAR for term in index.readings(said)):
        return frozenset()
    return frozenset([spelling_family(said), *stems(said, index.language)[: " " not in said]])


def _have_one_stem(view: View, one: str, other: str) -> bool:
    return stems(one, view.index.language) == stems(other, view.index.language) != []


def _is_kin(view: View, said: str, word: str) -> bool:
    """Whether any part of one is built on a part of the other: `lioness`, `sea lion`, `teach` for `teacher`."""
    language = view.index.language
    ours, theirs = (content_words(text.replace("-", " "), language) for text in (word, said))
    return any(
        is_same(view, own, other) or _is_built_on(view, other, own, 3) or _is_built_on(view, own, other, 4)
        for own in ours
        for other in theirs
    )


def _is_built_on(view: View, long: str, root: str, shortest: int) -> bool:
    index = view.index
    if any(len(stem) >= shortest and long.startswith(stem) for stem in (root, *stems(root, index.language))):
        return True
    rests = {long.removeprefix(root), long.removesuffix(root)} - {long}
    terms = (index.term(rest) for rest in rests if len(root) > 2 and (len(rest) > 2 or rest == "un"))
    return any(term is not None and index.facts["zipf"][term] >= COMPOUND_PART for term in terms)
