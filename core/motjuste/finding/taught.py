"""What people have taught, as a bounded boost over the ranker."""

from collections import defaultdict
from math import inf

from motjuste.finding.forms import fits
from motjuste.finding.search import Search
from motjuste.network.layout import NONE
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.relations import ASSOCIATION, RELATIONS
from motjuste.network.view import View
from motjuste.sources.catalogue import vouched_links

# In log-odds. A taught word moves from where it was, or from FLOOR behind the best, towards LEAD ahead of the best.
LEAD, FLOOR, DENIED = 4.5, 7.0, 8.0
MOST_OF_THE_WAY = 0.92  # the ranker still orders words that were taught alike
OTHER_TYPE, BACKWARDS = 0.5, 0.8


def boosted(view: View, search: Search, found: dict[str, tuple[int, float]]) -> dict[str, tuple[int, float]]:
    """`found` maps each word to the row of its best sense and its log-probability."""
    best = max((belief for _, belief in found.values()), default=0)
    for word, (share, sense) in _support(view, search).items():
        row, belief = found.get(word, (None, -inf))
        if share > 0:
            belief = max(belief, best - FLOOR / share)  # one clue in common should not put it on the list
            belief += MOST_OF_THE_WAY * share * (best + LEAD - belief)
            row = _admit(view, search, word, sense) if row is None or (sense and share > 0.5) else row
        if row is not None:
            found[word] = row, belief + DENIED * min(share, 0)
    return found


def _support(view: View, search: Search) -> dict[str, tuple[float, str]]:
    """For each word taught for any clue: the share of the clues behind it, from -1 to 1, and the sense taught."""
    index, query = view.index, search.query
    keywords = list(dict.fromkeys(query.keywords(index.language)))
    covers: defaultdict[str, set[str]] = defaultdict(set)
    phrases = [*(cue.word for cue in search.reading.cues), *(clue.word for clue in query.clues)]
    for said in (*keywords, *phrases, *map(str.strip, query.description.lower().split(","))):
        for name in (said, *(index.terms[term] for term in index.readings(said))):
            covers[name] |= set(said.split()).intersection(keywords)
    types = {part: clue.relation for clue in query.clues for part in clue.word.split()}
    strengths: defaultdict[str, dict[str, float]] = defaultdict(dict)
    senses: dict[str, str] = {}
    for link in (*view.taught(covers), *vouched_links(view, covers)):
        inverse = RELATIONS[link.relation].inverse if link.relation in RELATIONS else ""
        for word, relation, clue in ((link.start, link.relation, link.end), (link.end, inverse, link.start)):
            for keyword in covers.get(clue, ()) if word not in covers else ():
                matches = types.get(keyword, ASSOCIATION) in (relation, ASSOCIATION)
                strength = max(-1, min(1, link.weight)) * (1 if matches else OTHER_TYPE)
                strength *= BACKWARDS if word == link.end and link.relation == ASSOCIATION else 1
                strengths[word][keyword] = max(strength, strengths[word].get(keyword, -1))
        senses[link.start] = link.start_sense or senses.get(link.start, "")
    return {word: (sum(each.values()) / len(keywords), senses.get(word, "")) for word, each in strengths.items()}


def _admit(view: View, search: Search, word: str, sense: str) -> int | None:
    """The row of the sense to show for a word that the channels missed, or None if a filter bars it."""
    index, query = view.index, search.query
    if word in query.excluded or (view.is_rude(word) and not query.wants_rude):
        return None
    if (term := index.term(word)) is None:
        return NONE if not query.required_pos and all(fits(index, form, word) for form in query.required) else None
    if not search.allowed[term]:
        return None
    rows = [
        row
        for row in (index.sense_named(word, sense), *index.senses_of(term))
        if row is not None and query.required_pos in ("", PARTS_OF_SPEECH[index.senses["pos"][row]])
    ]
    decent = (row for row in rows if query.wants_rude or not index.senses["rude"][row])
    return next(decent, None if query.required_pos else NONE)
