"""The links, paths and text that lead from a query to a result."""

from collections.abc import Iterator

from motjuste.finding.forms import PASS, grades
from motjuste.finding.query import Query, parse
from motjuste.finding.reading import Cue, Reading, read
from motjuste.finding.results import Result
from motjuste.finding.search import meaning_of
from motjuste.network.records import Link
from motjuste.network.view import TAUGHT, View
from motjuste.text.words import stems, term_key

MOST_PATHS, PATH_BREADTH = 2, 60


def why(view: View, query: str | Query, result: Result) -> list[str]:
    """A line for each reason."""
    reading = read(view, parse(query, view.viewer.language) if isinstance(query, str) else query)
    word, term = term_key(result.word), view.index.term(result.word)
    forms = reading.query.remembered + reading.query.required
    fitting = [f"form: {form}" for form in forms if term is not None and grades(view.index, form)[term] >= PASS]
    return [*_texts(view, reading, result), *_links(view, reading, word), *fitting]


def _texts(view: View, reading: Reading, result: Result) -> Iterator[str]:
    index, sense = view.index, result.sense
    if not sense or not reading.query.text or (row := index.sense_named(sense.word, sense.key)) is None:
        return
    if meaning := meaning_of(view, reading.query.text):
        cosines = meaning.space.texts(index.senses["document"][[row]])[0] @ meaning.plain
        if cosines.max() > 0:
            yield f'text: "{sense.texts[int(cosines.argmax())]}" (similarity {cosines.max():.2f})'
    held = set(stems(" ".join(sense.texts), index.language))
    keywords = dict.fromkeys(reading.query.keywords(index.language))
    if shared := [word for word in keywords if held.intersection(stems(word, index.language))]:
        yield f"words: {', '.join(shared)}"


def _links(view: View, reading: Reading, word: str) -> Iterator[str]:
    index, term = view.index, view.index.term(word)
    said = set(reading.query.keywords(index.language))
    taught = [link for link in view.taught([word]) if link.weight > 0]
    yield from (_shown(link) for link in taught if not said.isdisjoint([*link.start.split(), *link.end.split()]))
    if term is None:
        return
    outgoing, incoming, unlinked = index.link_rows(term), index.link_rows(term, incoming=True), []
    for cue in reading.cues:
        direct = [
            link
            for other in cue.terms
            for rows in (outgoing[outgoing["end"] == other], incoming[incoming["start"] == other])
            for link in index.named_links(rows[rows["weight"] > 0])
        ]
        if direct:
            typed = {clue.relation for clue in reading.query.clues if cue.word in clue.word}
            yield _shown(max(direct, key=lambda link: (link.relation in typed, link.weight)))
        else:
            unlinked.append(cue)
    yield from list(filter(None, (_path(view, word, cue) for cue in unlinked[:6])))[:MOST_PATHS]


def _path(view: View, word: str, cue: Cue) -> str:
    own, other = (
        view.neighbours(name, True, PATH_BREADTH) | view.neighbours(name, False, PATH_BREADTH)
        for name in (word, view.index.terms[cue.terms[-1]])
    )
    steps = [step for step in own.keys() & other.keys() if not view.is_rude(step)]
    step = max(sorted(steps), key=lambda step: own[step] * other[step], default="")
    return step and f"path: {cue.word} - {step} - {word}"


def _shown(link: Link) -> str:
    source = "taught" if link.source == TAUGHT else f"from {link.source}"
    return f"link: {link.start} :{link.relation} {link.end} ({link.weight:.2f}, {source})"
