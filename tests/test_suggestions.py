"""Suggested links, usages, pictures and export, on one small network."""

import csv
import io
import json
import random
import shutil
from datetime import date
from itertools import combinations, permutations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_formats import Read

from motjuste import Link, Motjuste, MotjusteError, Viewer
from motjuste.community import propose, teach
from motjuste.community import suggest_evaluation as measures
from motjuste.community import suggest_methods as methods
from motjuste.community.suggest import suggest, suggest_any
from motjuste.community.usages import relevance, usages
from motjuste.network import export
from motjuste.pictures import plots
from motjuste.pictures.map import draw_map
from motjuste.sources.registry import Registry
from motjuste.sources.stored import Translation

ODD = "=$x_1$ <b> & co"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    app = Motjuste(tmp_path_factory.mktemp("suggestions"))
    pairs = ["big large", "big huge", "large vast", "huge vast", "large roomy", "roomy airy", "sofa couch"]
    links = [Link(pair.split()[0], "syn", pair.split()[1], 0.6) for pair in pairs]
    for weight, group in ((0.8, ["crane", "bird", "heron", "marsh"]), (0.4, ["crane", "hoist", "tower"])):
        links += [Link(a, "assoc", b, weight + 0.1 * ("bird" in (a, b))) for a, b in permutations(group, 2)]
    links += [Link("crane", "isa", ODD, 0.3), Link("crane", "do", "bark", -0.5)]
    registry = Registry(app.home, app.store)
    with registry.change() as change:
        change.entries["words"] = change.put("words", "xx", links, "links")._replace(shared=True)
        shared = [Translation(word, "adj", language, "grand") for word in ("big", "airy") for language in "abcd"]
        change.put("tables", "xx", shared, "translations")
    return app


@pytest.fixture
def app(built, tmp_path, monkeypatch):
    shutil.copytree(built.home.data, tmp_path / "home", ignore=shutil.ignore_patterns("cache", "store.*"))
    (tmp_path / "home" / "cache").symlink_to(built.home.cache, target_is_directory=True)
    built.store.backup(tmp_path / "home" / "store.sqlite")
    return Motjuste(tmp_path / "home", language="xx")


@pytest.fixture
def home(app, monkeypatch):
    monkeypatch.setenv("MOTJUSTE_HOME", str(app.home.data))


def ends(view, word, method="combined"):
    return [each.end for each in suggest(view, word, method=method)]


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)).filter(lambda pair: pair[0] != pair[1]), min_size=1))
def test_prox_is_a_power_of_the_transition_matrix(pairs):
    graph = methods.symmetric(*np.array(sorted(set(pairs))).T, np.ones(len(set(pairs))), 8)
    looped = graph.toarray() + np.eye(8)
    expected = np.linalg.matrix_power(looped / looped.sum(axis=1, keepdims=True), methods.STEPS)
    assert np.allclose(methods.prox(graph, np.arange(8)).toarray(), expected, atol=1e-5)


def test_jaccard():
    words, shares = methods.jaccard([*(("a", n) for n in (1, 2, 3)), *(("b", n) for n in (2, 3, 4, 5)), ("c", 1)])
    assert words == ["a", "b", "c"]
    assert np.allclose(shares.toarray(), [[0, 0.4, 0], [0.4, 0, 0], [0, 0, 0]])


def test_each_method(app):
    view = app.view()
    assert ends(view, "big", "neighbours") == ["vast", "roomy"]
    assert ends(view, "big", "prox") == ["vast", "roomy", "airy"]
    assert ends(view, "big", "translations") == ["airy"]
    assert ends(view, "big")[0] == "airy"
    assert suggest(view, "big", 1, "prox")[0].reason == "both mean huge, large"
    assert all(each.end not in view.neighbours(each.start) for each in suggest_any(view, 3, random.Random(1)))


def test_private_translations_do_not_reach_a_player(app):
    player = app.view(Viewer("7", "1", "xx"))
    assert ends(player, "big") == ["vast", "roomy", "airy"]
    with pytest.raises(MotjusteError, match="No source has translations"):
        suggest(player, "big", method="translations")


def test_teaching_settles_and_seeds_suggestions(app):
    view = app.view()
    assert propose(view, [each.link for each in suggest(view, "big")]) == 3
    assert "vast" not in view.neighbours("big")
    teach(view, "big", "syn", "vast", false=True)
    teach(view, "big", "syn", "roomy")
    assert ends(view, "big") == ["airy"]
    teach(view, "zorble", "syn", "flumph")
    teach(view, "flumph", "syn", "sofa")
    assert ends(view, "zorble") == ["sofa", "couch"]


def test_relevance_has_the_papers_values():
    assert (round(relevance(3, 1970)), round(relevance(3, 780))) == (361, 143)


def test_usages(app):
    view = app.view()
    bird, hoist = usages(view, "crane")
    assert (bird.name, bird.words, hoist.words) == ("bird", ("bird", "heron", "marsh"), ("hoist", "tower"))
    assert hoist.relevance == pytest.approx(relevance(3, 6 * 0.4)) and bird.share + hoist.share == pytest.approx(1)
    assert usages(view, "zorble") == []
    for other in ("heron", "marsh", "sofa", "couch"):
        teach(view, "zorble", "assoc", other)
    assert {usage.words for usage in usages(view, "zorble")} == {("heron", "marsh"), ("couch", "sofa")}


def test_small_world_figures_agree_with_networkx():
    graph = nx.relabel_nodes(nx.connected_watts_strogatz_graph(60, 6, 0.2, seed=1), str)
    figures = measures.small_world(graph, random.Random(0))
    assert figures.clustering == pytest.approx(nx.average_clustering(graph))
    assert figures.mean_path == pytest.approx(nx.average_shortest_path_length(graph))


def test_overlap_and_precision():
    own = measures.graphs_of([("noun", *pair) for pair in ("ab", "ba", "bc", "cx")])["noun"]
    gold = nx.Graph([*combinations("abd", 2), "cd"])
    assert measures.overlap(own, gold) == ((4, 4, 3), (2, 1, 1))
    cliques = nx.relabel_nodes(nx.caveman_graph(6, 6), str)
    curves = measures.precision_curves(measures.hiding(cliques, 0.1, random.Random(0)), cliques)
    assert curves == {"neighbours": [1] * 9, "prox": [1] * 9}
    assert measures.precision_curves(own, gold)["neighbours"] == [0]
    assert {"links added", "1,000"} <= labels(plots.draw_precision({"a": {"prox": [1] * 1_000}}, "svg"))


def labels(svg):
    return {"".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")}


def test_the_map_names_true_links_as_text(app):
    drawn = labels(draw_map(app.view(), "crane", kind="svg"))
    assert {"crane", "heron", ODD, ":isa  is a kind of", "0.90"} <= drawn and "bark" not in drawn
    with pytest.raises(MotjusteError, match="Did you mean: crane"):
        draw_map(app.view(), "crame")


def test_plots():
    assert {"belly: 1", "tail: 2", "3. c"} <= labels(plots.draw_tail("w", {"a": 3, "b": 2, "c": 1}, "svg"))
    assert "AKI found the word in 3 of 4 games" in labels(plots.draw_wins([(date(2026, 1, 5), 4, 3)], "svg"))


def test_export_reads_back(app, tmp_path):
    view = app.view()
    teach(view, "big", "syn", "huge", false=True)
    teach(view, "zorble", "isa", "sofa")
    links = {link[:3]: round(link.weight, 2) for link in export.links_of(view)}
    assert links["big", "syn", "huge"] < 0 < links["zorble", "isa", "sofa"]
    export.write_csv(export.links_of(view), table := io.StringIO())
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(table.getvalue())) for cell in row)
    assert Read(tmp_path, table.getvalue()).links == links
    export.write_graphml(export.links_of(view), text := io.StringIO())
    edges = nx.parse_graphml(text.getvalue(), force_multigraph=True).edges(data=True)
    assert {(start, data["relation"], end): round(data["weight"], 2) for start, end, data in edges} == links
    near = export.links_of(view, ["words"], export.around(view, "sofa", 1))
    assert [link[:3] for link in near] == [("sofa", "syn", "couch")]


def test_the_commands(app, run, tmp_path):
    found = json.loads(run("suggest", "big", "--lang", "xx", "--method", "prox", "--json").stdout)
    assert found["suggestions"][0]["end"] == "vast"
    run("map", "crane", "--lang", "xx", "-o", tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "2 neighbours in the belly" in run("stats", "marsh", "--lang", "xx").stdout
    for player_won in (0, 0, 1):
        app.store.rows("INSERT INTO results VALUES ('', 'owner', 'xx', 'aki', 'big', 0, ?, 86400)", [player_won])
    assert json.loads(run("stats", "--lang", "xx", "--json").stdout)["aki"] == [
        {"day": "1970-01-02", "games": 3, "wins": 2}
    ]
    (tmp_path / "kept.csv").write_text("mine")
    assert "No links come from" in run("export", tmp_path / "kept.csv", "--lang", "xx", "--source", "none").stderr
    assert (tmp_path / "kept.csv").read_text() == "mine"
