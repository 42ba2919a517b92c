"""A word's belly and tail, AKI's wins, and the precision of suggested links."""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from motjuste.network.records import belly_size
from motjuste.pictures.canvas import BLUE, FAINT, ORANGE, label, rendered

MOST_NAMED, RECENT_DAYS = 15, 7


def draw_tail(word: str, neighbours: Mapping[str, float], kind: str = "png") -> bytes:
    """`neighbours` come strongest first."""
    names, weights = list(neighbours), list(neighbours.values())
    belly, count = belly_size(weights), len(weights)

    def draw(figure: Figure) -> None:
        curve, bars = figure.subplots(1, 2, width_ratios=(3, 2))
        figure.suptitle(f"{label(word)}: the belly weighs as much as the tail", size=14)
        edges = np.arange(count + 1) + 0.5
        curve.stairs(weights[:belly], edges[: belly + 1], fill=True, color=BLUE, label=f"belly: {belly:,}")
        if belly < count:
            curve.stairs(weights[belly:], edges[belly:], fill=True, color=ORANGE, label=f"tail: {count - belly:,}")
        curve.set(xlabel="neighbours, strongest first", ylabel="weight", xlim=(0.5, count + 0.5))
        curve.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        curve.legend()
        shown = np.unique(np.geomspace(1, count, MOST_NAMED).round().astype(int)) - 1
        shown = np.arange(count) if count <= MOST_NAMED else shown
        labels = [f"{place + 1}. {label(names[place])}" for place in shown]
        bars.barh(labels, np.take(weights, shown), color=[BLUE if place < belly else ORANGE for place in shown])
        bars.set(xlabel="weight", ylim=(len(shown) - 0.4, -0.6))

    return rendered(draw, 11, 4.8, kind)


def draw_wins(days: Sequence[tuple[date, int, int]], kind: str = "png") -> bytes:
    """Each day has its games, and how many of them AKI won."""
    when = date2num([day for day, _, _ in days])  # type: ignore[no-untyped-call]
    games, wins = np.array([counts for _, *counts in days]).T
    recent = (when[:, None] - when >= 0) & (when[:, None] - when < RECENT_DAYS)

    def draw(figure: Figure) -> None:
        rate, played = figure.subplots(2, sharex=True, height_ratios=(3, 1))
        rate.set_title(f"AKI found the word in {wins.sum():,} of {games.sum():,} games", size=14)
        rate.plot(when, wins / games, "o", color=FAINT, alpha=0.5, label="each day", clip_on=False)
        rate.plot(when, recent @ wins / (recent @ games), color=BLUE, lw=2.5, label=f"over {RECENT_DAYS} days")
        rate.plot(when, wins.cumsum() / games.cumsum(), color=ORANGE, lw=2, ls="--", label="so far")
        rate.set(ylabel="games that AKI won", ylim=(0, 1.02), xlim=(when[0] - 3, when[-1] + 3))
        rate.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside lower center", ncols=3)
        played.bar(when, games, color=FAINT)
        played.set(ylabel="games")
        played.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        played.xaxis.set_major_locator(locator := AutoDateLocator(maxticks=9))  # type: ignore[no-untyped-call]
        played.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]

    return rendered(draw, 9, 5, kind)


def draw_precision(panels: Mapping[str, Mapping[str, Sequence[float]]], kind: str = "png") -> bytes:
    """For each graph and method, the precision after each link added."""
    methods = list(dict.fromkeys(method for curves in panels.values() for method in curves))
    columns = min(3, len(panels))
    rows = -(-len(panels) // columns)

    def draw(figure: Figure) -> None:
        for place, (title, curves) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, place, title=title, ylim=(0, 1.02), xscale="log")
            axes.set(xlabel="links added", ylabel="precision", xlim=(10, max(100, *map(len, curves.values()))))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.xaxis.set_minor_formatter("")
            for method, curve in curves.items():
                axes.plot(np.arange(len(curve)) + 1, curve, lw=2, color=f"C{methods.index(method)}", label=method)
        lines = {line.get_label(): line for axes in figure.axes for line in axes.lines}
        figure.legend(lines.values(), map(str, lines), loc="outside lower center", ncols=len(lines))

    return rendered(draw, max(7, 4.2 * columns), 3.4 * rows + 0.4, kind)
