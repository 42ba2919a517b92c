from collections import defaultdict
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import print_table

if TYPE_CHECKING:
    from motjuste import Link, Motjuste, Sense

MOST_SHOWN = 12


@click.command("show")
@click.argument("word", nargs=-1, required=True)
@click.option("--all", "everything", is_flag=True, help=f"Show every link, not the {MOST_SHOWN} strongest of a type.")
@json_option
@with_app
def command(app: "Motjuste", word: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """Show a word's senses and links.

    A word's belly is its strongest links, which weigh as much as all the rest, its tail. A bar | parts the two.
    """
    from motjuste.network.lookup import known_word

    view = app.view()
    name = known_word(view, " ".join(word))
    senses = view.senses(name)
    sides = {"outgoing": _split(view.links(name)), "incoming": _split(view.links(name, incoming=True))}
    if as_json:
        described = [{"key": s.key, "pos": s.pos, "gloss": s.gloss, "marks": s.marks} for s in senses]
        links = {side: [link._asdict() | {"belly": belly} for link, belly in pairs] for side, pairs in sides.items()}
        return print_json({"word": name, "senses": described, **links})
    print_table([[senses[0].word if senses else name]], styles=["bold"])
    print_table(((n, sense.pos, _described(sense)) for n, sense in enumerate(senses, 1)), styles=["dim", "dim"])
    for side, pairs in sides.items():
        belly = sum(in_belly for _, in_belly in pairs)
        click.echo(f"\n{side.capitalize()} links: {belly} in the belly | {len(pairs) - belly} in the tail")
        print_table(_by_type(pairs, side == "incoming", None if everything else MOST_SHOWN), styles=["cyan"])
    return None


def _described(sense: "Sense") -> str:
    return f"({', '.join(sense.marks)}) {sense.gloss}" if sense.marks else sense.gloss


def _split(links: "list[Link]") -> "list[tuple[Link, bool]]":
    """Each link once, whatever its senses and sources, and whether it is in the belly."""
    from motjuste.network.records import belly_size, merged

    links = merged(links)
    belly = belly_size([link.weight for link in links])
    return [(link, place < belly) for place, link in enumerate(links)]


def _by_type(pairs: "list[tuple[Link, bool]]", incoming: bool, most: int | None) -> list[tuple[str, str]]:
    types = defaultdict(list)
    for link, in_belly in pairs:
        types[link.relation].append((f"{link.start if incoming else link.end} {link.weight:.2f}", in_belly))
    rows = []
    for relation, ends in types.items():
        belly, tail = (", ".join(end for end, in_belly in ends[:most] if in_belly == part) for part in (True, False))
        more = f" (and {len(ends) - most} more)" if most and len(ends) > most else ""
        rows.append((f":{relation}", f"{belly} | {tail}{more}".strip()))
    return rows
