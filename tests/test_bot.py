import gzip
import json
import logging
import re
import threading
from random import Random

import pytest
from discord_harness import Clock, Seat, Server, check_requests, text_of
from hypothesis import given
from hypothesis import strategies as st

from motjuste import Motjuste, Viewer
from motjuste.community import review, teach
from motjuste.games import reports
from motjuste.games.catalogue import GAMES
from motjuste.games.host import Host
from motjuste.games.screens import Screen, strong
from motjuste_bot import lookups, replying
from motjuste_bot.commands import make_bot
from motjuste_bot.drawing import files, markdown

pytestmark = pytest.mark.simcord(settle_timeout=20)


@pytest.fixture
def host(home):
    return Host(Motjuste(home, low_memory=True), Clock(), Random(1))


@pytest.fixture
def simcord_bot(host):
    host.engine.view(Viewer(""))  # a first build should not count against the bot's start
    return make_bot(host)


@pytest.fixture
def env(simcord_env, caplog):
    yield simcord_env
    check_requests((request.method, request.path, request.json) for request in simcord_env.http_requests)
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING]


@pytest.fixture
def server(env):
    return Server(env)


@pytest.fixture(params=["at once", "deferred"])
def pace(request, monkeypatch):
    """Replies take another road when the work outlasts the bot's patience."""
    monkeypatch.setattr(replying, "PATIENCE", 0 if request.param == "deferred" else 2.5)


async def wait(env, host, seconds):
    host.clock.now += seconds
    await env.advance_time(1)


def taught(host, person="", server=""):
    return {link[:3] for link in host.engine.view(Viewer(person, server)).taught()}


async def test_commands_need_no_privileged_intent_and_sync_once(env, host, server):
    intents = env.bot.intents
    assert not (intents.message_content or intents.members or intents.presences)
    ann = await server.seat("ann").slash("help")
    for name in (*(kind.name for kind in GAMES), "word", "define", "synonyms", "stats", "report", "privacy", "teach"):
        assert f"/{name}" in ann.text
    await env.restart_bot(make_bot(host))
    assert sum(request.method == "PUT" for request in env.http_requests) == 1


async def test_the_notice_comes_before_the_first_game_and_only_then(host, server):
    ann = await server.seat("ann").raw_slash("teach", word="zorple", relation="isa", other="dance")
    assert "never reads chat" in ann.text and ann.last.ephemeral
    await ann.click("Not now")
    assert not taught(host, ann.id)
    await ann.slash("teach", word="zorple", relation="isa", other="dance")
    assert taught(host, ann.id) == {("zorple", "isa", "dance")}
    assert (await ann.raw_slash("aki")).embed.title == "AKI"


async def test_aki_win_and_loss(pace, host, server):
    ann = await server.seat("ann").slash("aki")
    assert not ann.message.ephemeral
    await ann.click("Give a clue", clue="roar", type=["do"])
    word = re.search(r"Is it \*\*(.+?)\*\*", ann.board)[1].lower()
    await ann.click("That's it!")
    assert f"{word} can roar" in ann.board and (word, "do", "roar") in taught(host, ann.id)
    await ann.click("Play again")
    await ann.click("Give a clue", clue="kettle")
    await ann.click("Reveal my word", word="Zorple")
    assert "new to me" in ann.board and ("zorple", "assoc", "kettle") in taught(host, ann.id)
    assert not taught(host, server=server.id)


async def test_buttons_and_open_modals_survive_a_restart(env, host, server):
    ann = await server.seat("ann").slash("aki")
    opened = await ann.member.click(ann.message, label="Give a clue")
    await env.restart_bot(make_bot(Host(Motjuste(host.engine.home.data, low_memory=True), host.clock)))
    await ann.submit(opened, clue="kettle")
    await ann.click("Give a clue", clue="steam")
    assert "kettle →" in ann.board and "steam →" in ann.board


async def test_stale_modals_and_strangers_do_nothing(pace, server):
    ann, bob = await server.seat("ann").slash("aki"), await server.seat("bob").slash("sorting")
    first, second = [await ann.member.click(ann.message, label="Give a clue") for _ in range(2)]
    await ann.submit(first, clue="kettle")
    await ann.submit(second, clue="steam")
    assert "out of date" in ann.text and "steam →" not in ann.board
    for label in ("Give a clue", "That's it!"):
        await bob.click(label, ann.message)
        assert "someone else's game" in bob.text and bob.last.ephemeral
    assert "That's it!" in ann.labels


async def test_taboo_is_private_refuses_freely_and_reveals_when_abandoned(env, host, server):
    ann = await server.seat("ann").slash("taboo", word="lion")
    assert ann.message.ephemeral
    await ann.click("Give a clue", clue="lions")
    assert "too close" in ann.text and "6 clues left" in ann.board
    await ann.click("Give a clue", clue="spreadsheet")
    await wait(env, host, 14 * 60)
    assert "was left. The word was **lion**" in ann.board and ann.labels == ["Play again"]


async def test_the_daily_word_is_shared_with_no_spoiler(pace, server):
    ann = await server.seat("ann").slash("taboo", mode="daily")
    word = re.search(r"Your word: \*\*(\w+)", ann.board)[1]
    await ann.click("Give a clue", clue="xylograph")
    await ann.click("Give up")
    await ann.click("Share the result")
    assert not ann.last.ephemeral and "X/6" in ann.text and word not in ann.text and "xylograph" not in ann.text
    assert "Share the result" not in ann.labels
    assert "played today's word" in (await ann.slash("taboo", mode="daily")).text


async def test_a_challenge_is_for_its_friend_alone(pace, server):
    bob, eve = await server.seat("bob").slash("sorting"), server.seat("eve")
    ann = await server.seat("ann").slash("challenge", friend=bob.member, word="kettle")
    assert "kettle" not in ann.board and not ann.message.ephemeral
    assert "not for you" in (await eve.click("Accept", ann.message)).text
    await bob.click("Accept", ann.message)
    assert "**kettle**" in bob.board and bob.message.ephemeral and "kettle" not in ann.board
    assert "took up" in ann.board and not ann.labels


async def test_accept_plays_the_challenge_that_was_clicked(server):
    bob = await server.seat("bob").slash("sorting")
    await server.seat("ann").slash("challenge", friend=bob.member, word="kettle")
    cat = await server.seat("cat").slash("challenge", friend=bob.member, word="giraffe")
    assert "**giraffe**" in (await bob.click("Accept", cat.message)).board


async def test_no_timer_uses_a_token_that_has_lapsed(env, host, server):
    await server.seat("ann").slash("challenge", friend=server.seat("bob").member, word="kettle")
    sent = len(env.http_requests)
    await wait(env, host, 8 * 86_400)
    assert not host.due() and len(env.http_requests) == sent


async def test_a_slow_public_command_keeps_its_notice_and_refusals_private(server, monkeypatch):
    monkeypatch.setattr(replying, "PATIENCE", 0)
    ann = server.seat("ann")
    for name, options in (("aki", {}), ("define", {"word": "kettel", "public": True})):
        await ann.raw_slash(name, **options)
        assert ann.last.ephemeral and not server.channel.history(viewer=server.seat(name).member)


async def test_a_reply_that_discord_refuses_gets_an_apology(env, server, caplog):
    env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "Something went wrong" in (await server.seat("ann").slash("help")).text
    caplog.clear()


async def test_no_public_message_draws_on_a_personal_link(env, host, server):
    ann, bob = server.seat("ann"), server.seat("bob")
    for other in ("quindle", "kettle"):
        teach(host.engine.view(Viewer(ann.id)), "zorplex", "assoc", other)
    assert "zorplex" in (await ann.slash("word", clues="quindle, kettle")).text
    for mode in ("full", "paper"):
        await ann.slash("aki", mode=mode)
        for clue in ("quindle", "kettle", "zorplexx"):
            await ann.click("Give a clue", clue=clue)
        await ann.click("Reveal my word", word="quindle")
        assert "new to me" in ann.board
        await wait(env, host, 20)  # the rate limit
    await (await ann.slash("taboo", word="lion")).click("Give a clue", clue="zorplexx")
    await (await ann.click("Give up")).click("Share the result")
    await (await ann.slash("party")).click("Start")
    await ann.click("See the word, give a clue", clue="quindle")
    await wait(env, host, 20)
    await ann.slash("word", clues="quindle, kettle", public=True)
    for name in ("define", "synonyms", "map"):
        await ann.slash(name, word="zorplex", public=True)
        assert "don't know" in ann.text and ann.last.ephemeral
    seen = [text_of(message) for message in server.channel.history(viewer=bob.member)]
    assert len(seen) == 5 and not re.search(r"zorplex\b", " ".join(seen))
    assert "zorplex" not in {end for link in review.pending(host.engine.view(Viewer("9", server.id))) for end in link}


async def test_a_party_from_lobby_to_podium(pace, env, host, server):
    ann, bob = server.seat("ann", moderator=True), server.seat("bob")
    await ann.slash("moderate deck", name="Ours", words="zorple, quindle, @everyone")
    assert "Kept 2 words, and left out 1" in ann.text
    await ann.slash("party", deck="ours", laps=1)
    board = ann.message
    await (await bob.click("Join", board)).click("Got it")
    await bob.click("Join", board)
    assert "host" in (await bob.click("Start", board)).text
    await ann.click("Start")
    assert "not your turn" in (await bob.click("See the word, give a clue", board)).text
    opened = await ann.member.click(board, label="See the word, give a clue")
    word = re.search(r"\*\*(\w+)", opened.modal["components"][0]["content"])[1]
    await ann.submit(opened, clue="kettle")
    await wait(env, host, 19)
    assert word not in ann.board and "🤖" not in ann.board
    await wait(env, host, 1)
    assert "Not it: 🤖" in ann.board
    await bob.click("Guess", board, guess=word.upper())
    assert f"<@{bob.id}> gives the clues" in ann.board and taught(host, ann.id) == {(word, "assoc", "kettle")}
    await wait(env, host, 90)
    assert "podium" in ann.board and "Time is up" in ann.board and f"🥇 <@{bob.id}>: 50" in ann.board
    await bob.slash("stats", public=True)
    assert (
        "solved 1 of 1 party round" in bob.text
        and "could solve 0" in bob.text
        and f"<@{ann.id}>: 50" in bob.text
        and not bob.last.ephemeral
    )


async def test_associations_and_sorting_learn_what_two_share(host, server):
    ann, bob = server.seat("ann"), server.seat("bob")
    await (await ann.slash("associations", relation="assoc")).click("Answer", answers="zorple, quindle")
    await (await bob.slash("associations")).click("Answer", answers="Zorple\nfrabble")
    assert "+100 points" in bob.board and "quindle" not in bob.board
    assert [link[1:] for link in taught(host, server=server.id)] == [("assoc", "zorple")]
    for seat in (ann, bob):
        await seat.slash("sorting")
        opened = await seat.member.click(seat.message, label="Sort")
        box = opened.modal["components"][0]["component"]
        await seat.submit(opened, **{box["custom_id"]: [box["options"][0]["value"]]})
    assert (box["custom_id"], box["options"][0]["value"]) in [link[1:] for link in taught(host, server=server.id)]


async def test_review_and_moderation(env, host, server):
    ann, bob, cat, mod = *map(server.seat, ("ann", "bob", "cat")), server.seat("mod", moderator=True)
    link, named = ("zorple", "isa", "dance"), {"word": "zorple", "relation": "isa", "other": "dance"}
    await ann.slash("teach", **named)
    for seat in (bob, cat):
        assert not taught(host, server=server.id)
        await seat.slash("review")
        assert "**zorple** is a kind of **dance**" in seat.board and ann.id not in seat.board
        assert "Approve" not in seat.labels
        await seat.click("Yes")
    assert taught(host, server=server.id) == {link}
    assert "zorple :isa dance" in (await mod.slash("moderate links")).text
    assert "permission" in (await bob.slash("moderate undo", **named)).text
    await mod.slash("moderate ban", player=cat.member)
    assert not taught(host, server=server.id) and "banned" in (await cat.slash("aki")).text
    await mod.slash("moderate unban", player=cat.member)
    assert taught(host, server=server.id) == {link}
    await mod.slash("moderate undo", **named)
    assert not taught(host, server=server.id)
    await mod.slash("moderate approve", **named)
    assert taught(host, server=server.id) == {link} and not taught(host, server=Server(env, "other").id)


async def test_a_moderator_bans_an_unnamed_teacher_from_review(host, server):
    eve, mod = server.seat("eve"), server.seat("mod", moderator=True)
    for other in ("dance", "fish"):
        await eve.slash("teach", word="zorple", relation="isa", other=other)
    await (await mod.slash("review")).click("Ban its teacher")
    assert "zorple" not in mod.board and "banned" in (await eve.slash("taboo")).text


async def test_lookups_are_private_unless_asked(pace, server):
    ann = server.seat("ann")
    await ann.slash("word", clues="fear of spiders")
    assert "arachnophobia" in ann.text and ann.last.ephemeral
    assert not (await ann.slash("word", clues="fear of spiders", public=True)).last.ephemeral
    assert "The types are" in (await ann.slash("word", clues=":nope cat")).text
    assert "(noun)" in (await ann.slash("define", word="geese")).text
    assert "1. (" in (await ann.slash("define", word="bank", sentence="We sat on the bank of the river.")).text
    assert "kettle" in (await ann.slash("define", word="kettel")).text
    assert "purchase" in (await ann.slash("synonyms", word="buy")).text
    await ann.slash("teach", word="zorple", relation="isa", other="dance")
    assert "is a kind of dance" in (await ann.slash("define", word="zorple")).text
    assert "don't know" in (await ann.slash("define", word="zorple", public=True)).text
    assert "1 link" in (await ann.slash("forget", word="zorple")).text


async def test_map(server):
    ann = await server.seat("ann").slash("map", word="kettle")
    assert (await ann.last.attachments[0].read()).startswith(b"\x89PNG")


async def test_privacy_shows_and_erases(pace, host, server):
    ann = await server.seat("ann").slash("teach", word="zorple", relation="isa", other="dance")
    await ann.slash("report", problem="A quindle bit me")
    assert reports.open_reports(host.store)[0][-1] == "A quindle bit me"
    assert "**on**" in (await (await ann.slash("privacy")).click("Allow export")).board
    await ann.click("Show it all")
    data = json.loads(await ann.last.attachments[0].read())
    assert ann.last.ephemeral and data["export"] and data["answers"][0]["start"] == "zorple" and data["reports"]
    await (await ann.click("Erase")).click("Erase")
    stored = b"".join(file.read_bytes() for file in host.engine.home.data.glob("store.sqlite*"))
    assert not [secret for secret in (ann.id, "zorple", "quindle") if secret.encode() in stored]


async def test_direct_messages_teach_only_their_player(env, host):
    user = env.create_user("ann")
    ann = Seat(env, user, None)
    ann._took(await user.slash("aki"))
    await (await ann.click("Got it")).click("Give a clue", clue="kettle")
    await ann.click("Reveal my word", word="zorple")
    assert taught(host, ann.id) and not host.store.rows("SELECT * FROM standings")
    assert "Is it **zorple**" in (await (await ann.click("Play again")).click("Give a clue", clue="kettle")).board


@pytest.mark.parametrize("text", ["@everyone", "<@1>", "http://example.com", "**loud**", "x" * 41, "sh1t", "f u c k"])
async def test_unsafe_text_is_refused_and_not_echoed(host, server, text):
    ann = await server.seat("ann").slash("aki")
    await ann.click("Give a clue", clue=text)
    assert ann.last.ephemeral and text not in ann.text and "→" not in ann.board
    await ann.slash("teach", word=text, relation="assoc", other="cat")
    assert not taught(host, ann.id)


async def test_offensive_words_are_never_shown(server):
    ann = server.seat("ann")
    assert "**shit" not in (await ann.slash("word", clues="a vulgar word for excrement, starts with sh")).text
    assert "not played here" in (await ann.slash("synonyms", word="shit")).text


async def test_each_player_has_a_rate_limit(env, host, server):
    ann, bob = server.seat("ann"), server.seat("bob")
    titles = [(await ann.slash("help")).embed.title for _ in range(21)]
    assert titles == ["motjuste"] * 20 + ["Not so fast"] and (await bob.slash("help")).embed.title == "motjuste"
    await wait(env, host, 1)
    assert (await ann.slash("help")).embed.title == "motjuste"


async def test_a_fault_gets_a_reply_and_work_stays_off_the_loop(server, monkeypatch, caplog):
    def broken(view, query):
        raise RuntimeError(threading.current_thread().name)

    monkeypatch.setattr(lookups, "words", broken)
    ann = await server.seat("ann").slash("word", clues="my private query")
    assert "Something went wrong" in text_of(ann.last)
    assert "RuntimeError: move" in caplog.text and "private query" not in caplog.text
    caplog.clear()


def test_a_file_too_large_for_discord_is_compressed():
    (file,) = files(Screen("", file=("data.json", content := b"[]" * 6_000_000)))
    assert file.filename == "data.json.gz" and gzip.decompress(file.fp.read()) == content


@given(st.text(st.sampled_from("ab *_~|`<>@#[]():/\\-\n1"), max_size=3_000))
def test_any_text_is_drawn_as_text(text):
    drawn = markdown([text, strong("end")] * 2)
    assert len(drawn) <= 4_096
    assert not re.search(r"[*_~|`<>@#\[\]]|://", re.sub(r"\\.", " ", drawn).replace("**end**", ""))
