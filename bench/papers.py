"""Reyes-Magaña and others' comparison: each ranker on each set of norms alone, beside the default ranker."""

import argparse
from pathlib import Path

from imports import imported
from scratch import scratch_home

from motjuste import Motjuste
from motjuste.finding.evaluation import rank_of, read_cases, score
from motjuste.sources.catalogue import source_of
from motjuste.text.words import content_words

METHODS = {
    "betweenness": "betweenness, IF",
    "betweenness-ias": "betweenness, IAS",
    "pagerank": "PageRank, frequency",
    "pagerank-ias": "PageRank, strength",
    "bm25": "BM25",
}


def lemmatised(index, case):
    """As the paper prepares a definition. The norms alone know no inflections."""
    lemmas = (index.terms[found[-1]] for word in content_words(case.query) if (found := index.readings(word)))
    return case._replace(query=" ".join(lemmas))


def row(network, method, view, sets, name):
    scores = (score([rank_of(view, case, method) for case in cases]).accuracy for cases in sets.values())
    cells = (" / ".join(f"{accuracy[cut]:.2f}" for cut in (1, 3, 5, 10)) for accuracy in scores)
    print(f"| {network} | {name} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--norms", type=Path, nargs="+", required=True, help="the Florida and Edinburgh files")
    parser.add_argument("--queries", type=Path, nargs="+", required=True, help="files as `motjuste eval find` takes")
    arguments = parser.parse_args()
    sets = {file.stem: read_cases(file) for file in arguments.queries}
    print(f"| network | ranker | {' | '.join(f'{name} ({len(cases)})' for name, cases in sets.items())} |")
    print(f"|---|---|{'---|' * len(sets)}")
    with scratch_home() as home:
        app = Motjuste(home)
        row("built in", "default", app.view(), sets, "default")
        prepared = {name: [lemmatised(app.view().index, case) for case in cases] for name, cases in sets.items()}
        for path in arguments.norms:
            with imported(app, path) as (entry,):
                row(f"built in + {entry.name}", "default", app.view(), sets, "default")
                for method, name in METHODS.items():
                    row(entry.name, method, app.view(sources=[source_of(entry, app.home)]), prepared, name)


if __name__ == "__main__":
    main()
