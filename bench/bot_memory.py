"""Peak memory of `motjuste-bot --low-memory` and its children on one core: a first start, then a game night."""

import argparse
import asyncio
import re
import tempfile
import time
from contextlib import nullcontext, suppress
from random import Random

import psutil
from bot_load import Player, StandIn, cards
from scratch import scratch_home

from motjuste import Motjuste, Viewer

PEOPLE = range(1001, 1009)


async def watch(discord, peaks):
    while True:
        with suppress(psutil.Error, AttributeError):
            process = psutil.Process(discord.process.pid)
            peaks[-1] = max(peaks[-1], sum(each.memory_info().rss for each in (process, *process.children(True))))
        await asyncio.sleep(0.02)


async def party(discord, deck, random):
    """Five laps of eight players, each round with three clues and three wrong guesses."""
    for person in PEOPLE:
        await discord.command(person, "sorting")
    board = await discord.command(PEOPLE[0], "party", laps=5)
    for person in PEOPLE[1:]:
        await discord.send(discord.click(person, board.buttons["Join"]))
    board = await discord.send(discord.click(PEOPLE[0], board.buttons["Start"]))
    while "Guess" in board.buttons:
        giver = int(re.search(r"<@(\d+)> gives", board.text)[1])
        guessers = random.sample([person for person in PEOPLE if person != giver], 3)
        for guesser in guessers:
            clue = random.choice(list(deck))
            opened, _ = await discord.fill(giver, board.buttons["See the word, give a clue"], clue=clue)
            await discord.fill(guesser, board.buttons["Guess"], guess=random.choice(list(deck)))
        word = re.search(r"\*\*(.+?)\*\*", opened.shown.result()["components"][0]["content"])[1]
        _, board = await discord.fill(guessers[0], board.buttons["Guess"], guess=word)
        assert board.buttons, board.text
        await asyncio.sleep(2)  # the rate limit


async def solo_games(discord, deck, random):
    for person in range(2000, 2040):
        player = Player(discord, person, deck, random)
        await player.start()
        for _ in range(6):
            await player.move()
        for name in ("associations", "sorting", "senses", "review", "stats", "privacy"):
            await discord.command(person, name)
    for person, word in enumerate(random.sample(list(deck), 50), 3000):
        for name in ("define", "synonyms", "map"):
            await discord.command(person, name, word=word)
        await discord.command(person, "define", word=word + "zz")  # its near spellings are looked for
        await discord.command(person, "word", clues=", ".join(deck[word][:3]))


async def measure(home, deck, random):
    async with StandIn() as discord:
        peaks, started = [0], time.perf_counter()
        watcher = asyncio.create_task(watch(discord, peaks))
        await discord.start(home, "--low-memory")
        print(f"start: {peaks[-1] / 1e6:.0f} MB, {time.perf_counter() - started:.0f} s", flush=True)
        for name, play in (("a party of 40 rounds", party), ("then every other game and command", solo_games)):
            peaks.append(0)
            await play(discord, deck, random)
            print(f"{name}: {peaks[-1] / 1e6:.0f} MB", flush=True)
        watcher.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", action="store_true", help="use the index that is built already")
    arguments, random = parser.parse_args(), Random(0)
    with scratch_home() as home:
        deck = cards(Motjuste(home).view(Viewer("")), 300, random)
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])  # the bot inherits it
        with nullcontext(home) if arguments.built else tempfile.TemporaryDirectory() as used:
            asyncio.run(measure(used, deck, random))


if __name__ == "__main__":
    main()
