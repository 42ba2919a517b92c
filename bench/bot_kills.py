"""Kills the real bot process at random during play, then looks for moves that were lost or counted twice."""

import argparse
import asyncio
import json
from collections import Counter
from itertools import count
from random import Random

from bot_load import StandIn
from scratch import scratch_home

from motjuste import Motjuste
from motjuste.community import ledger

PLAYERS, CLUES = 8, 2


class Player:
    """Plays AKI with clues that never repeat. A move that got no answer is sent again, as it was or as a new click."""

    def __init__(self, discord, people, random):
        self.discord, self.people, self.random = discord, people, random
        self.acknowledged, self.finished, self.unanswered = [], [], 0
        self._moves = self._script()
        self._event = next(self._moves)

    def _script(self):
        discord = self.discord
        for person in self.people:  # a new one for each game, to stay under the rate limit
            notice = yield discord.slash(person, "aki")
            yield discord.click(person, notice.buttons["Got it"])
            board = yield discord.slash(person, "aki")  # the first game came in a second message, which a kill may lose
            for number in range(CLUES):
                clue = f"clue{person}x{number}"
                board = yield discord.submit(person, board.buttons["Give a clue"].replace("ask", "move"), clue=clue)
                self.acknowledged.append(clue)
            yield discord.submit(person, board.buttons["Reveal my word"].replace("ask", "move"), word="zorple")
            self.finished.append(str(person))

    async def play(self):
        try:
            while True:
                self._event = self._moves.send(await self.discord.send(self._event))
        except (asyncio.CancelledError, ConnectionError):
            self.unanswered += 1
            if self.random.random() < 0.5:
                fresh = self.discord.click(0, "")
                self._event = self._event | {"id": fresh["id"], "token": fresh["token"]}


async def play_and_kill(home, kills, random):
    async with StandIn() as discord:
        people = count(1000)
        players = [Player(discord, people, random) for _ in range(PLAYERS)]
        for _ in range(kills):
            await discord.start(home, "--low-memory")
            tasks = [asyncio.create_task(player.play()) for player in players]
            enough = len(discord.requests) + random.randint(1, 60)  # so that a slow machine plays as much
            while len(discord.requests) < enough and not any(task.done() for task in tasks):
                await asyncio.sleep(0.005)
            await asyncio.sleep(random.uniform(0, 0.02))
            await discord.kill()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks)
    return players


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with scratch_home() as home:
        players, store = asyncio.run(play_and_kill(home, kills, Random(0))), Motjuste(home).store
        games = [json.loads(state) for (state,) in store.rows("SELECT state FROM games WHERE name = 'aki'")]
        clues = Counter(clue for game in games for clue in game["clues"])
        results = Counter(person for (person,) in store.rows("SELECT person FROM results"))
        links = Counter(person for (person,) in store.rows("SELECT person FROM ledger"))
        given, finished = (
            [each for player in players for each in getattr(player, name)] for name in ("acknowledged", "finished")
        )
        weights = store.rows("SELECT * FROM weights")
        ledger.replay(store)
        cut_off = sum(player.unanswered for player in players)
        print(f"{kills} kills; {len(given) + len(finished):,} moves answered; {cut_off} cut off")
        print("lost:", sum(not clues[clue] for clue in given) + sum(not results[person] for person in finished))
        print("counted twice:", sum(times > 1 for times in (*clues.values(), *results.values())))
        print("games whose links and result disagree:", sum(links[p] != CLUES * results[p] for p in links | results))
        print("weights equal a replay:", weights == store.rows("SELECT * FROM weights"))
        print("integrity:", store.rows("PRAGMA integrity_check")[0][0])


if __name__ == "__main__":
    main()
