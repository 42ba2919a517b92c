from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.importing import choices_of, embed_sources, import_options, registry_of, report
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--name", help="Make one source of this name, replacing any that has it.")
@click.option("--format", "kind", metavar="FORMAT", help="Say what the files are, if it is not recognised.")
@import_options
@json_option
@with_app
def command(
    app: "Motjuste",
    paths: tuple[Path, ...],
    name: str | None,
    kind: str | None,
    min_weight: float,
    no_embed: bool,
    as_json: bool,
) -> None:
    """Add words, meanings and links to the network.

    Files may be compressed (gz, bz2, xz), or in a folder, zip or tar. The formats are:

    \b
    links         your own CSV or TSV: word, type, other, weight
    glossary      your own CSV or TSV: term, meaning; or lines of `term: meaning`
    florida       the South Florida association norms
    edinburgh     the Edinburgh Associative Thesaurus, in Pajek format
    swow          a Small World of Words strength table
    wiktionary    wiktextract's JSON lines
    translations  Wiktionary translation tables
    wordnet-lmf   a wordnet in WN-LMF
    conceptnet    ConceptNet assertions
    jeuxdemots    JeuxDeMots dumps and rezo-dump pages
    """
    from motjuste.sources.importing import import_files

    outcomes, passed_over = import_files(registry_of(app), paths, choices_of(app, min_weight, name, kind))
    for line in passed_over.lines():
        click.echo(plain(f"Skipped {line}"), err=True)
    if as_json:
        print_json({"sources": [outcome.described() for outcome in outcomes]})
    else:
        report(app, outcomes)
    if not no_embed:
        embed_sources(app, [outcome.entry for outcome in outcomes])
