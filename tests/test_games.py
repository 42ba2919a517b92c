import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from discord_harness import Clock

from motjuste import Motjuste, MotjusteError, Viewer
from motjuste.community import consent, teach
from motjuste.community.claims import is_offensive
from motjuste.finding import papers
from motjuste.games import dealer, decks, party, privacy, saves, scores, taboo
from motjuste.games.catalogue import GAMES, KINDS
from motjuste.games.clues import check_allowed, forbidden
from motjuste.games.game import Player
from motjuste.games.guesser import Guess, guess_as_in_paper
from motjuste.games.host import MOST_OPEN, STALE, Button, Host


@pytest.fixture
def host(home):
    return Host(Motjuste(home, low_memory=True), Clock(), Random(1))


@pytest.fixture
def view(host):
    return host.engine.view(Viewer("", "1"))


class Play:
    def __init__(self, host, person, name, **options):
        self.host, self.person = host, person
        self.reply = host.start(self.player(person), name, options)

    def player(self, person):
        consent.accept_notice(self.host.store, person)
        return Player(Viewer(person, "1"))

    def button(self, action):
        return Button(self.reply.game, self.reply.step, action)

    def move(self, action, by=None, **inputs):
        inputs = {name: [value] if isinstance(value, str) else value for name, value in inputs.items()}
        self.reply = self.host.move(self.player(by or self.person), self.button(action), inputs)
        return self

    def wait(self, seconds):
        self.host.clock.now += seconds
        self.reply = self.host.tick(self.reply.game)
        return self

    @property
    def state(self):
        return saves.load(self.host.store, KINDS, self.reply.game).game

    @property
    def text(self):
        return re.sub("[\x01-\x04]", "", "\n".join(self.reply.board.lines))


def rig(monkeypatch, module, word):
    """The rules under test should not depend on how good the ranker is."""
    monkeypatch.setattr(module, "guess", lambda *_: Guess(word))


@pytest.mark.parametrize("mode", ["full", "paper"])
def test_aki_repeats_no_guess_and_no_clue(host, mode):
    game = Play(host, "a", "aki", mode=mode)
    for clue in ("animal", "stripes", "jungle"):
        game.move("clue", clue=clue)
    said = [word.lower() for word in game.state.clues + game.state.guesses]
    assert len(set(said)) == 6 and all(said)


def test_aki_refuses_a_repeated_clue_and_can_learn_a_sense(host):
    for person in "bc":
        teach(host.engine.view(Viewer(person, "1")), "bank", "assoc", "quindle")
    game = Play(host, "a", "aki").move("clue", clue="quindle")
    with pytest.raises(MotjusteError, match="already"):
        game.move("clue", clue="Quindle")
    key = list(game.state.glosses)[2]
    game.move("sense", sense=key)
    assert key in [link.start_sense for link in host.engine.view(Viewer("a")).taught(["bank"])]


def test_aki_wins_if_the_word_revealed_is_one_that_it_guessed(host):
    game = Play(host, "a", "aki").move("clue", clue="kettle").move("clue", clue="stripes")
    assert "in 1 clue." in game.move("reveal", word=game.state.guesses[0]).text
    assert host.store.rows("SELECT won FROM results") == [(0,)]


def test_a_moderator_can_take_every_choice_on_a_suggested_link(host):
    moderator = Player(Play(host, "m", "aki").player("m").viewer, True)
    reply = host.start(moderator, "review", {})
    for choice in reply.board.choices:
        assert "my own guess" in reply.board.lines[2]
        reply = host.move(moderator, Button(reply.game, reply.step, choice.action), {})
    assert reply.is_over


def test_challenges_that_wait_do_not_count_as_open_games(host):
    for _ in range(MOST_OPEN):
        Play(host, "a", "challenge", friend="b", word="kettle")
        Play(host, "b", "taboo", mode="challenge").move("quit")
    for _ in range(MOST_OPEN):
        Play(host, "a", "aki")
    with pytest.raises(MotjusteError, match="games open"):
        Play(host, "a", "aki")


def test_the_papers_procedure_intersects_recovers_twice_and_gives_up(view, monkeypatch):
    signatures = {"a": {"pea": 9, "elm": 4, "oak": 1, "b": 5}, "b": {"oak": 9, "elm": 4, "ivy": 50}}
    signatures |= {"c": {"fir": 1, "yew": 2}, "d": {"fig": 1}, "e": {"rye": 1}}
    monkeypatch.setattr(papers, "signature", lambda view, clue: signatures[clue.word])
    guesses = []
    for count in range(1, 5):
        guesses.append(guess_as_in_paper(view, "abcd"[:count], guesses).word)
    assert guesses == ["pea", "elm", "oak", "yew"] and guess_as_in_paper(view, "abcde", guesses) is None


@pytest.mark.parametrize(
    "clue",
    re.split(
        r",\s+",
        """teacher, teach, teaching, schoolteacher, techer, t e a c h e r, geese, a wild goose, :isa goose,
        classrom, colour, class-room, goose's, report cards, starts with t, rhymes with preacher""",
    ),
)
def test_taboo_refuses(view, clue):
    with pytest.raises(MotjusteError):
        check_allowed(view, clue, "teacher", ["goose", "classroom", "color", "report card"])


@pytest.mark.parametrize("clue", ["moose", "tea", "report", ":loc university", "apple on a desk"])
def test_taboo_allows(view, clue):
    assert check_allowed(view, clue, "teacher", ["goose", "classroom", "color", "report card"]) is None


def test_the_forbidden_are_the_strongest_in_either_direction(host):
    view = host.engine.view(Viewer("a", "1"))
    teach(view, "zorple", "assoc", "kettle")
    teach(view, "dance", "assoc", "zorple")
    assert sorted(forbidden(view, "zorple")) == ["dance", "kettle"] and len(forbidden(view, "dog")) == 20
    assert "according" in view.neighbours("goodwill") and "according" not in forbidden(view, "goodwill")


def test_taboo_makes_weak_typed_links_and_the_guesser_never_sees_the_word(host):
    games = [Play(host, person, "taboo", word=word) for person, word in (("a", "kettle"), ("b", "giraffe"))]
    for game in games:
        game.move("clue", clue=":loc submarine").move("clue", clue="invoices")
    assert games[0].state.guesses == games[1].state.guesses
    games[0].move("quit")
    links = {link[:4] for link in host.engine.view(Viewer("a")).taught()}
    assert links == {("kettle", "loc", "submarine", 0.5), ("kettle", "assoc", "invoice", 0.5)}
    assert Play(host, "c", "taboo", mode="recent").move("pick kettle").state.word == "kettle"


def test_daily_streaks(host, monkeypatch):
    def play(wins):
        game = Play(host, "a", "taboo", mode="daily")
        assert game.state.word == Play(host, f"b{host.clock()}", "taboo", mode="daily").state.word
        rig(monkeypatch, taboo, game.state.word if wins else "nothing")
        game.move("clue", clue="xylograph")
        with pytest.raises(MotjusteError, match="today's word"):
            Play(host, "a", "taboo", mode="daily")
        streak = scores.streak(host.engine.view(Viewer("a")), scores.day_of(host.clock()))
        game.wait(86_400)
        return streak

    assert [play(wins) for wins in (True, True, False, True)] == [1, 2, 0, 1]
    host.clock.now += 86_400
    assert play(True) == 1
    with pytest.raises(MotjusteError, match="No words"):
        Play(host, "c", "taboo", mode="recent")


def test_dealt_words_are_known_thin_and_decent(view):
    def degree(word):
        return len(view.neighbours(word)) + len(view.neighbours(word, incoming=True))

    random = Random(0)
    dealt = {level: [dealer.deal(view, random, level) for _ in range(40)] for level in dealer.LEVELS}
    for level, (low, high, *_) in dealer.LEVELS.items():
        assert all(low - 1e-6 <= view.index.facts["zipf"][view.index.term(word)] < high + 1e-6 for word in dealt[level])
        assert not any(is_offensive(view, word) for word in dealt[level])
    pools = {word for level in dealer.LEVELS.values() for word in dealer._pool(view.index, level)}
    assert {"kettle", "umbrella"} <= pools and pools.isdisjoint({"bailey", "khan", "pic", "eighteen", "suicide"})
    pool = dealer._pool(view.index, dealer.LEVELS["easy"])
    assert sum(map(degree, dealt["easy"])) < 0.8 * sum(map(degree, random.sample(pool, 40)))


def test_party_rotates_and_the_bot_waits(host, monkeypatch):
    game = Play(host, "a", "party", laps=2).move("join", "b").move("join", "c").move("start")
    rig(monkeypatch, party, game.state.used[-1])
    game.move("clue", clue="xylograph").wait(19)
    with pytest.raises(MotjusteError, match="giving the clues"):
        game.move("guess", guess=game.state.used[-1])
    assert "The bot got it" in game.wait(1).text and game.state.duels == [1, 0, 1]
    givers = []
    while not game.reply.is_over:
        givers.append(game.state.giver)
        game.move("skip", givers[-1])
    assert givers == list("bcabc") and "🥇 🤖 The bot: 50" in game.text


@pytest.mark.parametrize(("bot", "guesses"), [("off", 0), ("easy", 1)])
def test_party_bot_levels(host, bot, guesses):
    decks.save(host.engine.view(Viewer("a", "1")), "ours", "zorple")
    game = Play(host, "a", "party", bot=bot, deck="ours").move("join", "b").move("start").move("clue", clue="kettle")
    assert len(game.wait(60).state.wrong) == guesses
    assert "deck has run out" in game.wait(30).text and "zorple" in game.text


def test_a_party_goes_on_when_its_giver_is_erased(host):
    game = Play(host, "giver-1", "party").move("join", "b").move("start").move("clue", clue="xylograph")
    privacy.erase(host.store, KINDS, "giver-1")
    assert game.wait(1).state.giver == "b" and not re.search(
        "giver-1|xylograph", "".join(host.store.connection.iterdump())
    )


def test_associations_score_new_links_most_and_turn_known_ones_taboo(host, view):
    def play(person, answers, **options):
        game = Play(host, person, "associations", relation="assoc", **options)
        return game.state, game.move("answer", answers=answers).text

    first = Play(host, "a", "associations", relation="assoc")
    word = first.state.word
    known = next(link.end for link in view.links(word) if link.relation == "assoc" and 0.2 < link.weight < 0.8)
    assert "+10 points" in first.move("answer", answers=f"zorple, {known}").text and not view.taught()
    assert play("a", "quindle")[0].word != word
    points = [
        int(re.search(r"\+(\d+) p", play(p, answer, word=word)[1])[1]) for p, answer in (("b", "zorple"), ("c", known))
    ]
    assert points[0] == 100 > points[1] > 10
    play("d", "zorple", word=word)
    assert "zorple" in play("e", "zorple", word=word)[0].taboo


def test_the_opener_is_paid_and_told_later(host):
    Play(host, "a", "associations").move("answer", answers="zorple")
    Play(host, "b", "associations").move("answer", answers="zorple")
    assert "+100" in Play(host, "a", "associations").text and "+100" not in Play(host, "a", "associations").text
    assert scores.leaders(host.engine.view(Viewer("a", "1"))) == [("a", 100), ("b", 100)]
    assert scores.leaders(host.engine.view(Viewer("a", "2"))) == []


def test_sorting_types_only_what_both_agree_on(host, view):
    one = Play(host, "a", "sorting")
    (box, other_box, *_), (agreed, disputed, *_) = one.state.prompt["boxes"], one.state.prompt["cloud"]
    one.move("answer", **{box: [agreed, disputed, "not offered"]})
    Play(host, "b", "sorting").move("answer", **{box: [agreed], other_box: [disputed]})
    assert [link[:3] for link in view.taught()] == [(one.state.word, box, agreed)]


def test_racing_and_repeated_moves_count_once(host):
    game = Play(host, "a", "aki")
    player, button = game.player("a"), game.button("clue")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda n: host.move(player, button, {"clue": [f"w{n}"]}, f"key{n}"), range(6)))
    assert sum(reply.aside != STALE for reply in replies) == len(game.state.clues) == 1
    assert host.start(player, "aki", {}, "again").game == host.start(player, "aki", {}, "again").game


def test_racing_guesses_in_a_party_all_land_and_one_wins(host):
    game = Play(host, "a", "party").move("start").move("clue", clue="xylograph")
    players = [game.player(person) for person in "bcdefg"]
    for guesses in ([f"w{n}" for n in range(6)], [game.state.used[-1]] * 6):
        landed = len(game.state.wrong)
        with ThreadPoolExecutor(6) as pool:
            list(
                pool.map(
                    lambda player, word: host.move(player, game.button("guess"), {"guess": [word]}), players, guesses
                )
            )
    assert landed == 6 and sum(game.state.points.values()) == 100


def test_a_move_and_its_links_commit_together(host):
    game = Play(host, "a", "aki").move("clue", clue="kettle")
    host.store.rows("CREATE TRIGGER fails BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'no'); END")
    with pytest.raises(sqlite3.IntegrityError):
        game.move("reveal", word="zorple")
    assert not host.store.rows("SELECT 1 FROM ledger UNION ALL SELECT 1 FROM results") and not game.state.is_over


@pytest.mark.parametrize("kind", [kind for kind in GAMES if kind.name != "challenge"], ids=lambda kind: kind.name)
def test_random_play_breaks_nothing_and_every_game_ends(host, kind):
    random, texts = Random(2), ["kettle", "a red bus", ":isa tool", ":x y", "", "@", "the", "not", "1", "zorple, cat"]
    game, played = Play(host, "a", kind.name), 0
    for _ in range(50):
        choice = random.choice(game.reply.board.choices)
        fields = choice.form.fields if choice.form else ()
        inputs = {field.name: random.choice(list(field.picks) or texts) for field in fields}
        with suppress(MotjusteError):
            game.move(choice.action, random.choice("aaab"), **inputs).wait(random.choice([0, 0, 25]))
            played += 1
    assert played > 10 and game.wait(900).reply.is_over
    host.clock.now += 3 * 86_400
    list(map(host.tick, host.due()))
    saves.tidy(host.store, host.clock())
    assert not host.store.rows("SELECT * FROM games")


def test_terminal_play(run):
    played = run("play", "aki", "--low-memory", stdin="kettle\n@\n99\n:loc kitchen\n2\n")
    assert played.returncode == 0 and "Use letters" in played.stdout and "Taught for you" in played.stdout
    assert {link["end"] for link in json.loads(run("teach", "--list", "--json").stdout)["links"]} == {
        "kettle",
        "kitchen",
    }
    assert "Player 1: 10" in run("play", "scores").stdout


def test_yes_no_and_quit_are_answers_and_not_clues(run, app):
    played = run("play", "aki", "--low-memory", stdin="kettle\nno\n\nNo\nsteam\ny\nquit\n")
    assert "in 2 clues" in played.stdout and {link.end for link in app.view().taught()} == {"kettle", "steam"}


def test_leaving_the_terminal_ends_the_game_but_a_challenge_waits(run, app):
    assert "The word was lion" in run("play", "taboo", "--word", "lion", "--low-memory").stdout
    run("play", "challenge", "--friend", "ann", "--word", "kettle")
    assert app.store.rows("SELECT name FROM games WHERE due NOT NULL") == [("challenge",)]
    assert "Your word: lamp" in run("play", "challenge", "--friend", "bob", "--word", "lamp", stdin="1\n").stdout


def test_the_terminal_says_when_the_next_daily_word_comes(run):
    run("play", "taboo", "--mode", "daily", "--low-memory", stdin="xylograph\n")
    assert re.search(r"comes in \d+ (h|second)", run("play", "taboo", "--mode", "daily").stderr)


def test_a_terminal_party(run, tmp_path):
    (tmp_path / "deck.txt").write_text("\ufeffZorple\r\n\r\n", encoding="utf-8")
    assert "Kept 1 word." in run("play", "deck", "ours", tmp_path / "deck.txt").stdout
    played = run(
        "play", "party", "--deck", "ours", "--low-memory", stdin="ann: 2\n1\n1\nzorples\nkettle\nann: zorple\n"
    )
    assert re.search("too close.*\nYour clue: kettle", played.stdout)  # before the others may look again
    assert "Ann got it" in played.stdout and "podium" in played.stdout


def test_teach_forget_and_the_operators_desk(run, app):
    assert run("teach", "yak", "shaving", ":isa", "chore").stdout == "Taught: yak shaving :isa chore\n"
    assert "WORD :TYPE OTHER" in run("teach", "yak").stderr
    assert run("forget", "yak shaving").stdout == "Forgot 1 link.\n" and run("forget", "yak shaving").returncode == 1
    teach(app.view(Viewer("5", "1")), "zorple", "isa", "dance")
    assert "zorple :isa dance" in run("review").stdout
    run("review", "approve", "zorple :isa dance")
    assert app.view(Viewer("6", "2")).knows("zorple")
    run("review", "undo", "zorple :isa dance")
    run("review", "ban", 5)
    assert not app.view(Viewer("6", "2")).knows("zorple") and not app.view(Viewer("5", "1")).knows("zorple")
    assert re.search(r"77 +yes", run("trust", 77).stdout)
