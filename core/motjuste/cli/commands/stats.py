from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli.options import json_option, print_json, with_app
from motjuste.cli.terminal import plain, print_table
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from datetime import date

    from motjuste import Motjuste
    from motjuste.network.view import View

MOST_BARS, WIDEST_BAR = 20, 30


@click.command("stats")
@click.argument("word", nargs=-1)
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it in this .png, .svg or .pdf too.")
@json_option
@with_app
def command(app: "Motjuste", word: tuple[str, ...], plot: Path | None, as_json: bool) -> None:
    """Count the network's links, or a word's.

    With no word, its size and AKI's wins over time. With one, its belly (the strongest neighbours) and its tail.
    """
    if word:
        _of_word(app.view(), " ".join(word), plot, as_json)
    else:
        _of_network(app.view(), plot, as_json)
    if plot:
        click.echo(plain(f"Wrote {plot}."), err=as_json)


def _of_word(view: "View", word: str, plot: Path | None, as_json: bool) -> None:
    from motjuste.network.lookup import known_word
    from motjuste.network.records import belly_size

    word = known_word(view, word)
    if not (neighbours := view.neighbours(word) or view.neighbours(word, incoming=True)):
        raise MotjusteError(f"{word} has no links.")
    names = list(neighbours)
    belly = belly_size(list(neighbours.values()))
    if plot:
        from motjuste.pictures import canvas, plots

        plot.write_bytes(plots.draw_tail(word, neighbours, canvas.kind_of(plot)))
    if as_json:
        return print_json({"word": word, "belly": belly, "tail": len(names) - belly, "neighbours": neighbours})
    click.echo(plain(f"{word}: {belly:,} neighbours in the belly weigh as much as {len(names) - belly:,} in the tail"))
    places = sorted({round(len(names) ** (step / MOST_BARS)) - 1 for step in range(MOST_BARS + 1)})
    shares = {place: neighbours[names[place]] / neighbours[names[0]] for place in places}
    return print_table(
        (place + 1, names[place], f"{neighbours[names[place]]:.2f}", _bar(share, "█" if place < belly else "░"))
        for place, share in shares.items()
    )


def _of_network(view: "View", plot: Path | None, as_json: bool) -> None:
    from motjuste.network.census import census

    size, days = census(view), _aki_days(view)
    if plot:
        from motjuste.pictures import canvas, plots

        if not days:
            raise MotjusteError("Nobody has played AKI here yet. Try `motjuste play aki`, or give a word to plot.")
        plot.write_bytes(plots.draw_wins(days, canvas.kind_of(plot)))
    if as_json:
        aki = [{"day": str(day), "games": games, "wins": wins} for day, games, wins in days]
        return print_json(size._asdict() | {"aki": aki})
    click.echo(f"{size.language}: {size.terms:,} terms, {size.senses:,} senses, {size.relations:,} relations")
    print_table(
        (title, ", ".join(f"{name} {count:,}" for name, count in counts.items()))
        for title, counts in (("By source", size.by_source), ("By type", size.by_type))
    )
    if days:
        click.echo(f"\nAKI found the word in {sum(day[2] for day in days):,} of {sum(day[1] for day in days):,} games")
        print_table((day, f"{wins} of {games}", _bar(wins / games)) for day, games, wins in days[-MOST_BARS:])
    return None


def _aki_days(view: "View") -> "list[tuple[date, int, int]]":
    """Each day's games, and AKI's wins: the games that its player did not win."""
    from datetime import date

    sql = """SELECT date(at, 'unixepoch'), count(*), sum(NOT won) FROM results
             WHERE game = 'aki' AND language = ? GROUP BY 1 ORDER BY 1"""
    rows = view.store.rows(sql, [view.viewer.language])
    return [(date.fromisoformat(day), games, wins) for day, games, wins in rows]


def _bar(share: float, block: str = "█") -> str:
    return block * round(WIDEST_BAR * share)
