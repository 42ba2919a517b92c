"""The real `motjuste-bot` process, against a stand-in for Discord on loopback."""

import asyncio

import pytest
from discord_harness import check_requests
from discord_stand_in import APPLICATION, TOKEN, StandIn
from lsp_client import Editor

ANN, BOB = 1001, 1002


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.mark.parametrize(
    ("token", "problem"), [("", "is not set"), ("wrong.token", "refused the token"), ("two\nlines", "does not hold")]
)
async def test_a_missing_or_bad_token_gets_instructions(discord, home, token, problem):
    await discord.launch(home, "--low-memory", token=token)
    log = (await discord.log).decode()
    assert await discord.process.wait() == 78 and problem in log and "Reset Token" in log
    assert "Traceback" not in log and "wrong.token" not in log
    assert len(discord.requests) <= 1 and not discord.identified


async def test_two_players_teach_a_word_that_a_running_language_server_completes(discord, home):
    def completions(editor):
        return [item["label"] for item in editor.open("They danced the ??dance, kettle").complete()["items"]]

    async def play(person):
        board = await discord.command(person, "aki")
        for clue in ("dance", "kettle"):
            _, board = await discord.fill(person, board.buttons["Give a clue"], clue=clue)
        return (await discord.fill(person, board.buttons["Reveal my word"], word="zorple"))[1].text

    await discord.start(home, "--low-memory")
    with Editor(home) as editor:
        await asyncio.to_thread(editor.loaded)
        assert "once others agree" in await play(ANN)
        assert completions(editor) and "zorple" not in completions(editor)
        assert "other players' agreement" in await play(BOB)
        assert "zorple" in completions(editor)[:3]

    discord.process.terminate()
    log = (await discord.log).decode()
    assert f"oauth2/authorize?client_id={APPLICATION}" in log and TOKEN not in log and "Traceback" not in log
    assert [each["intents"] for each in discord.identified] == [1]
    check_requests(discord.requests)
