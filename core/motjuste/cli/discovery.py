"""A group whose commands are the modules of a package."""

import pkgutil
from importlib import import_module
from typing import Any

import click


class Discovered(click.Group):
    """A module's name is its command's, less any underscore that keeps it from being a keyword."""

    def __init__(self, *arguments: Any, package: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
        self._modules = {module.name.rpartition(".")[2].rstrip("_"): module.name for module in found}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(self._modules[cmd_name]).command if cmd_name in self._modules else None
