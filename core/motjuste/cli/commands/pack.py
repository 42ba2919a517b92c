from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.importing import announce, contents, registry_of
from motjuste.cli.options import with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Motjuste


@click.group("pack")
def command() -> None:
    """Carry confirmed links from one install to another."""


@command.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--server", metavar="ID", help="Export this server's links, not those that every server sees.")
@click.option("--mine", is_flag=True, help="Export your own personal links.")
@click.option("--name", help="The pack's name. By default the file's.")
@click.option("--about", default="", help="A line on what it holds.")
@click.option("--terms", default="", help="Its terms of use, such as CC0.")
@with_app
def export(
    app: "Motjuste", file: Path | None, server: str | None, mine: bool, name: str | None, about: str, terms: str
) -> None:
    """Write players' confirmed links, or your own, to FILE or standard output."""
    from motjuste.community import exportable, packs
    from motjuste.network.view import EVERYONE, OWNER, person_scope, server_scope
    from motjuste.sources.registry import source_name

    if mine and server:
        raise click.UsageError("Give --server or --mine, not both.")
    scope = person_scope(OWNER) if mine else server_scope(server) if server else EVERYONE
    language, name = app.settings.language, name or source_name(file.stem if file else "community")
    pack = packs.packed(name, language, exportable(app.store, language, scope), about, terms)
    if not file:
        return click.echo(str(pack), nl=False)
    file.write_text(str(pack), encoding="utf-8", newline="\n")
    return click.echo(f"Wrote {file}. Links: {len(pack.links):,}.")


@command.command()
@click.argument("origin", metavar="FILE|URL|NAME")
@click.option("--name", default="", help="Call it this here.")
@with_app
def add(app: "Motjuste", origin: str, name: str) -> None:
    """Add a pack to this install."""
    from motjuste.community import packs

    before = {entry.name for entry in registry_of(app).entries()}
    entry, changed = packs.add(registry_of(app), origin, name)
    announce(app, entry, "added" if entry.name not in before else "replaced" if changed else "unchanged")


@command.command()
@click.argument("names", nargs=-1)
@with_app
def update(app: "Motjuste", names: tuple[str, ...]) -> None:
    """Read these packs, or all of them, again from where they came."""
    from motjuste.community import packs

    if not (updated := packs.update(registry_of(app), names)):
        click.echo("No pack has been added.")
    for entry, changed in updated:
        announce(app, entry, "replaced" if changed else "unchanged")


@command.command()
@click.argument("names", nargs=-1, required=True)
@with_app
def remove(app: "Motjuste", names: tuple[str, ...]) -> None:
    """Remove packs."""
    from motjuste.sources.catalogue import PACK

    registry_of(app).remove(*names, kind=PACK)
    click.echo(f"Removed {', '.join(names)}.")


@command.command("list")
@with_app
def list_(app: "Motjuste") -> None:
    """List the packs that have been added, and those that come with motjuste."""
    from motjuste.community import packs
    from motjuste.sources.catalogue import PACK

    added = {entry.name: entry for entry in registry_of(app).entries() if entry.kind == PACK}
    rows = [(name, e.language, "added", contents(e), e.origin) for name, e in added.items()]
    offered = ((name, pack) for name, pack in packs.shipped().items() if name not in added)
    rows += [(name, pack.language, "on offer", f"{len(pack.links):,} links", pack.about) for name, pack in offered]
    print_table(rows, styles=["bold"])
