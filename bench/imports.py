"""The time and memory of a large import, and what each English source does to speed and accuracy."""

import argparse
import gzip
import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch import scratch_home

from motjuste import Motjuste
from motjuste.finding.evaluation import rank_of, read_cases, score
from motjuste.sources.embedding import embed
from motjuste.sources.importing import Choices, import_files
from motjuste.sources.registry import Registry


@contextmanager
def imported(app, *paths):
    registry = Registry(app.home, app.store)
    entries = [outcome.entry for outcome in import_files(registry, paths, Choices())[0]]
    try:
        yield entries
    finally:
        app.release()
        registry.remove(*(entry.name for entry in entries))


def cost_of_import(file):
    """Seconds on the clock and of CPU, and the peak megabytes of its largest process."""
    with TemporaryDirectory() as home:
        started = time.perf_counter()
        command = [sys.executable, "-m", "motjuste", "import", file]
        child = subprocess.Popen(command, env=os.environ | {"MOTJUSTE_HOME": home}, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def scale(dump):
    print("| relations | seconds | CPU seconds | peak MB |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for every in (4, 2, 1):
            part, relations = Path(folder) / "part.txt", 0
            with gzip.open(dump) as whole, part.open("wb") as thinned:
                for number, line in enumerate(whole):
                    if not line.startswith(b"rid=") or number % every == 0:
                        relations += line.startswith(b"rid=")
                        thinned.write(line)
            seconds, cpu, megabytes = cost_of_import(dump if every == 1 else part)
            print(f"| {relations:,} | {seconds:.0f} | {cpu:.0f} | {megabytes} |", flush=True)


def milliseconds(app, queries, language="en"):
    app = Motjuste(app.home.data, language=language)
    app.find(queries[0])
    times = []
    for query in queries:
        started = time.perf_counter()
        app.find(query)
        times.append(1e3 * (time.perf_counter() - started))
    return statistics.median(times)


def effects(sources, sets, french, most_embedded):
    queries = [case.query for cases in sets.values() for case in cases[:20]]

    def row(name, app):
        scores = (score([rank_of(app.view(), case) for case in cases]).accuracy for cases in sets.values())
        cells = " | ".join(f"{accuracy[1]:.3f} / {accuracy[10]:.3f}" for accuracy in scores)
        print(f"| {name} | {cells} | {milliseconds(app, queries):.1f} |", flush=True)

    print(f"| imported | {' | '.join(sets)} | median ms |\n|---|---|{'---|' * len(sets)}")
    with scratch_home() as home:
        row("nothing", app := Motjuste(home))
        for path in sources:
            with imported(app, path) as entries:
                if is_embedded := sum(entry.senses for entry in entries if entry.language == "en") <= most_embedded:
                    embed(app.view(), app.encoder(), [entry.name for entry in entries])
                row(path.name + ", not embedded" * (not is_embedded), app)
                if french and {entry.language for entry in entries} == {"fr"}:
                    view = Motjuste(app.home.data, language="fr").view()
                    accuracy = score([rank_of(view, case) for case in french]).accuracy
                    speed = milliseconds(app, [case.query for case in french], "fr")
                    print(f"| (in French: {accuracy[1]:.2f} / {accuracy[10]:.2f}, {speed:.1f} ms) |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dump", type=Path, help="a gzipped JeuxDeMots dump, to time at three sizes")
    parser.add_argument("--sources", type=Path, nargs="*", default=[], help="files to import, each on its own")
    parser.add_argument("--queries", type=Path, nargs="*", default=[], help="files as `motjuste eval find` takes")
    parser.add_argument("--most-embedded", type=int, default=10_000, help="a source with more senses is not embedded")
    arguments = parser.parse_args()
    if arguments.dump:
        scale(arguments.dump)
    if arguments.queries:
        sets = {file.stem: read_cases(file) for file in arguments.queries}
        effects(arguments.sources, sets, read_cases(Path(__file__).with_name("french.tsv")), arguments.most_embedded)


if __name__ == "__main__":
    main()
