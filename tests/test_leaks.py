"""Each secret is a made-up word or number, so that a search of every log, export and file can follow it."""

import gzip
import os
import stat

import pytest
from discord_stand_in import StandIn
from lsp_client import Editor
from test_hardships import ANIMALS, labels_once_loaded, motjuste

from motjuste import Motjuste, Viewer
from motjuste.community import consent, review, teach
from motjuste.community.rules import EVERYWHERE

DRAFT, TAUGHT, IMPORTED, LEARNED, PLAYERS_OWN = SECRETS = "zqdraft", "zqtaught", "zqimported", "zqlearned", "zqplayer"
ANN, BOB, STRANGER = 987_654_321_001, 987_654_321_002, 123_456_789_001  # the stand-in's server is a thousandth
SERVER = str(ANN // 1000)


def files_with(folder, secret):
    def content(file):
        return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()

    return [file for file in folder.rglob("*") if file.is_file() and secret.encode() in content(file)]


def told(*texts):
    return [secret for secret in (*SECRETS, str(ANN), str(BOB)) if any(secret in text for text in texts)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A shared source, and one secret of each kind that is stored."""
    folder = tmp_path_factory.mktemp("secrets")
    home = folder / "home"
    Motjuste(home)
    (home / "settings.toml").write_text('language = "eo"')
    (folder / "animals.csv").write_text(ANIMALS)
    (folder / "mine.csv").write_text(f"word,type,other\n{IMPORTED},isa,besto\n")
    (folder / "notes.md").write_text("".join(f"La {LEARNED} estas besto kiel kato, {n}.\n" for n in range(9)))
    for command in (
        ["import", folder / "animals.csv", folder / "mine.csv"],
        ["sources", "share", "animals"],
        ["learn", folder / "notes.md"],
        ["teach", TAUGHT, ":isa", "besto"],
    ):
        assert motjuste(home, *command).returncode == 0
    app = Motjuste(home)
    teach(app.view(Viewer(str(ANN), SERVER, "eo")), PLAYERS_OWN, "isa", "besto")
    for player in map(str, (ANN, BOB)):
        consent.set_export(app.store, player, True)
        claim = teach(app.view(Viewer(player, SERVER, "eo")), "muso", "isa", "besto")
    review.approve(app.view(), claim, EVERYWHERE)
    return home


def test_a_document_reaches_no_log_and_no_file(home):
    with Editor(home) as editor:
        assert "kato" in labels_once_loaded(editor.open(f"{DRAFT} ??besto {DRAFT}"))
        editor.open(f"La {DRAFT} ka|to").hover()
        editor.actions()
        editor.open(f"??:{DRAFT} x").complete()
        editor.notify("textDocument/didChange", {"textDocument": DRAFT, "contentChanges": DRAFT})
        editor.notify(f"unknown/{DRAFT}", {"text": DRAFT})
        editor.request("textDocument/hover", editor.at_cursor())
    assert not told(editor.log, *(str(each) for each in editor.heard if each["method"] == "window/logMessage"))
    assert files_with(home, TAUGHT) and not files_with(home, DRAFT)


async def test_discord_is_shown_only_the_askers_own_and_the_log_names_nobody(home):
    async with StandIn() as discord:
        await discord.start(home)
        own = await discord.command(ANN, "word", clues=f"besto, {DRAFT}")
        assert told(own.text) == [PLAYERS_OWN]
        for person, public in ((BOB, False), (STRANGER, False), (ANN, True)):
            found = await discord.command(person, "word", clues="besto", public=public)
            assert "muso" in found.text and not told(found.text)
        defined = await discord.command(BOB, "define", word="kato", sentence=f"kato {DRAFT}")
        misspelt = [await discord.command(BOB, "define", word=secret[:-1]) for secret in SECRETS]
        assert not told(*(each.text for each in (defined, *misspelt)))
    assert not told((await discord.log).decode()) and not files_with(home, DRAFT)


@pytest.mark.parametrize("scope", [[], ["--server", SERVER]], ids=["everyone", "server"])
def test_a_pack_holds_only_confirmed_links(home, scope):
    done = motjuste(home, "pack", "export", *scope)
    assert "muso :isa besto" in done.stdout and not told(done.stdout, done.stderr)


def test_the_owners_export_has_their_own_secrets_and_no_players(home):
    assert set(told(motjuste(home, "export", "-").stdout)) - {LEARNED} == {TAUGHT, IMPORTED}
    assert not told(motjuste(home, "doctor").stdout)


def test_the_index_that_discord_reads_holds_no_secret(home):
    shared = home / "cache" / "index" / "eo"
    assert files_with(shared, "kato") and not any(files_with(shared, secret) for secret in SECRETS)


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps each user's folders private")
def test_other_users_cannot_enter_a_new_home(home):
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
