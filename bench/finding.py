"""Finding a word, beside the sentence-transformers baseline: start, warm queries, memory and the first run."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import baseline
import psutil

from motjuste.finding.evaluation import read_cases

MOTJUSTE = [sys.executable, "-m", "motjuste"]
FIRST_QUERY = "small rodent with a bushy tail that buries nuts"


def converse(command, cases):
    """Asks one process each query in turn, as an editor would."""
    started = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:

        def ask(query):
            asked = time.perf_counter()
            print(query, file=process.stdin, flush=True)
            words = [result["word"].lower() for result in json.loads(process.stdout.readline()).get("results", [])]
            return time.perf_counter() - asked, words, psutil.Process(process.pid).memory_info().rss

        ask(FIRST_QUERY)
        start = time.perf_counter() - started
        times, answers, sizes = zip(*(ask(case.query) for case in cases), strict=True)
    ranks = [[word in case.answers for word in words] for case, words in zip(cases, answers, strict=True)]
    return {
        "start to first answer, s": start,
        "warm query, median ms": 1e3 * statistics.median(times),
        "warm query, 95th percentile ms": 1e3 * statistics.quantiles(times, n=20)[-1],
        "resident memory, MB": max(sizes) / 1e6,
        "accuracy at 1": statistics.mean(any(rank[:1]) for rank in ranks),
        "accuracy within 10": statistics.mean(map(any, ranks)),
    }


def seconds(*arguments, **environment):
    started = time.perf_counter()
    subprocess.run([*MOTJUSTE, *arguments], env=os.environ | environment, capture_output=True, check=True)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path, nargs="+", help="files as `motjuste eval find` takes")
    cases = [case for file in parser.parse_args().queries for case in read_cases(file)]
    seconds("find", FIRST_QUERY)
    batch = [*MOTJUSTE, "find", "--batch", "-", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        first_run = seconds("find", FIRST_QUERY, MOTJUSTE_HOME=folder)
        baseline.prepare(Path(folder))
        theirs = converse([sys.executable, baseline.__file__, folder], cases)
    ours, light = converse(batch, cases), converse([*batch, "--low-memory"], cases)
    print(
        f"| {len(cases)} queries | motjuste | `--low-memory` | baseline | baseline / motjuste |\n|---|---|---|---|---|"
    )
    for name, figure in ours.items():
        print(f"| {name} | {figure:.3g} | {light[name]:.3g} | {theirs[name]:.4g} | {theirs[name] / figure:.1f} |")
    print(f"\nFirst run, after downloads: {first_run:.0f} s")
    print(f"--help: {statistics.median(seconds('--help') for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()
