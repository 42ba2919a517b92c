"""A slash command for each game, made from the options that the game declares."""

import inspect
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from motjuste.games.catalogue import CHORES, GAMES
from motjuste.games.game import Game
from motjuste.games.screens import Option
from motjuste.network.relations import RELATIONS
from motjuste_bot.client import Bot

LONGEST_OPTION = 100


def add_games(bot: Bot) -> None:
    for kind in GAMES + CHORES:
        bot.tree.add_command(_command(bot, kind))


def choices(names: Sequence[str]) -> list[app_commands.Choice[str]]:
    """Types of link come with their meaning."""
    labels = {name: f"{name}: {RELATIONS[name].label}" if name in RELATIONS else name for name in names}
    return [app_commands.Choice(name=label, value=name) for name, label in labels.items()]


def _command(bot: Bot, kind: type[Game]) -> app_commands.Command[Any, ..., None]:
    async def play(interaction: discord.Interaction, **given: Any) -> None:
        options = {name: str(value.id) if hasattr(value, "id") else value for name, value in given.items()}
        player, key = bot.player(interaction), str(interaction.id)
        await bot.replier.answer(
            interaction, lambda: bot.host.start(player, kind.name, options, key), is_public=kind.is_public
        )

    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)
    play.__signature__ = inspect.Signature([first, *map(_parameter, kind.options)])  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: option.description for option in kind.options})(play)
    listed = (option for option in kind.options if option.among and not isinstance(option.among, range))
    app_commands.choices(**{option.name: choices(list(map(str, option.among))) for option in listed})(play)
    contexts = app_commands.AppCommandContext(guild=True, dm_channel=not kind.needs_server)
    return app_commands.Command(name=kind.name, description=kind.summary, callback=play, allowed_contexts=contexts)


def _parameter(option: Option) -> inspect.Parameter:
    bounded: Any = app_commands.Range
    if option.is_person:
        annotation: Any = discord.User
    elif isinstance(option.among, range):
        annotation = bounded[int, option.among[0], option.among[-1]]
    else:
        annotation = str if option.among else bounded[str, 1, LONGEST_OPTION]
    default = inspect.Parameter.empty if option.default is None else None
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
