import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import Viewer
from motjuste.network import vectors
from motjuste.network.arrays import Groups, Strings, best
from motjuste.network.records import belly_size
from motjuste.text.words import spelling_family, term_key

TEXT = st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]), max_size=4)


def test_wordnet_pointers_become_typed_links(english):
    links = {link[:3]: link for link in english.links("hot") + english.links("bicycle")}
    assert {("hot", "anto", "cold"), ("bicycle", "part", "handlebar"), ("bicycle", "syn", "bike")} <= links.keys()
    assert links["bicycle", "isa", "wheeled vehicle"].source == "wordnet"
    assert ("bicycle", "part", "handlebar") in {link[:3] for link in english.links("handlebar", incoming=True)}


def test_all_of_wordnet_is_there(english):
    index = english.view().index
    assert sum("%" in index.sense_key(row) for row in range(len(index.senses))) == 206_941


def test_a_lexicon_sense_answers_to_both_its_names(english):
    index = english.view().index
    assert index.sense_named("heckle", "heckle.verb.1") == index.sense_named("heckle", "heckle%2:32:00::") is not None


def test_inflections_lead_to_their_lemmas(english):
    index = english.view().index
    assert index.term("goose") in index.readings("Geese")
    assert index.term("give up") in index.readings("gave up")


def test_every_text_has_a_shipped_vector_that_the_encoder_agrees_with(english):
    index, (encoder, _) = english.view().index, english.view().encoding()
    rows = np.concatenate([vectors.read_shard(shard) for shard in vectors.SHIPPED.glob("shard-*")])
    assert np.isin(index.text_keys, rows["key"]).mean() > 0.98  # a new lexicon entry needs no vector
    texts = [index.texts[row] for row in random.Random(0).sample(range(len(index.texts)), 40)]
    known = {text: codes[0] for text in texts if len(codes := rows["code"][rows["key"] == vectors.text_key(text)])}
    cosines = (vectors.unpack(np.stack(list(known.values()))) * vectors.reduced(encoder.encode(list(known)))).sum(1)
    assert cosines.min() > 0.95


def test_each_viewer_sees_only_their_scopes(app):
    scopes = ["person:owner", "person:1", "person:2", "server:a", "server:b", "everyone"]
    with app.store.transaction() as connection:
        for scope in scopes:
            connection.execute("INSERT INTO weights VALUES ('en', 'zibzab', ?, 'assoc', ?, '', 1)", [scope, scope])

    def seen(viewer):
        return {link.end for link in app.links("zibzab", viewer=viewer)}

    assert seen(Viewer("1", "a")) == {"person:1", "server:a", "everyone"}
    assert seen(Viewer()) == {"person:owner", "server:a", "server:b", "everyone"}


@given(st.lists(st.floats(0.01, 1), min_size=1))
def test_the_belly_is_the_fewest_links_that_weigh_half(weights):
    weights.sort(reverse=True)
    size = belly_size(weights)
    assert sum(weights[: size - 1]) < sum(weights) / 2 <= sum(weights[:size])


@given(st.sets(TEXT), TEXT)
def test_strings_search_as_python_does(strings, probe):
    listed = sorted(strings)
    table = Strings.of(listed)
    assert table.all == listed
    assert table.find(probe) == (listed.index(probe) if probe in listed else None)
    assert [listed[row] for row in table.ending(probe)] == [each for each in listed if each.endswith(probe)]


@given(st.lists(st.integers(0, 5)), st.lists(st.integers(0, 5)))
def test_groups_give_back_what_went_in(owners, asked):
    groups = Groups.of(np.array(owners, int), np.arange(len(owners)), 6)
    expected = [row for owner in asked for row, each in enumerate(owners) if each == owner]
    assert groups.rows(np.array(asked, int))[0].tolist() == expected


@given(st.integers(0, 99), st.integers(1, 40))
def test_best_gives_the_highest(seed, count):
    scores = np.random.default_rng(seed).normal(-1, 1, 2_000)
    assert set(best(scores, count)) == set(np.argsort(-scores)[:count])


@given(st.text())
def test_filing_a_term_twice_changes_nothing(text):
    assert term_key(term_key(text)) == term_key(text)


@pytest.mark.parametrize("pair", ["colour color", "organise organize", "centre center", "e-mail email", "café cafe"])
def test_spellings_of_one_word_are_one_family(pair):
    assert len(set(map(spelling_family, pair.split()))) == 1
