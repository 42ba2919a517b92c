"""Drawing in the terminal. Users' text is never read as markup, and control characters are dropped."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Self

import click

from motjuste.progress import Progress

if TYPE_CHECKING:
    import rich.console
    import rich.progress


@cache
def console(stderr: bool = False) -> "rich.console.Console":
    from rich.console import Console

    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=None if is_terminal else 200)


def plain(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def print_table(rows: Iterable[Sequence[object]], headings: Sequence[str] = (), styles: Sequence[str] = ()) -> None:
    from rich.table import Table
    from rich.text import Text

    table = Table(*headings, box=None, show_header=bool(headings), pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(str(cell)), style) for cell, style in zip(row, [*styles, *[""] * 99], strict=False)))
    with console().capture() as drawn:
        console().print(table)
    click.echo(re.sub(r"(?m) +$", "", drawn.get()), nl=False)


class TerminalProgress(Progress):
    """A bar on standard error if that is a terminal, or else a line for each task."""

    def __init__(self) -> None:
        self._task = ""
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._finish()

    def step(self, task: str, done: float) -> None:
        if task != self._task and done < 1:
            self._start(task)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        if done >= 1:
            self._finish()

    def note(self, message: str) -> None:
        click.echo(plain(message), err=True)

    def _start(self, task: str) -> None:
        self._finish()
        self._task = task
        if not sys.stderr.isatty():
            return self.note(f"{task}...")
        from rich import progress

        columns = progress.SpinnerColumn(), progress.TextColumn("{task.description}", markup=False)
        bar = progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
        self._bar = progress.Progress(*columns, *bar, console=console(True), transient=True, redirect_stdout=False)
        self._bar.add_task(plain(task), total=1)
        return self._bar.start()

    def _finish(self) -> None:
        if self._bar:
            self._bar.stop()
        self._task, self._bar = "", None
