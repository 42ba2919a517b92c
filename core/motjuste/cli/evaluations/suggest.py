import random
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json
from motjuste.cli.terminal import TerminalProgress, print_table
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Progress

PARTS, CUTS, HIDDEN = ("noun", "adj", "verb"), (100, 1_000, 10_000), 0.2
Synonyms = dict[str, list[tuple[str, str, str]]]
Translations = dict[str, list[tuple[str, object]]]


@click.command("suggest")
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Plot precision against links added.")
@json_option
def command(paths: tuple[Path, ...], plot: Path | None, as_json: bool) -> None:
    """Synonymy graphs' figures, and the precision of suggested links.

    Wiktionary's files (wiktextract, translation tables) are scored against WordNet. WordNet, and any other file that
    has synonyms, are scored by hiding a fifth of their links.
    """
    from motjuste.community import suggest_evaluation as measures
    from motjuste.pictures import canvas, plots

    kind, rng = canvas.kind_of(plot) if plot else "", random.Random(0)
    with TerminalProgress() as progress:
        synonyms, translations = _read(paths, progress)
    wordnet = measures.graphs_of(measures.wordnet_synonyms())
    graphs = {f"WordNet {pos}": wordnet[pos] for pos in PARTS}
    overlaps, curves = {}, {}
    for pos, graph in measures.graphs_of(synonyms.pop("Wiktionary", ())).items():
        if pos in PARTS and graph.edges:
            graphs[f"Wiktionary {pos}"] = graph
            overlaps[pos] = measures.overlap(graph, wordnet[pos])
            curves[f"Wiktionary {pos} against WordNet"] = measures.precision_curves(
                graph, wordnet[pos], translations[pos]
            )
    graphs |= {name: measures.graphs_of(pairs)[""] for name, pairs in synonyms.items()}
    for name, graph in graphs.items():
        if not name.startswith("Wiktionary"):
            translated = translations[name.removeprefix("WordNet ")]
            curves[f"{name}, links hidden"] = measures.precision_curves(
                measures.hiding(graph, HIDDEN, rng), graph, translated
            )
    tables = {
        "graphs": [{"graph": name} | measures.small_world(graph, rng)._asdict() for name, graph in graphs.items()],
        "overlap": [
            {
                "Wiktionary against WordNet": f"{pos} {what}",
                **each._asdict(),
                "precision": each.precision,
                "recall": each.recall,
            }
            for pos, both in overlaps.items()
            for what, each in zip(("words", "links"), both, strict=True)
        ],
        "precision": [
            {"graph": name, "method": method}
            | {f"at {n}": float(curve[n - 1]) if n <= len(curve) else None for n in CUTS}
            for name, each in curves.items()
            for method, curve in each.items()
        ],
    }
    if plot:
        plot.write_bytes(plots.draw_precision(curves, kind))
    if as_json:
        return print_json(tables)
    for rows in filter(None, tables.values()):
        print_table(([_shown(cell) for cell in row.values()] for row in rows), [n.replace("_", " ") for n in rows[0]])
        click.echo()
    return None


def _read(paths: tuple[Path, ...], progress: "Progress") -> tuple[Synonyms, Translations]:
    from motjuste.network.records import Link
    from motjuste.sources.formats import wiktionary
    from motjuste.sources.formats.reading import Reading, Skipped
    from motjuste.sources.importing import Choices, grouped
    from motjuste.sources.stored import Translation
    from motjuste.text.words import term_key

    synonyms: Synonyms = defaultdict(list)
    translations: Translations = defaultdict(list)
    extractors = {wiktionary.WIKTEXTRACT: wiktionary.entry_synonyms, wiktionary.TRANSLATIONS: wiktionary.table_synonyms}
    with TemporaryDirectory() as scratch:
        for kind, language, files in grouped(paths, Path(scratch), Choices(), Skipped()):
            reading = Reading(files, language, progress)
            if kind not in extractors:
                links = (link for link in kind.read(reading) if isinstance(link, Link) and link.relation == "syn")
                synonyms[kind.name] += (("", link.start, link.end) for link in links if link.weight > 0)
                if not synonyms[kind.name]:
                    raise MotjusteError(f"{files[0].name} has no synonyms.")
            elif language == "en":
                synonyms["Wiktionary"] += extractors[kind](reading)
                for word, pos, *other in (each for each in kind.read(reading) if isinstance(each, Translation)):
                    translations[pos].append((term_key(word), hash(tuple(other))))
    return synonyms, translations


def _shown(cell: object) -> str:
    return f"{cell:.3g}" if isinstance(cell, float) else f"{cell:,}" if isinstance(cell, int) else str(cell or "")
