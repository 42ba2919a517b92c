from typing import TYPE_CHECKING

import click

from motjuste.cli.importing import choices_of, contents, embed_sources, import_options, registry_of, report
from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste import Motjuste

BUILT_IN = {"wordnet": "WordNet 3.0 licence, Princeton University", "lexicon": "MIT; model-written"}


@click.group("sources", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, share, remove and download sources."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@command.command("list")
@json_option
@with_app
def list_(app: "Motjuste", as_json: bool) -> None:
    """List what is loaded, and its terms of use."""
    entries = registry_of(app).entries()
    if as_json:
        built_in = [{"name": name, "language": "en", "terms": terms} for name, terms in BUILT_IN.items()]
        return print_json({"built_in": built_in, "sources": [entry.described() for entry in entries]})
    rows = [(name, "en", "built in", "", "everyone", terms) for name, terms in BUILT_IN.items()]
    rows += [
        (e.name, e.language, e.kind, contents(e), "everyone" if e.shared else "you", e.terms or "not stated")
        for e in entries
    ]
    return print_table(rows, ["name", "language", "kind", "holds", "seen by", "terms"], ["bold"])


@command.command()
@click.argument("names", nargs=-1, required=True)
@with_app
def remove(app: "Motjuste", names: tuple[str, ...]) -> None:
    """Remove sources, and all that was made from them."""
    registry_of(app).remove(*names)
    click.echo(f"Removed {', '.join(names)}.")


@command.command()
@click.argument("name")
@with_app
def share(app: "Motjuste", name: str) -> None:
    """Let every Discord server on this store see a source."""
    registry_of(app).share(name)
    click.echo(f"Everyone sees {name} now. Check that its terms allow that: `motjuste sources` lists them.")


@command.command()
@click.argument("name")
@with_app
def unshare(app: "Motjuste", name: str) -> None:
    """Keep a source to yourself again."""
    registry_of(app).share(name, shared=False)
    click.echo(f"Only you see {name} now.")


@command.command()
@with_app
def embed(app: "Motjuste") -> None:
    """Embed the imported definitions that have no vector yet."""
    if not app.encoder():
        raise MotjusteError("Embedding needs the encoder, which is off in low-memory mode or could not be fetched.")
    click.echo(f"Texts embedded: {embed_sources(app, registry_of(app).entries()):,}.")


@command.command()
@click.argument("name", required=False)
@click.option("--from", "mirror", metavar="URL", default="", help="Fetch it from this address, not from its makers'.")
@import_options
@with_app
def download(app: "Motjuste", name: str | None, mirror: str, min_weight: float, no_embed: bool) -> None:
    """Fetch and import an openly licensed source. With no name, list them."""
    from motjuste.sources import downloads

    if not name:
        rows = ((name, *offer[:3]) for name, offer in downloads.OFFERS.items())
        return print_table(rows, ["name", "what", "terms", "from"], ["bold"])
    if name not in downloads.OFFERS:
        offered = ", ".join(downloads.OFFERS)
        raise MotjusteError(f"Only {offered} can be downloaded. Get any other from its makers, and import it.")
    outcomes = downloads.download(registry_of(app), name, choices_of(app, min_weight), mirror)
    report(app, outcomes)
    embed_sources(app, [outcome.entry for outcome in outcomes if not no_embed])
    return None
