"""What commands share: the options that open the network, and the batch protocol."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO

import click

from motjuste.errors import MotjusteError

LONGEST_BATCH_LINE = 1 << 20
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
batch_option = click.option("--batch", type=click.File("rb"), help="Answer each line of this file, or of - for input.")


def with_app(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the common options, and passes a `Motjuste` as the first argument."""

    @click.option("--lang", metavar="CODE", help="The network's language, such as en or fr.")
    @click.option("--spelling", type=click.Choice(["us", "uk"], case_sensitive=False), help="Which spelling to offer.")
    @click.option("--low-memory", is_flag=True, default=None, help="Do without the encoder.")
    @wraps(command)
    def opened(lang: str | None, spelling: str | None, low_memory: bool | None, **options: Any) -> None:
        from motjuste.api import Motjuste
        from motjuste.cli.terminal import TerminalProgress

        with TerminalProgress() as progress:
            app: Motjuste = Motjuste(language=lang, spelling=spelling, low_memory=low_memory or None, progress=progress)
            command(app, **options)

    return opened


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def answer_lines(batch: BinaryIO, answer: Callable[[str], object]) -> None:
    """One line of JSON for each line of input, as soon as it is ready. A bad line gets an error and stops nothing."""
    while line := batch.readline(LONGEST_BATCH_LINE):
        try:
            if len(line) == LONGEST_BATCH_LINE and not line.endswith(b"\n"):
                while (rest := batch.readline(LONGEST_BATCH_LINE)) and not rest.endswith(b"\n"):
                    pass
                raise MotjusteError("A line may have 1 MB at most.")
            print_json(answer(line.decode("utf-8-sig").rstrip("\r\n")))
        except UnicodeDecodeError:
            print_json({"error": "This line is not UTF-8 text."})
        except MotjusteError as error:
            print_json({"error": str(error)})
