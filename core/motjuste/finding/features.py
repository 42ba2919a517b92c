"""What the ranker knows about each candidate sense."""

from dataclasses import dataclass

import numpy as np

from motjuste.finding.channels import Activation, TextMatch, Votes
from motjuste.finding.reading import Reading
from motjuste.network.arrays import Array, spans
from motjuste.network.index import Index
from motjuste.network.layout import NONE
from motjuste.network.memo import per_index
from motjuste.network.records import PARTS_OF_SPEECH, Texts
from motjuste.network.space import Space, centres
from motjuste.text.encoder import Floats, unit
from motjuste.text.words import words

Features = dict[str, Array | float]
MOST_CUE_VECTORS, GENUS_DEPTH = 8, 4


@dataclass(frozen=True)
class Meaning:
    """The query as the encoder has it."""

    space: Space
    plain: Floats
    projected: Floats
    pos: Floats


def matrix(features: Features, rows: int) -> Floats:
    table = np.empty((len(features), rows), np.float32)
    for row, values in zip(table, features.values(), strict=True):
        row[:] = values
    return table.T


def describe(
    index: Index, reading: Reading, rows: Array, text: TextMatch, activation: Activation, votes: Votes
) -> Features:
    """The features that need no encoder. `rows` are sorted."""
    senses = index.senses.take(rows)
    terms, documents = senses["term"], senses["document"]
    facts, bm25 = index.facts.take(terms), text.bm25[documents]
    said = words(reading.query.text)
    opening = said[0] if said else ""
    spread = {name: values[terms] for name, values in (vars(activation) | vars(votes)).items()}
    return {
        "bm25": bm25 / text.ideal,
        "bm25_of_best": bm25 / max(1e-6, bm25.max()),
        "bm25_of_term": _best_of_term(terms, bm25) / text.ideal,
        "coverage": text.coverage[documents],
        **spread,
        **{f"{name}_of_best": values / max(1e-6, values.max()) for name, values in spread.items()},
        "links_in": np.log1p(index.backward.offsets[terms + 1] - index.backward.offsets[terms]),
        "links_out": np.log1p(index.forward.offsets[terms + 1] - index.forward.offsets[terms]),
        **_kinship(index, reading, rows, senses),
        "zipf": facts["zipf"],
        "is_phrase": facts["words"] > 1,
        "letters": np.minimum(facts["letters"], 20),
        "is_inflected": facts["inflected"],
        "everyday_term": facts["everyday"],
        "everyday_sense": senses["everyday"],
        "is_name": senses["name"],
        "is_marked": senses["marks"] > 0,
        "tagged": np.log1p(senses["tagged"].astype(np.float32)),
        "sense_number": np.log(np.maximum(senses["number"], 1).astype(np.float32)),
        "sense_place": np.log1p(rows - index.sense_offsets[terms]),
        "senses": np.log(index.sense_offsets[terms + 1] - index.sense_offsets[terms]),
        **{f"is_{pos}": senses["pos"] == code for code, pos in enumerate(PARTS_OF_SPEECH[:4])},
        "term_tagged": np.log1p(_best_of_term(terms, senses["tagged"].astype(np.float32))),
        "query_zipf": np.mean([cue.weight for cue in reading.cues] or [0]),
        "query_length": np.log1p(len(said)),
        "query_density": len(reading.stems) / max(1, len(said)),
        "query_is_list": reading.is_list,
        "query_opens_to": opening == "to",
        "query_opens_article": opening in ("a", "an", "the", "someone", "something"),
        "query_opens_ing": opening.endswith("ing"),
    }


def _kinship(index: Index, reading: Reading, rows: Array, senses: Array) -> Features:
    """How a sense stands to the query's own words."""
    cue_terms = np.array([term for cue in reading.cues for term in cue.terms], np.int32)
    is_cue = np.zeros(len(index.senses) + 1, bool)
    is_cue[index.senses["concept"][spans(index.sense_offsets, cue_terms)[0]]] = True
    above = is_cue[index.ancestors(rows, GENUS_DEPTH)]
    holds, shares_root = np.zeros((2, len(rows)), bool)
    names = np.array(index.terms.take(senses["term"]).all)
    for stem in reading.stems[:16]:
        if len(stem) > 2:
            holds |= np.strings.find(names, stem) >= 0
            shares_root |= np.strings.startswith(names, stem[:5])
    return {
        "synonym_of_cue": is_cue[senses["concept"]],
        "child_of_cue": above[:, 0],
        "kind_of_cue": above.any(axis=1),
        "holds_cue": holds,
        "shares_root": shares_root,
    }


def describe_meaning(index: Index, reading: Reading, rows: Array, meaning: Meaning) -> Features:
    """The features that do need it."""
    senses = index.senses.take(rows)
    documents, back = np.unique(senses["document"], return_inverse=True)
    texts = meaning.space.texts(documents)
    queries = np.stack([meaning.plain, meaning.projected], axis=1)
    middle = centres(texts)[back]
    cosines, overall = (texts.reshape(-1, len(queries)) @ queries).reshape(len(texts), -1, 2)[back], middle @ queries
    present = cosines[..., 0] != 0
    features: Features = {"pos_odds": np.maximum(meaning.pos[senses["pos"]], -8), "has_definition": present[:, 0]}
    for column, name in enumerate(("plain", "projected")):
        own, each = overall[:, column], cosines[..., column]
        top = own.max()
        gaps = dict(zip(Texts._fields, np.where(present, each - own[:, None], 0).T, strict=True))
        situations = np.sort([gaps.pop("situation"), gaps.pop("other_situation")], axis=0)
        features |= {
            f"{name}_top": top,
            f"{name}_lead": top - np.sort(own)[-min(20, len(own))],
            f"{name}_centre": own - top,
            f"{name}_of_term": _best_of_term(senses["term"], own) - top,
            f"{name}_nearest": each.max(axis=1) - each.max(),
            f"{name}_worse_situation": situations[0],
            f"{name}_better_situation": situations[1],
            **{f"{name}_{slot}": gap for slot, gap in gaps.items()},
        }
    leaders = np.exp(20 * (overall[:, 1] - overall[:, 1].max()))
    features["consensus"] = middle @ unit(leaders @ middle)
    return features | _cue_likeness(index, reading, meaning.space, middle)


def _cue_likeness(index: Index, reading: Reading, space: Space, middle: Floats) -> Features:
    """A good answer is near every cue, not very near one."""
    cues = [_cue_vector(index, space, tuple(cue.terms)) for cue in reading.cues[:MOST_CUE_VECTORS]]
    likeness = np.sort(middle @ np.stack(cues, axis=1), axis=1) if cues else np.zeros((len(middle), 1), np.float32)
    mean = likeness.mean(axis=1)
    return {
        "cue_mean": mean - mean.max(),
        "cue_least": likeness[:, 0],
        "cue_median": likeness[:, (likeness.shape[1] - 1) // 2],
        "cue_most": likeness[:, -1],
    }


@per_index
def _cue_vector(index: Index, space: Space, terms: tuple[int, ...]) -> Floats:
    rows, _ = spans(index.sense_offsets, np.array(terms), 3)
    senses = index.senses.take(rows)
    shares = (1 + 2 * senses["everyday"]) / (1 + rows - index.sense_offsets[senses["term"]])
    return unit(shares.astype(np.float32) @ space.centres(senses["document"]))


def _best_of_term(terms: Array, values: Floats) -> Floats:
    changes = np.diff(terms, prepend=NONE) != 0
    return np.asarray(np.maximum.reduceat(values, np.flatnonzero(changes))[changes.cumsum() - 1])
