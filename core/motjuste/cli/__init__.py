"""The `motjuste` command.

Each module in `commands` defines `command`, and each in `evaluations` a subcommand of `eval`. They import the core
inside their functions, so that `--help` is quick.
"""

import io
import os
import sys

import click

from motjuste.cli.discovery import Discovered
from motjuste.errors import MotjusteError


@click.group(cls=Discovered, package="motjuste.cli.commands", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="motjuste")
def motjuste() -> None:
    """Find the word on the tip of your tongue."""


def main() -> None:
    # Our matrices are small, and BLAS's waiting threads would take the cores that the encoder needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        motjuste(prog_name="motjuste", windows_expand_args=False)  # a * in a query is not a file pattern
    except UnicodeError:
        sys.exit("Error: The input is not UTF-8 text. Save it as UTF-8.")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
    except MotjusteError as error:
        sys.exit(f"Error: {error}")
