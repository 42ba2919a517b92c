"""The real bot process under load, against the tests' stand-in for Discord on loopback."""

import argparse
import asyncio
import statistics
import sys
import time
from collections import deque
from pathlib import Path
from random import Random

import psutil
from scratch import scratch_home

from motjuste import Motjuste, Viewer
from motjuste.community import ledger
from motjuste.games import dealer

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from discord_stand_in import StandIn

SERVERS, PLAYERS_A_SERVER = 20, 100


def cards(view, count, random):
    """Words, each with its neighbours as clues."""
    words = sorted({dealer.deal(view, random, random.choice(list(dealer.LEVELS))) for _ in range(count)})
    found = {word: [*view.neighbours(word, limit=30), *view.neighbours(word, True, 30)] for word in words}
    return {word: [clue for clue in dict.fromkeys(clues) if clue.isalpha()] for word, clues in found.items()}


def fill_ledger(store, deck, rows, random):
    """Strong clues come up most, so links are shared by many players and servers, as they would be."""
    words, claims, events = list(deck), {}, []
    for _ in range(rows):
        clues = deck[word := random.choice(words)]
        clue = (
            random.choice(words)
            if random.random() < 0.1 or not clues
            else clues[int(len(clues) * random.random() ** 3)]
        )
        server = random.randint(1, SERVERS)
        person = 1000 * server + random.randrange(PLAYERS_A_SERVER)
        claim = claims.setdefault((word, clue), len(claims) + 1)
        events.append((claim, random.choice(["taught", "hinted", "blind"]), str(person), str(server)))
    with store.transaction() as connection:
        named = [(number, *ends) for ends, number in claims.items()]
        connection.executemany("INSERT INTO claims VALUES (?, 'en', ?, 'assoc', ?, '')", named)
        connection.executemany("INSERT INTO ledger VALUES (NULL, ?, 'assert', ?, ?, ?, 'aki', 0)", events)
        ledger.replay(store)
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")


class Player:
    """Plays AKI and taboo by turns, for ever. Each call of `move` is one move, after its modal if it has one."""

    def __init__(self, discord, person, deck, random):
        self.discord, self.person, self.deck, self.random = discord, person, deck, random
        self.board, self.game = None, random.choice(["aki", "taboo"])

    async def start(self):
        self.word, self.game = self.random.choice(list(self.deck)), "aki" if self.game == "taboo" else "taboo"
        self.clues = self.random.sample(self.deck[self.word], min(self.random.randint(2, 5), len(self.deck[self.word])))
        self.board = await self.discord.command(self.person, self.game)
        return [self.board]

    async def move(self):
        buttons = self.board.buttons
        if "Give a clue" not in buttons:
            return await self.start()
        if self.clues:
            exchanges = await self.discord.fill(self.person, buttons["Give a clue"], clue=self.clues.pop())
        elif "Reveal my word" in buttons:
            exchanges = await self.discord.fill(self.person, buttons["Reveal my word"], word=self.word)
        else:
            exchanges = [
                await self.discord.send(self.discord.click(self.person, buttons.get("Give up") or buttons["Quit"]))
            ]
        self.board = exchanges[-1] if exchanges[-1].buttons else self.board
        return exchanges


async def load(home, deck, arguments, random):
    async with StandIn() as discord:
        await discord.start(home, *["--low-memory"] * arguments.low_memory)
        people = (1000 * (1 + n % SERVERS) + n // SERVERS for n in range(arguments.games))
        idle, moves = deque(Player(discord, person, deck, random) for person in people), []
        for player in idle:
            await player.start()

        async def move(player):
            moves.append(await player.move())
            idle.append(player)

        process = psutil.Process(discord.process.pid)
        due, started, worked = 0, time.perf_counter(), sum(process.cpu_times()[:2])
        async with asyncio.TaskGroup() as group:
            while (due := due + random.expovariate(arguments.rate)) < arguments.seconds:
                await asyncio.sleep(due - (time.perf_counter() - started))
                group.create_task(move(idle.popleft()))
        worked, memory = sum(process.cpu_times()[:2]) - worked, process.memory_info().rss
    titles = [each.shown.result().get("embeds", [{}])[0].get("title") for move in moves for each in move]
    times = [1e3 * move[-1].answered for move in moves]
    print(f"{len(moves):,} moves in {arguments.seconds} s, with {arguments.games} games open")
    print(f"slowest acknowledgement: {1e3 * max(each.acknowledged for move in moves for each in move):.0f} ms")
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"a move: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"CPU for a move: {1e3 * worked / len(moves):.1f} ms; resident: {memory / 1e6:.0f} MB")
    print(f"faults or turned away: {sum(map(titles.count, ['Something went wrong', 'I am very busy', 'Not so fast']))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"rows": 1_000_000, "games": 500, "rate": 30, "seconds": 60}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--low-memory", action="store_true")
    arguments, random = parser.parse_args(), Random(0)
    with scratch_home() as home:
        view = Motjuste(home).view(Viewer(""))
        deck = cards(view, 6_000, random)
        fill_ledger(view.store, deck, arguments.rows, random)
        print(f"{arguments.rows:,} ledger rows: {view.store.path.stat().st_size / 1e6:.0f} MB", flush=True)
        asyncio.run(load(home, deck, arguments, random))


if __name__ == "__main__":
    main()
