"""The papers' own experiments, for `motjuste eval sense --study`."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import click

from motjuste.cli.options import print_json
from motjuste.cli.terminal import print_table
from motjuste.engine import Engine
from motjuste.senses.chooser import choose
from motjuste.senses.corpus import hidden_tags
from motjuste.senses.corpus import lexical_sample as senseval
from motjuste.senses.corpus.learning import Learner
from motjuste.senses.corpus.lessons import lessons_file
from motjuste.senses.corpus.opening import own_corpus
from motjuste.senses.evaluation import first_sense, read_sets

Rows = list[dict[str, object]]
PARTS, WORDS, PAIRS = ("noun", "verb", "adj"), 500, 2_000
# F1, fine and coarse, in table 6 of Cuadros, Padró and Rigau, from the British National Corpus.
PAPER = {
    ("lsi", "occurrences"): {"A": "39.1 / 51.0", "B": "35.3 / 46.7", "C": "33.2 / 46.7"},
    ("lsi", "weights"): {"A": "39.1 / 50.7", "B": "35.4 / 46.0", "C": "35.4 / 46.0"},
    ("mi", "occurrences"): {"A": "27.8 / 41.3", "B": "20.0 / 29.5", "C": "21.5 / 36.3"},
    ("mi", "weights"): {"A": "28.0 / 40.6", "B": "18.7 / 27.3", "C": "24.9 / 36.5"},
}


def lexical_sample(app: Engine, paths: Sequence[Path], most: int | None, as_json: bool) -> None:
    if len(paths) != 1:
        raise click.UsageError("Give the one folder that holds the lexical sample.")
    view, sample = app.view(), senseval.Sample.read(paths[0])
    sample = sample.drawn(most) if most else sample
    mapped = sample.mapped(view)

    def scores(answers: senseval.Answers) -> dict[str, object]:
        fine = sample.score(answers)
        among = {pos: [item.context.pos == pos for item in sample.items] for pos in PARTS} | {"mapped": mapped}
        figures = {"P": 100 * fine.right / max(1, fine.answered), "R": 100 * fine.right / fine.items, "fine": fine.f1}
        figures["coarse"] = sample.score(answers, is_coarse=True).f1
        return {**figures, **{name: sample.score(answers, among=each).f1 for name, each in among.items()}}

    choosers = {"first sense": first_sense, "motjuste": choose}
    named = {name: senseval.chooser_answers(view, sample, each, app.progress) for name, each in choosers.items()}
    tables: dict[str, Rows] = {
        "items": [{"items": len(mapped), "with a key in WordNet 3.0": sum(mapped)}],
        "choosers": [{"chooser": name, **scores(answers)} for name, answers in named.items()],
    }
    if lessons_file(view):
        systems = senseval.signature_answers(view, sample, app.progress)
        tables["corpus"] = _corpus(app)
        tables["signatures"] = [
            {**each._asdict(), **scores(answers), "paper": PAPER.get(each[:2], {}).get(each.strategy, "")}
            for each, answers in systems.items()
        ]
        named |= {each.method: answers for each, answers in systems.items() if each[1:] == ("occurrences", "A", 200)}
    else:
        app.progress.note("Topic signatures need a corpus. Give it one with `motjuste learn PATH`.")
    tables["agreement"] = []
    for one, other in combinations(list(named)[1:], 2):
        row: dict[str, object] = {"between": one, "and": other}
        for pos in ("all", *PARTS):
            own = [key * (pos in ("all", item.context.pos)) for key, item in zip(named[one], sample.items, strict=True)]
            share, kappa = senseval.agreement(own, named[other])
            row |= {f"{pos} %": 100 * share, f"{pos} kappa": f"{kappa:.2f}"}
        tables["agreement"].append(row)
    _show(tables, as_json)


def with_hidden_tags(app: Engine, paths: Sequence[Path], most: int | None, as_json: bool) -> None:
    view, items = app.view(), [item for each in read_sets(paths).values() for item in each]
    tally, tables = hidden_tags.examples(view, items, most or WORDS, app.progress), {}
    if lessons_file(view):
        with own_corpus(view) as (texts, _):
            tally |= hidden_tags.word_pairs(view, items, texts, most or PAIRS, app.progress)
        tables["corpus"] = _corpus(app)
    else:
        app.progress.note("Counting word pairs needs a corpus. Give it one with `motjuste learn PATH`.")
    tables["accuracy"] = [
        {"method": name, "found": counts["found"], "judged": counts["judged"]}
        | {"right %": 100 * counts["right"] / counts["judged"] if counts["judged"] else ""}
        | {"first sense %": 100 * counts["first"] / counts["judged"] if counts["judged"] else ""}
        for name, counts in tally.items()
    ]
    _show(tables, as_json)


def _corpus(app: Engine) -> Rows:
    return [{"corpus": click.format_filename(root.path), "words": root.words} for root in Learner(app.view()).roots()]


def _show(tables: dict[str, Rows], as_json: bool) -> None:
    if as_json:
        return print_json(tables)
    for rows in filter(None, tables.values()):
        cells = ([f"{cell:.1f}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows)
        print_table(cells, list(rows[0]))
        click.echo()
    return None
