"""The time of Prox, of a whole suggestion and of a word's usages. `motjuste eval suggest` measures precision."""

import random
import time

import numpy as np

from motjuste import Motjuste
from motjuste.community.suggest import suggest, synonym_graph
from motjuste.community.suggest_methods import prox
from motjuste.community.usages import usages


def main():
    view = Motjuste().view()
    index, graph = view.index, synonym_graph(view.index)
    degrees = np.diff(graph.indptr)
    samples = {
        "200 words at random": random.Random(0).sample(np.flatnonzero(degrees).tolist(), 200),
        "the 50 with most synonyms": np.argsort(-degrees)[:50].tolist(),
    }
    jobs = {
        "Prox": lambda term: prox(graph, np.array([term])),
        "suggest": lambda term: suggest(view, index.terms[term]),
        "usages": lambda term: usages(view, index.terms[term]),
    }
    print("| | words | median ms | slowest ms |\n|---|---|---|---|")
    for name, job in jobs.items():
        job(samples["200 words at random"][0])
        for sample, terms in samples.items():
            times = []
            for term in terms:
                started = time.process_time()
                job(term)
                times.append(1e3 * (time.process_time() - started))
            print(f"| {name} | {sample} | {np.median(times):.1f} | {max(times):.1f} |")


if __name__ == "__main__":
    main()
