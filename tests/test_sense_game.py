import re
from random import Random

import pytest
from discord_harness import Clock
from test_games import Play

from motjuste import Motjuste, MotjusteError, Viewer
from motjuste.community import consent, review
from motjuste.games import privacy
from motjuste.games.catalogue import KINDS
from motjuste.games.host import TERMINAL, Host
from motjuste.games.sense_tags import exportable_tags
from motjuste.senses.chooser import choose
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.evaluation import read_sets
from motjuste.senses.locating import locate

SENTENCE, RARE = "Our marzipan mouse sat beside the trombone.", "mouse%1:26:00::"


@pytest.fixture
def host(home):
    return Host(Motjuste(home, low_memory=True), Clock(), Random(1))


@pytest.fixture
def offer(host, tmp_path):
    def offer(*sentences):
        (tmp_path / "public.txt").write_text("\n\n".join(sentences))
        Learner(host.engine.view(), for_games=True).learn([tmp_path / "public.txt"])

    return offer


def answer(host, person, pick):
    game = Play(host, person, "senses", word="mouse")
    keys = [key for key, _ in game.state.senses]
    return game.move(str(keys.index(pick) + 1) if pick in keys else pick)


def belief(host, server):
    view = host.engine.view(Viewer("z", server))
    choices = choose(view, locate(view, "mouse", "A mouse, a trombone and some marzipan."))
    return next(choice.probability for choice in choices if choice.sense.key == RARE)


def test_two_who_agree_teach_their_server_alone(host, offer):
    offer(SENTENCE)
    before = belief(host, "1")
    answer(host, "a", RARE)
    assert belief(host, "1") == before
    assert re.search("mouse brings to mind .*trombone", answer(host, "b", RARE).text)
    assert belief(host, "1") > 10 * before and belief(host, "2") == before
    with pytest.raises(MotjusteError, match="no sentence"):
        answer(host, "c", RARE)


def test_an_item_is_asked_four_times_at_most_and_never_twice_of_one_player(host, offer):
    offer(SENTENCE)
    answer(host, "a", RARE)
    with pytest.raises(MotjusteError, match="no sentence"):
        answer(host, "a", RARE)
    answer(host, "b", "unclear"), answer(host, "c", "none")
    late = Play(host, "e", "senses", word="mouse")
    assert "set aside" in answer(host, "d", "mouse%1:05:00::").text
    assert "needs no more" in late.move("unclear").text
    assert not host.store.rows("SELECT * FROM ledger")


def test_agreeing_that_it_is_unclear_settles_it_and_teaches_nothing(host, offer):
    offer(SENTENCE)
    answer(host, "a", "unclear")
    assert "settled" in answer(host, "b", "unclear").text
    assert not host.store.rows("SELECT * FROM ledger")


def test_a_banned_players_answer_agrees_with_nobody(host, offer):
    offer(SENTENCE)
    answer(host, "a", RARE)
    review.set_banned(host.store, "a", "1", True)
    assert "Nobody has said that" in answer(host, "b", RARE).text


def test_the_least_sure_item_is_asked_first(host, offer):
    sentences = ["The mouse is a small rodent with a long tail.", SENTENCE, "A rodent such as a mouse has a snout."]
    offer(*sentences, "The mouse did not give a shit at all.")
    view = host.engine.view(Viewer("", "1"))
    sureness = {text: choose(view, locate(view, "mouse", text))[0].probability for text in sentences}
    for text in sorted(sentences, key=sureness.get):
        assert answer(host, "a", "none").state.item.text == text
    with pytest.raises(MotjusteError, match="no sentence"):
        answer(host, "a", "none")


def test_without_a_corpus_it_asks_about_dictionary_examples_and_deals_the_same_to_the_next_player(host):
    first = Play(host, "a", "senses").move("1")
    item = first.state.item
    assert any(item.text in sense.examples for sense in host.engine.senses(item.word))
    second = Play(host, "b", "senses")
    assert second.state.item == item and "+35 points" in second.move("1").text


def test_tags_are_exported_with_consent_and_go_with_erasure(host, offer, run, tmp_path):
    offer(SENTENCE)
    answer(host, "a", RARE), answer(host, "b", RARE)
    consent.set_export(host.store, "a", True)
    assert "No agreed tag" in run("tags", tmp_path / "played").stderr
    consent.set_export(host.store, "b", True)
    assert run("tags", tmp_path / "played").returncode == 0
    ((context, keys),) = read_sets([tmp_path / "played.data.xml"])["played"]
    assert (context.text, context.word, context.pos, keys) == (SENTENCE, "mouse", "noun", {RARE})
    privacy.erase(host.store, KINDS, "b")
    assert not list(exportable_tags(host.store, "en", TERMINAL)) and belief(host, "1") == belief(host, "2")


def test_it_is_played_in_the_terminal(offer, run):
    offer(SENTENCE)
    assert SENTENCE in run("play", "senses", "--word", "mouse", "--low-memory", stdin="1\n").stdout
    assert "settled" in run("play", "senses", "--word", "mouse", "--low-memory", "--as", "ann", stdin="1\n").stdout
