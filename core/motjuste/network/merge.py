"""Joins segments into one index: the quick half of a build, done again when a source comes or goes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from motjuste.network import french
from motjuste.network.arrays import Array, Groups, Strings, Tables, offsets_of, save, stable_order
from motjuste.network.layout import NONE, RUDE_BITS, WEIGHTED
from motjuste.progress import Progress

TASK = "Building the index"
SATURATION, LENGTH_PENALTY = 1.2, 0.5  # BM25's k1 and b


def merge_segments(segments: Sequence[Path], language: str, folder: Path, progress: Progress) -> None:
    progress.step(TASK, 0)
    parts = [Tables(segment) for segment in segments]
    term_count, renumberings = _merge_words(parts, language, folder)
    worded = (segment.name for segment, part in zip(segments, parts, strict=True) if len(part.array("documents")))
    save(folder, {"worded": Strings.of(worded)})
    progress.step(TASK, 0.5)
    _merge_links(parts, renumberings, term_count, folder)
    progress.step(TASK, 0.7)
    _sum_links(term_count, folder)
    progress.step(TASK, 1)


def _merge_words(parts: Sequence[Tables], language: str, folder: Path) -> tuple[int, dict[str, list[Array]]]:
    """Saves all but the links. Gives the number of terms, and by column of a link, where each part's ids went."""
    terms, term_ids = _union(parts, "terms")
    sources, source_ids = _union(parts, "sources")
    relations, relation_ids = _union(parts, "relations")
    senses, sense_ids = _senses(parts, term_ids, source_ids)
    save(folder, {"terms": terms, "sources": sources, "relations": relations})
    save(folder, _vocabulary(parts, terms, term_ids, senses, language))
    save(folder, {"senses": Groups(offsets_of(senses["term"], len(terms)), senses), **_documents(parts, senses)})
    for name in ("details", "texts"):
        save(folder, {name: Strings.joined([part.strings(name) for part in parts])})
    ends = {"start": term_ids, "end": term_ids, "start_sense": sense_ids, "end_sense": sense_ids}
    return len(terms), {**ends, "relation": relation_ids, "source": source_ids}


def _merge_links(parts: Sequence[Tables], renumberings: dict[str, list[Array]], terms: int, folder: Path) -> None:
    links = np.concatenate([part.array("links") for part in parts])
    bounds = np.cumsum([len(part.array("links")) for part in parts])
    for column, ids in renumberings.items():
        for piece, new in zip(np.split(links[column], bounds[:-1]), ids, strict=True):
            piece[:] = new[piece]
    grouped = Groups.of(links["start"], links, terms)
    del links
    incoming = Groups.of(grouped.values["end"], np.arange(bounds[-1], dtype=np.int32), terms)
    save(folder, {"links": grouped, "incoming": incoming})


def _sum_links(terms: int, folder: Path) -> None:
    """Each term's neighbours in each direction, strongest first, with the weights of all types summed."""
    offsets, links = Tables(folder).groups("links")
    matrix = csr_array((links["weight"].copy(), links["end"].copy(), offsets.copy()), (terms, terms))
    del links
    matrix.sum_duplicates()
    summed = matrix.tocoo()
    order = stable_order(~summed.data.view(np.int32))[: np.count_nonzero(summed.data > 0)]  # floats sort as their bits
    start, end, weights = summed.row[order], summed.col[order], summed.data[order]
    del matrix, summed, order
    save(folder, {"forward": Groups.of(start, _weighted(end, weights), terms)})
    save(folder, {"backward": Groups.of(end, _weighted(start, weights), terms)})


def _union(parts: Sequence[Tables], name: str) -> tuple[Strings, list[Array]]:
    """The sorted union of a table, and for each part where its rows went."""
    tables = [part.strings(name).all for part in parts]
    rows = {string: row for row, string in enumerate(sorted(set().union(*tables)))}
    return Strings.of(rows), [np.array([rows[string] for string in table], np.int32) for table in tables]


def _shifted(ids: Array, by: int) -> Array:
    return np.where(ids == NONE, NONE, ids + by).astype(np.int32)


def _senses(parts: Sequence[Tables], term_ids: list[Array], source_ids: list[Array]) -> tuple[Array, list[Array]]:
    """All senses, by term, each term's in the order of their sources; and for each part where its rows went."""
    pieces, earlier, documents = [], 0, 0
    for part, terms, sources in zip(parts, term_ids, source_ids, strict=True):
        piece = np.array(part.array("senses"))
        piece["term"], piece["source"] = terms[piece["term"]], sources[piece["source"]]
        for column, by in {"details": earlier, "concept": earlier, "parent": earlier, "document": documents}.items():
            piece[column] = _shifted(piece[column], by)
        pieces.append(piece)
        earlier, documents = earlier + len(piece), documents + len(part.array("documents"))
    senses = np.concatenate(pieces)
    order = np.lexsort((~senses["everyday"], senses["term"]))
    rows = np.r_[np.argsort(order), NONE].astype(np.int32)
    senses["parent"] = rows[senses["parent"]]
    return senses[order], [np.r_[rows[piece["details"]], NONE] for piece in pieces]


def _vocabulary(
    parts: Sequence[Tables], terms: Strings, term_ids: list[Array], senses: Array, language: str
) -> dict[str, Array | Strings | Groups]:
    _, first = np.unique(np.concatenate(term_ids), return_index=True)
    facts = np.concatenate([part.array("facts") for part in parts])[first]
    facts["everyday"][senses["term"][senses["everyday"]]] = True
    built_in = len(parts[0].array("senses")) if language == "en" else 0
    _mark_rude(terms, facts, senses, senses["details"] >= built_in, french.RUDE if language == "fr" else frozenset())
    forms, form_ids = _union(parts, "forms")
    lemmas = np.concatenate([ids[part.array("lemmas")] for part, ids in zip(parts, term_ids, strict=True)])
    known_forms = set(forms.all)
    facts["inflected"] = [term in known_forms for term in terms.all]
    tables: dict[str, Array | Strings | Groups] = {"facts": facts, "forms": forms}
    for name in ("spellings", "phones"):
        tables[name] = Strings.joined([part.strings(name) for part in parts]).take(first)
    return {**tables, "lemmas": Groups.of(np.concatenate(form_ids), lemmas, len(forms))}


def _mark_rude(terms: Strings, facts: Array, senses: Array, imported: Array, listed: frozenset[str]) -> None:
    marked = senses["marks"] & RUDE_BITS > 0
    tainted, clean = np.zeros((2, len(terms)), bool)
    owners, first = np.unique(senses["term"], return_index=True)
    telling = ~imported  # a large dictionary has a rude sense for a great many decent words
    telling[first] = True
    tainted[senses["term"][marked & telling]] = True
    clean[senses["term"][senses["everyday"] & ~marked]] = True
    facts["rude"] = tainted & ~clean
    worst = listed | {terms[term] for term in np.flatnonzero(facts["rude"] & facts["everyday"]).tolist()}
    facts["rude"] |= ~clean & np.array([not worst.isdisjoint(t.replace("-", " ").split()) for t in terms.all], bool)
    senses["rude"] = marked | ~senses["everyday"] & (tainted | facts["rude"])[senses["term"]]
    facts["rude"][owners] |= marked[first] & senses["everyday"][first]


def _documents(parts: Sequence[Tables], senses: Array) -> dict[str, Array | Strings | Groups]:
    stems, stem_ids = _union(parts, "stems")
    slots, counts, texts = list[Array](), [], 0
    for part, ids in zip(parts, stem_ids, strict=True):
        stem, document, count = part.array("counts").T
        counts.append(np.stack([ids[stem], document + sum(map(len, slots)), count]))
        slots.append(_shifted(part.array("documents"), texts))
        texts += len(part.array("text_keys"))
    documents, (stem, document, count) = np.concatenate(slots), np.concatenate(counts, axis=1)
    lengths = np.bincount(document, count, len(documents))
    relative = lengths[document] * len(documents) / max(1, lengths.sum())
    weights = count * (SATURATION + 1) / (count + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relative))
    rows = np.arange(len(senses), dtype=np.int32)
    return {
        "text_keys": np.concatenate([part.array("text_keys") for part in parts]),
        "documents": documents,
        "document_senses": Groups.of(senses["document"], rows, len(documents)),
        "concept_senses": Groups.of(senses["concept"], rows, len(senses)),
        "stems": stems,
        "postings": Groups.of(stem, _weighted(document, weights), len(stems)),
    }


def _weighted(ids: Array, weights: Array) -> Array:
    pairs = np.empty(len(ids), WEIGHTED)
    pairs["id"], pairs["weight"] = ids, weights
    return pairs
