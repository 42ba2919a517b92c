"""How long `motjuste learn` takes, in how much memory, and what the corpus then adds to a hover.

    python bench/corpus.py FOLDER [--shares 0.25,0.5,1] [--keep HOME]

Each share of the folder's files is learned in a fresh home. `--keep` leaves the last home in place, for evaluations.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from scratch import scratch_home

from motjuste import Motjuste
from motjuste.senses.context import Context
from motjuste.senses.corpus.evidence import learned
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.corpus.prose import sentences_of
from motjuste.text.words import WORD


def learn(home, folder):
    """Seconds, CPU seconds, and the peak resident megabytes of the process and its children together."""
    started, used, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    command = [sys.executable, "-m", "motjuste", "learn", str(folder)]
    child = psutil.Popen(command, env=os.environ | {"MOTJUSTE_HOME": str(home)}, stdout=subprocess.DEVNULL)
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (child, *child.children(recursive=True))))
        time.sleep(0.1)
    assert not child.returncode
    return f"{time.perf_counter() - started:.0f} s, {sum(os.times()[2:4]) - used:.0f} CPU s, {peak >> 20} MB"


def hover_cost(view, file):
    times = []
    for text in list(sentences_of(file))[:200]:
        for match in WORD.finditer(text):
            if len(senses := view.senses(match[0])) > 1:
                started = time.process_time()
                learned(view, Context(text, *match.span()).sentence(), senses)
                times.append(1000 * (time.process_time() - started))
    return f"median {np.median(times):.2f} ms, 95th percentile {np.percentile(times, 95):.2f} ms"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shares", default="0.25,0.5,1")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    files = sorted(given.folder.rglob("*.txt"))
    Motjuste().find("build the index and fetch the encoder first")
    for share in map(float, given.shares.split(",")):
        with scratch_home() as home, tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) if share < 1 else given.folder
            for number, file in enumerate(files[:: round(1 / share)] if share < 1 else ()):
                shutil.copy(file, folder / f"{number}.txt")
            first, view = learn(home, folder), Motjuste(home).view()
            print(f"{Learner(view).roots()[0].words:,} words: {first}; again, unchanged: {learn(home, folder)}")
            print(f"  added to a hover: {hover_cost(view, files[0])}", flush=True)
            if given.keep and share == 1:
                shutil.copytree(home, given.keep, symlinks=True, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
