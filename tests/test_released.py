"""Every later version must open, whole, a home that a released one made. Never change or remake a fixture."""

import shutil
from pathlib import Path

import pytest

from motjuste import Motjuste, Viewer
from motjuste.community import consent, ledger
from motjuste.games.game import Player
from motjuste.games.host import Button, Host
from motjuste.health import examine
from motjuste.network.view import OWNER, person_scope
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.corpus.opening import own_corpus
from motjuste.sources.registry import Registry

PLAYED_AT = 1_000_000


def player(number, server="1"):
    return Viewer(str(number), server, "eo")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    copy = tmp_path_factory.mktemp("released") / "home"
    return Motjuste(shutil.copytree(Path(__file__).parent / "fixtures" / "home-1", copy))


def test_the_store_and_its_sources_are_well(app):
    assert [check for check in examine(app.home) if not check.is_well and "folder" not in check.subject] == []
    sources = {entry.name: (entry.kind, entry.shared) for entry in Registry(app.home, app.store).entries()}
    assert sources == {"animals": ("glossary", True), "birds": ("pack", False)}
    assert app.senses("hundo", viewer=player(2))[0].gloss == "besto kiu bojas kaj gardas domon"
    assert app.links("strigo")[0].end == "birdo" and not app.links("strigo", viewer=player(2))


def test_taught_links_keep_their_scopes(app):
    own, others = ({link.end for link in app.links("kato", viewer=viewer)} for viewer in (None, player(2)))
    assert (own - others, others - own) == ({"miaŭi"}, {"kateto"})
    assert app.links("muso", viewer=player(2))[0].end == "besto" and not app.links("muso", viewer=player(2, "2"))


def test_a_taught_sense_is_still_named(app, english):
    (link,) = consent.exportable(app.store, "en", person_scope(OWNER))
    index = english.view().index
    assert link[:3] == ("bank", "assoc", "otter") and index.sense_named("bank", link.start_sense) is not None


def test_bans_trust_and_consent_stand(app):
    assert [ledger.is_banned(app.store, person, "1") for person in "123"] == [False, False, True]
    assert [consent.allows_export(app.store, person) for person in "12"] == [True, False]
    assert ledger.is_trusted(app.store, "1")


def test_the_ledger_gives_the_same_weights(app):
    kept = sorted(app.store.rows("SELECT * FROM weights"))
    ledger.replay(app.store)
    assert len(kept) > 3 and sorted(app.store.rows("SELECT * FROM weights")) == kept


def test_a_result_is_kept_and_an_open_game_goes_on(app):
    assert app.store.rows("SELECT person, word FROM results") == [("1", "ĉevalo")]
    host, ((game,),) = Host(app, lambda: PLAYED_AT), app.store.rows("SELECT id FROM games WHERE due NOT NULL")
    button = Button(game, host.tick(game).step, "reveal")
    assert host.move(Player(player(2), False), button, {"word": ["bovo"]}).is_over


def test_the_learned_folder_can_be_searched(app):
    assert [(root.path, root.files) for root in Learner(app.view()).roots()] == [(Path("notes"), 1)]
    with own_corpus(app.view()) as (texts, vocabulary):
        assert texts.count("kato") == 6 and "hundo" in vocabulary.words
