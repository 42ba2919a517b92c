"""Round trips and memory of a real `motjuste-lsp` process. Linux only, as it reads /proc.

python bench/editor.py
"""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from motjuste.settings import Home

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lsp_client import Editor

KEYSTROKE, MEGABYTE = 0.1, 1 << 20
QUERIES = [
    "small rodent with a bushy tail that buries nuts",
    "shouted at on stage",
    "putting things off until later, starts with p",
    "cinema, city, India",
]
PROSE = (
    "The café by the river bank had closed for the winter, so we walked on until we found a place that still served "
    "hot food. Nobody spoke much. The guide, who had run the same tour for twenty years and had long since given up "
    "pretending to enjoy it, pointed out a flock of geese and then took a call from his daughter about a broken boiler."
)
FILLERS = {
    "markdown": PROSE + " 😀\n\n",
    "python": 'def count_rows(table):  # of one table\n    return len(table["rows"])\n',
}


def timed(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def report(name, times):
    print(f"{name}: median {np.median(times):.1f} ms, 95th percentile {np.percentile(times, 95):.1f} ms")


def typing(editor, language, size, texts):
    """The time from each key to its reply, in the middle of a document of this size."""
    half, times = FILLERS[language] * (size // len(FILLERS[language]) // 2 + 1), []

    def press(key):
        editor.change(editor.range, key)
        for end in editor.range.values():
            end["character"] += 1
        editor.complete()

    for text in texts:
        editor.open(f"{half}# It was a |\n{half}", language).complete()
        for key in text:
            times.append(timed(lambda key=key: press(key)))
            time.sleep(max(0, KEYSTROKE - times[-1] / 1000))
        editor.notify("textDocument/didClose", editor.document)
    return times


def on_each_word(editor, request):
    times = []
    for word in re.finditer(r"\w{3,}", PROSE):
        editor.open(f"{PROSE[: word.start()]}|{PROSE[word.start() :]}")
        times.append(timed(request))
    return times


def usage(editor, field):
    """Megabytes of memory and seconds of CPU, of the server and its worker together."""
    folders = [Path(f"/proc/{process}") for process in (editor.process.pid, *editor.workers())]
    kilobytes = sum(int(re.search(rf"{field}:\s*(\d+)", (folder / "status").read_text())[1]) for folder in folders)
    ticks = sum(int(count) for folder in folders for count in (folder / "stat").read_text().split()[13:15])
    return kilobytes * 1024 / 1e6, ticks / os.sysconf("SC_CLK_TCK")


def measure(home):
    start = time.perf_counter()
    with Editor(home) as editor:
        print(f"Process start to the reply to initialize: {time.perf_counter() - start:.2f} s")
        editor.run("motjuste.teach", "otter :loc river")  # waits for the index
        print(f"Started and not yet used: {usage(editor, 'VmRSS')[0]:.0f} MB")
        print(f"First query, loading the encoder: {timed(editor.loaded) / 1000:.2f} s")
        queries = [f"??{query}" for query in QUERIES]
        for language, size in (("markdown", 0), ("markdown", MEGABYTE), ("python", MEGABYTE)):
            name = f"{'1 MB' if size else 'short'} {language}"
            report(f"Completion, {name}", typing(editor, language, size, queries))
            report(f"Outside a query, {name}", typing(editor, language, size, [PROSE[:40]]))
        report("Hover", on_each_word(editor, editor.hover))
        report("Code actions", on_each_word(editor, editor.actions))
        print(f"In use, at the peak: {usage(editor, 'VmHWM')[0]:.0f} MB")
        editor.notify("workspace/didChangeConfiguration", {"settings": {"idleMinutes": 0.02}})
        editor.hover()
        time.sleep(5)
        _, before = usage(editor, "VmRSS")
        time.sleep(5)
        megabytes, after = usage(editor, "VmRSS")
        print(f"Idle: {megabytes:.0f} MB, and {after - before:.2f} s of CPU in 5 s")


def main():
    with tempfile.TemporaryDirectory() as home:
        (cache := Home.locate().cache).mkdir(parents=True, exist_ok=True)
        Path(home, "cache").symlink_to(cache)
        measure(home)


if __name__ == "__main__":
    main()
