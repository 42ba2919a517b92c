from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste import Link, MotjusteError, Viewer
from motjuste.community import (
    Claim,
    Manner,
    Status,
    consent,
    exportable,
    forget,
    learn_accepted,
    ledger,
    propose,
    record,
    review,
    rules,
    teach,
)
from motjuste.community.rules import EVERYWHERE, Act
from motjuste.finding.finder import find

LINK = Claim("zorple", "isa", "dance")
DERIVED = ("weights", "standings", "agreements")


@pytest.fixture
def views(app):
    """Without the encoder, which nothing here needs."""
    view = replace(app.view(), encoding=lambda: None)
    return lambda person="owner", server="": replace(view, viewer=Viewer(person, server))


def weight(view, link=LINK):
    return next((each.weight for each in view.taught([link.start]) if each[:3] == link[:3]), 0)


def give(views, people, server, link=LINK, manner=Manner.BLIND):
    for person in people:
        record(views().store, Viewer(person, server), [link], manner, "test")


def tables(store):
    return {table: sorted(store.rows(f"SELECT * FROM {table}")) for table in DERIVED}


def first(view, query):
    return find(view, query)[0].word


def test_one_teacher_changes_things_for_themselves_alone(views):
    for _ in range(3):
        teach(views("a", "1"), "Zorple", ":ISA", "dances")
    assert first(views("a", "2"), ":isa dance") == "zorple"
    assert weight(views("b", "1")) == weight(views()) == 0
    assert review.pending(views("b", "1")) == [LINK]
    assert review.pending(views("a", "1")) == review.pending(views("b", "2")) == []
    assert len(views().store.rows("SELECT * FROM ledger")) == 1


def test_what_the_owner_teaches_stays_out_of_discord_until_shared(views):
    teach(views(), *LINK[:3])
    assert weight(views()) == 1 and not views("a", "1").knows("zorple") and not review.pending(views("a", "1"))
    review.approve(views(), LINK, EVERYWHERE)
    assert weight(views("a", "1")) > 0


def test_blind_answers_are_unseen_until_two_give_them(views):
    give(views, "aa", "1")
    give(views, "b", "2")
    assert weight(views("a", "1")) == 0 and not review.pending(views("c", "1"))
    give(views, "c", "1")
    assert weight(views("d", "1")) == weight(views()) == 0.7 and weight(views("b", "2")) == 0


def test_review_needs_two_besides_the_teacher(views):
    teach(views("a", "1"), *LINK[:3])
    assert review.vote(views("a", "1"), LINK, True) == review.vote(views("b", "1"), LINK, True) == Status.PENDING
    teach(views("b", "1"), *LINK[:3])  # no longer blind
    assert weight(views("z", "1")) == 0
    assert review.vote(views("c", "1"), LINK, True) == Status.CONFIRMED


def test_one_denial_changes_nothing_and_two_reject(views):
    give(views, "ab", "1")
    review.vote(views("c", "1"), LINK, False)
    assert weight(views("z", "1")) == 0.7
    assert review.vote(views("d", "1"), LINK, False) == Status.REJECTED and weight(views("z", "1")) == 0


def test_a_suggestion_weighs_nothing_and_is_no_vote(views):
    assert propose(views("a", "1"), [Link(*LINK[:3], 1), Link("shit", "syn", "dance", 1)]) == 1
    assert review.pending(views("a", "1")) == [LINK]
    review.vote(views("a", "1"), LINK, True)
    assert not views().store.rows("SELECT * FROM weights")
    assert review.vote(views("b", "1"), LINK, True) == Status.CONFIRMED


def test_everyone_needs_two_trusted_servers_and_different_players(views):
    for server in "123":
        give(views, "ab", server)
    give(views, "cd", "4")
    for server in "123":
        review.set_trusted(views().store, server, True)
    assert weight(views("z", "9")) == 0
    review.set_trusted(views().store, "4", True)
    assert weight(views("z", "9")) == 0.7
    review.undo(views(), LINK, EVERYWHERE)
    assert weight(views("z", "9")) == weight(views("z", "1")) == 0


def test_a_record_of_agreement_adds_weight_up_to_a_cap_and_in_its_own_server(views):
    give(views, "ab", "1")
    seen = [weight(views("z", "1"))]
    for number in range(80):
        give(views, "ab", "1", Claim("zorple", "assoc", f"w{number}"))
        seen.append(weight(views("z", "1")))
    assert seen == sorted(seen) and sorted(set(seen)) == [0.7, 0.8, 0.9]
    give(views, "ab", "2")
    assert weight(views("z", "2")) == 0.7


def test_a_flood_cannot_fill_the_review_queue(views, monkeypatch):
    record(views().store, Viewer("v", "1"), [Claim("cat", "isa", f"w{n}") for n in range(1000)], Manner.TAUGHT, "test")
    teach(views("a", "1"), *LINK[:3])
    assert LINK in review.pending(views("b", "1"), 2) and not views("b", "1").taught()
    monkeypatch.setattr(ledger, "MOST_A_DAY", 1000)
    with pytest.raises(MotjusteError, match="in a day"):
        teach(views("v", "1"), *LINK[:3])


def test_export_needs_the_opt_in_of_enough_players(views):
    store, approved = views().store, Claim("zorple", "isa", "fish")
    give(views, "ab", "1")
    give(views, "c", "1", approved, Manner.TAUGHT)
    review.approve(views("m", "1"), approved, "1")
    exported = []
    for person in "abc":
        exported.append([link.end for link in exportable(store, "en", "server:1")])
        consent.set_export(store, person, True)
    assert exported == [[], [], ["dance"]] and len(exportable(store, "en", "server:1")) == 2


def test_erasure_leaves_a_ban_and_a_moderators_ruling(views):
    store = views().store
    give(views, ["player-one", "b"], "1")
    review.undo(views("moderator-two", "1"), LINK, "1")
    give(views, "c", "1")
    review.set_banned(store, "player-one", "1", True)
    for person in ("player-one", "moderator-two"):
        consent.erase(store, person)
    dump = "\n".join(store.connection.iterdump())
    assert "player-one" not in dump and "moderator-two" not in dump and weight(views("z", "1")) == 0
    assert ledger.is_banned(store, "player-one", "1") and not ledger.is_banned(store, "player-one", "2")


@pytest.mark.parametrize("query", ["man in the audience kept shouting", ":isa animal :do roar", "cats", "a wram drink"])
def test_the_latest_accepted_word_comes_first(views, query):
    before = first(views(), query)
    for word in ("banana", "zorple", before, "banana"):
        learn_accepted(views(), query, word)
        assert first(views(), query) == word
    assert first(views("a", "1"), query) == before
    assert forget(views(), origin="accepted") and first(views(), query) == before


def test_an_accepted_word_keeps_out_of_a_query_with_one_clue_in_common(views):
    learn_accepted(views(), "gave a long angry stare", "glare")
    assert "glare" not in [result.word for result in find(views(), "made a long low rolling sound", 20)]


def test_teaching_yields_to_hard_filters_and_denial_demotes(views):
    teach(views(), "zorple", "assoc", "kettle")
    assert first(views(), "kettle") == "zorple" and first(views(), "kettle t*").startswith("t")
    assert forget(views(), "kettle") == 1
    teach(views(), best := first(views(), "kettle"), "assoc", "kettle", false=True)
    assert first(views(), "kettle") != best


@pytest.mark.parametrize(
    "word", ["", "@x", "a\0b", "x" * 41, "dance", "fuuuck", "sh1t", "big shit", "orgasms", "shitgibbon"]
)
def test_bad_words_are_refused(views, word):
    with pytest.raises(MotjusteError):
        teach(views("a", "1"), word, "isa", "dance")
    assert not views().store.rows("SELECT * FROM claims")


people, servers = st.sampled_from("abcde"), st.sampled_from(["1", "1", "2", ""])
links = st.sampled_from([Claim("zorple", "isa", end) for end in "wxyz"])
acts = st.sampled_from([Act.ASSERT] * 8 + list(Act))
said = st.tuples(st.just("say"), people, servers, links, st.sampled_from(Manner), acts)
agreed = st.tuples(st.just("agree"), st.lists(people, min_size=2, max_size=4), servers, links)
trusted = st.tuples(st.just("trust"), st.sampled_from("12"), st.booleans())
banned = st.tuples(st.just("ban"), people, st.sampled_from(["1", "2", EVERYWHERE]), st.booleans())
steps = said | agreed | trusted | banned | st.tuples(st.just("erase"), people)


def play(store, history, without=None):
    for table in (*DERIVED, "ledger", "claims", "bans", "trusted"):
        store.rows(f"DELETE FROM {table}")

    def say(person, server, link, manner=Manner.BLIND, act=Act.ASSERT):
        if (person, server) != without and not ledger.is_banned(store, person, server):
            record(store, Viewer(person, server), [link], manner, "test", act)

    actions = {
        "say": say,
        "agree": lambda people, *rest: [say(person, *rest) for person in people],
        "ban": lambda *step: review.set_banned(store, *step),
        "trust": lambda *step: review.set_trusted(store, *step),
        "erase": lambda person: consent.erase(store, person),
    }
    with store.transaction():
        for name, *arguments in history:
            actions[name](*arguments)


@settings(max_examples=60)
@given(history=st.lists(steps, min_size=10, max_size=40))
def test_the_tables_kept_by_writers_equal_a_full_replay(app, monkeypatch, history):
    monkeypatch.setattr(rules, "VOICES", {0: 0.2, 2: 0.3, 3: 0.45})
    play(app.store, history)
    kept = tables(app.store)
    ledger.replay(app.store)
    assert tables(app.store) == kept


@settings(max_examples=25)
@given(history=st.lists(said | agreed | trusted, min_size=10, max_size=40))
def test_a_ban_leaves_the_weights_as_if_the_player_had_never_spoken(app, monkeypatch, history):
    monkeypatch.setattr(rules, "VOICES", {0: 0.2, 2: 0.3, 3: 0.45})
    play(app.store, history, without=("a", "1"))
    expected = tables(app.store)["weights"]
    play(app.store, history)
    review.set_banned(app.store, "a", "1", True)
    assert tables(app.store)["weights"] == expected
