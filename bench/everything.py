"""Times every feature through every interface that offers it, on usual inputs and on ones ten times the size.

Each cell is the median in milliseconds. A command's time is that of its whole process.
"""

import asyncio
import itertools
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import baseline
import psutil
from finding import MOTJUSTE, converse
from inputs import Inputs
from scratch import scratch_home

from motjuste import Motjuste
from motjuste.community import consent
from motjuste.finding.evaluation import Case

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from discord_stand_in import StandIn
from lsp_client import Editor

SIZES, WARM, COLD = (1, 10), 16, 2
INTERFACES = ("API", "command", "editor", "bot")
PAPERS = ("aki", "betweenness", "pagerank", "bm25")
GAMES = ("taboo", "party", "associations", "sorting", "senses", "review")


class Table:
    def __init__(self):
        self.times, self.megabytes = defaultdict(list), defaultdict(float)

    def time(self, feature, interface, size, action, *arguments, **options):
        started = time.perf_counter()
        outcome = action(*arguments, **options)
        self.times[feature, interface, size].append(1e3 * (time.perf_counter() - started))
        return outcome

    def weigh(self, name, pid):
        with suppress(psutil.Error):
            processes = [process := psutil.Process(pid), *process.children(True)]
            self.megabytes[name] = max(self.megabytes[name], sum(p.memory_info().rss for p in processes) / 1e6)

    def median(self, *cell):
        return statistics.median(self.times[cell])

    def print(self, theirs):
        def row(*cells):
            print(f"| {' | '.join(cells)} |")

        row("Milliseconds, usual / ten times", *INTERFACES, "command's peak MB")
        print("|---" * (len(INTERFACES) + 2) + "|")
        for feature in dict.fromkeys(feature for feature, _, _ in self.times):
            cells = (
                " / ".join(f"{self.median(feature, way, s):,.0f}" for s in SIZES if (feature, way, s) in self.times)
                for way in INTERFACES
            )
            row(feature, *cells, f"{self.megabytes[feature]:.0f}" if feature in self.megabytes else "")
        warm, cold = theirs["warm query, median ms"], 1e3 * theirs["start to first answer, s"]
        paces = [cold if way == "command" else warm for way in INTERFACES]
        row("find, by the baseline", *(f"{pace:,.0f}" for pace in paces), f"{theirs['resident memory, MB']:,.0f}")
        ratios = (f"{pace / self.median('find', way, 1):.1f}×" for way, pace in zip(INTERFACES, paces, strict=True))
        row("find, faster than the baseline", *ratios, "")
        row("Peak MB", *(f"{self.megabytes[way]:.0f}" for way in INTERFACES), "")


def rounds(inputs, count):
    return ((size, inputs.draw(size)) for size in SIZES for _ in range(count))


def time_api(table, home, drawn):
    """Runs in a process of its own, whose memory is then the API's."""
    app = Motjuste(home)
    app.find("warming up")
    for size, (query, text, start, word, hub) in drawn:
        first, *_ = table.time("find", "API", size, app.find, query)
        table.time("why", "API", size, app.why, query, first)
        table.time("sense", "API", size, app.sense, text, start, start + len(word))
        table.time("synonyms", "API", size, app.synonyms, text, start, start + len(word))
        table.time("show", "API", size, app.links, hub, incoming=True)
        table.time("teach", "API", size, app.teach, hub, "assoc", "zorbing")
        table.time("forget", "API", size, app.forget, hub)
        table.weigh("API", os.getpid())
    for method in PAPERS:
        for size, inputs in drawn[:: WARM // 4]:
            table.time(f"find by {method}", "API", size, app.find, inputs.query, method=method)
    return table


def time_command(table, home, inputs):
    def run(feature, size, *arguments, keys=""):
        command, environment = [*MOTJUSTE, *map(str, arguments)], {**os.environ, "MOTJUSTE_HOME": str(home)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        started = time.perf_counter()
        with subprocess.Popen(command, env=environment, cwd=home, text=True, **pipes) as process:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    complaint = process.communicate(keys, timeout=0.04)[1]
                keys = None
                table.weigh(feature, process.pid)
        table.times[feature, "command", size].append(1e3 * (time.perf_counter() - started))
        table.megabytes["command"] = max(table.megabytes["command"], table.megabytes[feature])
        assert process.returncode == 0, (arguments, complaint)

    for size, (query, text, _, word, hub) in rounds(inputs, COLD):
        run("find", size, "find", query)
        run("why", size, "find", query, "--why")
        run("a guess in AKI", size, "play", "aki", keys=f"{hub}\n")
        for name in ("sense", "synonyms"):
            run(name, size, name, word, text)
        for name, *rest in (["show"], ["teach", ":assoc", "zorbing"], ["forget"], ["suggest"], ["map"], ["stats"]):
            run(name, size, name, hub, *rest)
    for game in GAMES:
        run(f"start {game}", 1, "play", game)
    run("doctor", 1, "doctor")
    for size in SIZES:
        query, *_, hub = inputs.draw(size)
        for method in PAPERS:
            run(f"find by {method}", size, "find", query, "--method", method)
        run("export a neighbourhood", size, "export", home / f"near{size}.graphml", "--word", hub)
        run("import 2,000 links", size, "import", inputs.table(home / "links.csv", 2_000 * size))
        run("check a pack of 1,000", size, "check", pack := inputs.pack(home / f"pack{size}.txt", 1_000 * size))
        run("add a pack of 1,000", size, "pack", "add", pack)
        run("learn 20,000 words", size, "learn", inputs.prose(home / "prose.txt", 20_000 * size))
        for name, *words in (["signature", "line"], ["examples", "line"], ["pair", "run", "line"]):
            run(name, size, name, *words)
        run("export a pack", 1, "pack", "export", "--mine", home / f"mine{size}.txt")
        with tempfile.TemporaryDirectory() as elsewhere:
            run("backup", size, "backup", Path(elsewhere, "backup"))
        run("remove a source", size, "sources", "remove", "links")


def time_editor(table, home, inputs):
    with Editor(home) as editor:
        editor.loaded()
        for size, (query, text, start, _, hub) in rounds(inputs, WARM):
            first, *_ = table.time("find", "editor", size, editor.open(f"It was ??{query}|").complete)["items"]
            table.time("why", "editor", size, editor.request, "completionItem/resolve", first)
            table.time("sense", "editor", size, editor.open(f"{text[:start]}|{text[start:]}").hover)
            table.time("synonyms", "editor", size, editor.open(f"{text[:start]}|{text[start:]}.").actions)
            table.time("teach", "editor", size, editor.run, "motjuste.teach", f"{hub} :assoc sphering")
            table.weigh("editor", editor.process.pid)


async def time_bot(table, home, inputs):
    people = itertools.count(1_000)  # a new one each time, for the rate limit

    async def ask(feature, size, name, person=None, **options):
        reply = await discord.command(person or agreed(), name, **options)
        table.times[feature, "bot", size].append(1e3 * reply.answered)
        return reply

    def agreed():
        consent.accept_notice(store, str(person := next(people)))
        return person

    store = Motjuste(home).store
    async with StandIn() as discord:
        await discord.start(home)
        await discord.command(next(people), "word", clues="warming up")
        for size, (query, text, _, word, hub) in rounds(inputs, WARM // 2):
            await ask("find", size, "word", clues=query)
            await ask("sense", size, "define", word=word, sentence=text)
            await ask("synonyms", size, "synonyms", word=word, sentence=text)
            await ask("show", size, "define", word=hub)
            await ask("map", size, "map", word=hub)
            await ask("teach", size, "teach", person := agreed(), word=hub, relation="assoc", other="zorb")
            await ask("forget", size, "forget", person, word=hub)
            for game in GAMES:
                await ask(f"start {game}", 1, game)
            game = await discord.command(person := agreed(), "aki")
            _, guess = await discord.fill(person, next(iter(game.buttons.values())), clue=hub)
            table.times["a guess in AKI", "bot", size].append(1e3 * guess.answered)
            table.weigh("bot", discord.process.pid)


def main():
    with scratch_home() as home:
        inputs = Inputs(Motjuste(home).view().index)
        with tempfile.TemporaryDirectory() as folder:
            baseline.prepare(Path(folder))
            cases = [Case([], inputs.draw(1).query) for _ in range(40)]
            theirs = converse([sys.executable, baseline.__file__, folder], cases)
        with multiprocessing.get_context("spawn").Pool(1) as apart:
            table = apart.apply(time_api, (Table(), home, list(rounds(inputs, WARM))))
        time_editor(table, home, inputs)
        asyncio.run(time_bot(table, home, inputs))
        time_command(table, home, inputs)
    table.print(theirs)


if __name__ == "__main__":
    main()
