"""Times every feature through every interface that offers it, on usual inputs and on ones ten times the size.

The inputs are drawn at random from WordNet's definitions and examples, so nothing was tuned to them. Each cell is the
median in milliseconds, usual / ten times. A command's time is that of its whole process. Set OPENBLAS_NUM_THREADS=1.
"""

import asyncio
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

import baseline
import psutil
from finding import MOTJUSTE, converse
from scratch import scratch_home

from motjuste import Motjuste
from motjuste.finding.evaluation import Case
from motjuste.sources import wordnet

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from discord_stand_in import StandIn
from lsp_client import Editor

SIZES, WARM, COLD = (1, 10), 16, 2
INTERFACES = ("API", "command", "editor", "bot")


class Inputs:
    def __init__(self):
        self._random = Random(8)
        senses = list(wordnet.senses().values())
        self._glosses = [sense.gloss for sense in senses if re.fullmatch("[a-z ,]{30,70}", sense.gloss)]
        self._uses = [
            (sense.word, example)
            for sense in senses
            for example in sense.examples
            if sense.tagged and sense.word.isalpha() and f" {sense.word} " in example
        ]

    def draw(self, size):
        """A query, a word, a text that holds the word, and where."""
        (word, sentence), *others = self._random.sample(self._uses, size)
        text = ", and ".join([sentence, *(other for _, other in others)])
        return ", ".join(self._random.sample(self._glosses, size)), word, text, text.index(f" {word} ") + 1

    def write(self, file, lines):
        rows = (self._random.sample(self._uses, 3) for _ in range(lines))
        if file.suffix == ".csv":
            file.write_text("word,type,other\n" + "".join(f"{a[0]},assoc,{b[0]}\n" for a, b, _ in rows), "utf-8")
        else:
            file.write_text("".join(f"{a[1]}, and {b[1]}, but {c[1]}.\n" for a, b, c in rows), "utf-8")
        return file


class Table:
    def __init__(self):
        self.times, self.megabytes = defaultdict(list), defaultdict(float)

    def time(self, feature, interface, size, action, *arguments):
        started = time.perf_counter()
        action(*arguments)
        self.times[feature, interface, size].append(1e3 * (time.perf_counter() - started))

    def weigh(self, interface, pid):
        with suppress(psutil.Error):
            processes = [process := psutil.Process(pid), *process.children(True)]
            self.megabytes[interface] = max(
                self.megabytes[interface], sum(p.memory_info().rss for p in processes) / 1e6
            )

    def median(self, *cell):
        return statistics.median(self.times[cell])

    def print(self, theirs):
        print(f"| Milliseconds, usual / ten times | {' | '.join(INTERFACES)} |\n|---|{'---|' * len(INTERFACES)}")
        for feature in dict.fromkeys(feature for feature, _, _ in self.times):
            cells = (
                " / ".join(f"{self.median(feature, way, s):,.0f}" for s in SIZES if (feature, way, s) in self.times)
                for way in INTERFACES
            )
            print(f"| {feature} | {' | '.join(cells)} |")
        warm, cold = theirs["warm query, median ms"], 1e3 * theirs["start to first answer, s"]
        ratios = (f"{(cold if way == 'command' else warm) / self.median('find', way, 1):.1f}×" for way in INTERFACES)
        print(f"| find: faster than the baseline | {' | '.join(ratios)} |")
        print(f"| Peak memory, MB | {' | '.join(f'{self.megabytes[way]:.0f}' for way in INTERFACES)} |")


def rounds(inputs, count):
    return ((size, *inputs.draw(size)) for size in SIZES for _ in range(count))


def time_api(table, home, inputs):
    app, before = Motjuste(home), psutil.Process().memory_info().rss / 1e6
    app.find("warming up")
    for size, query, word, text, start in rounds(inputs, WARM):
        table.time("find", "API", size, app.find, query)
        table.time("sense", "API", size, app.sense, text, start, start + len(word))
        table.time("synonyms", "API", size, app.synonyms, text, start, start + len(word))
        table.time("show", "API", 1, app.links, word)
        table.time("teach", "API", 1, app.teach, word, "assoc", "zorbing")
    table.weigh("API", psutil.Process().pid)
    table.megabytes["API"] -= before  # this script holds WordNet too


def time_command(table, home, inputs):
    def run(*arguments, keys=""):
        command, environment = [*MOTJUSTE, *map(str, arguments)], {**os.environ, "MOTJUSTE_HOME": home}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=environment, cwd=home, stdin=subprocess.PIPE, text=True, **quiet) as process:
            with process.stdin:
                process.stdin.write(keys)
            while process.poll() is None:
                table.weigh("command", process.pid)
                time.sleep(0.02)
        assert process.returncode == 0, arguments

    for size, query, word, text, _ in rounds(inputs, COLD):
        table.time("find", "command", size, run, "find", query)
        for name in ("sense", "synonyms"):
            table.time(name, "command", size, run, name, word, text)
    for _, word, _, _ in (inputs.draw(1) for _ in range(COLD)):
        for name, *rest in (["show"], ["teach", ":assoc", "zorbing"], ["suggest"], ["map"]):
            table.time(name, "command", 1, run, name, word, *rest)
        table.time("a guess in AKI", "command", 1, lambda word=word: run("play", "aki", keys=f"{word}\n"))
    for size in SIZES:
        links, prose = inputs.write(home / "links.csv", 2_000 * size), inputs.write(home / "prose.txt", 1_000 * size)
        table.time("import 2,000 links", "command", size, run, "import", links)
        table.time("learn 20,000 words", "command", size, run, "learn", prose)


def time_editor(table, home, inputs):
    with Editor(home) as editor:
        editor.loaded()
        for size, query, word, text, start in rounds(inputs, WARM):
            table.time("find", "editor", size, editor.open(f"It was ??{query}|").complete)
            editor.open(f"{text[:start]}|{text[start:]}")
            table.time("sense", "editor", size, editor.hover)
            table.time("synonyms", "editor", size, editor.open(f"{text[:start]}|{text[start:]}.").actions)
            table.time("teach", "editor", 1, editor.run, "motjuste.teach", f"{word} :assoc sphering")
            table.weigh("editor", editor.process.pid)


async def time_bot(table, home, inputs):
    people = itertools.count(1_000)  # a new one each time, for the rate limit
    async with StandIn() as discord:
        await discord.start(home)
        await discord.command(next(people), "word", clues="warming up")
        for size, query, word, text, _ in rounds(inputs, WARM // 2):
            person = next(people)
            game = await discord.command(person, "aki")
            replies = {
                ("find", size): await discord.command(next(people), "word", clues=query),
                ("sense", size): await discord.command(next(people), "define", word=word, sentence=text),
                ("synonyms", size): await discord.command(next(people), "synonyms", word=word, sentence=text),
                ("show", 1): await discord.command(next(people), "define", word=word),
                ("map", 1): await discord.command(next(people), "map", word=word),
                ("a guess in AKI", 1): (await discord.fill(person, next(iter(game.buttons.values())), clue=word))[1],
            }
            for (feature, scale), reply in replies.items():
                table.times[feature, "bot", scale].append(1e3 * reply.answered)
            table.weigh("bot", discord.process.pid)


def main():
    table, inputs = Table(), Inputs()
    with tempfile.TemporaryDirectory() as folder:
        baseline.prepare(Path(folder))
        theirs = converse([sys.executable, baseline.__file__, folder], [Case([], inputs.draw(1)[0]) for _ in range(40)])
    with scratch_home() as home:
        time_api(table, home, inputs)
        time_editor(table, home, inputs)
        asyncio.run(time_bot(table, home, inputs))
        time_command(table, home, inputs)
    table.print(theirs)


if __name__ == "__main__":
    main()
