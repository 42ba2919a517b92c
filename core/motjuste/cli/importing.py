"""What the commands that bring in sources share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from motjuste.cli.terminal import plain

if TYPE_CHECKING:
    from motjuste import Motjuste
    from motjuste.sources.catalogue import Entry
    from motjuste.sources.importing import Choices, Outcome
    from motjuste.sources.registry import Registry


def import_options(command: Callable[..., None]) -> Callable[..., None]:
    least = click.option(
        "--min-weight", type=click.FloatRange(0, 1), default=0, help="Leave out links no stronger than this."
    )
    return least(click.option("--no-embed", is_flag=True, help="Leave embedding to `sources embed`.")(command))


def registry_of(app: "Motjuste") -> "Registry":
    from motjuste.sources.registry import Registry

    return Registry(app.home, app.store, app.progress)


def choices_of(app: "Motjuste", min_weight: float, name: str | None = None, kind: str | None = None) -> "Choices":
    from motjuste.sources.importing import Choices

    return Choices(click.get_current_context().params["lang"], app.settings.language, name, kind, min_weight)


def contents(entry: "Entry") -> str:
    counts = {"link": entry.links, "sense": entry.senses, "translation": entry.translations}
    return ", ".join(f"{count:,} {name}{'s' * (count != 1)}" for name, count in counts.items() if count) or "nothing"


def announce(app: "Motjuste", entry: "Entry", state: str, details: Iterable[str] = ()) -> None:
    lines = [f"{entry.name} ({entry.kind}, {entry.language}): {state}, {contents(entry)}", *details]
    if state == "added" and entry.language != app.settings.language:
        lines.append(f"Search it with --lang {entry.language}.")
    if state == "added":
        lines.append(f"Only you see it. `motjuste sources share {entry.name}` lets Discord see it too.")
    click.echo("\n  ".join(map(plain, lines)))


def report(app: "Motjuste", outcomes: "Iterable[Outcome]") -> None:
    for outcome in outcomes:
        skipped = (f"Skipped {line}" for line in outcome.skipped.lines())
        announce(app, outcome.entry, outcome.state, [*outcome.notes, *skipped])


def embed_sources(app: "Motjuste", entries: "Iterable[Entry]") -> int:
    """Last, as it is slow and the sources can be searched without it."""
    from motjuste import Viewer
    from motjuste.sources.embedding import embed

    names = [entry.name for entry in entries if entry.language == "en" and (entry.senses or entry.links)]
    if not names or not (encoder := app.encoder()):
        return 0
    try:
        count = embed(view := app.view(Viewer()), encoder, names, app.progress)
        view.encoding()  # lays out the vectors now, so that the next search need not
        return count
    except KeyboardInterrupt:
        app.progress.note("The import stands. `motjuste sources embed` goes on from here.")
        raise
