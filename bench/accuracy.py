"""Accuracy at 1 / within 10 on each file of queries, whole and with each part of the system taken away."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

from motjuste import Motjuste
from motjuste.finding import channels, search
from motjuste.finding.evaluation import rank_of, read_cases, score
from motjuste.network.records import Source
from motjuste.sources.english import records


def row(name, view, sets, method="default", keep=lambda case: True):
    cells = []
    for cases in sets.values():
        ranks = [rank_of(view, case, method) for case in cases if keep(case)]
        count = f" ({len(ranks)})" if len(ranks) < len(cases) else ""
        cells.append("{1:.2f} / {10:.2f}".format(*map(score(ranks).accuracy.get, range(11))) + count if ranks else "")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="files as `motjuste eval find` takes")
    sets = {file.stem: read_cases(file) for file in parser.parse_args().files}
    app = Motjuste()
    view = app.view()

    def has_no_entry(case):
        return not any(sense.texts.situation for answer in case.answers for sense in view.senses(answer))

    print(f"| | {' | '.join(f'{name} ({len(cases)})' for name, cases in sets.items())} |\n|---|{'---|' * len(sets)}")
    row("motjuste", view, sets)
    row("answers with no lexicon entry", view, sets, keep=has_no_entry)
    row("no encoder (`--low-memory`)", replace(view, encoding=lambda: None), sets)
    with mock.patch.object(search, "activate", lambda index, _: channels.activate(index, [])):
        row("no network", view, sets)
    row("BM25 alone", view, sets, "bm25")
    row("no lexicon", app.view(sources=[Source("wordnet-alone", "1", partial(records, []), 2_000_000, True)]), sets)


if __name__ == "__main__":
    main()
