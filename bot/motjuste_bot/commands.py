"""The slash commands that are not games, and the factory that puts the bot together."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from motjuste.community import forget as forget_links
from motjuste.community.rules import NOBODY
from motjuste.errors import MotjusteError
from motjuste.finding.query import LONGEST_QUERY
from motjuste.games import reports, scores
from motjuste.games.catalogue import GAMES
from motjuste.games.game import Post
from motjuste.games.host import Host
from motjuste.games.screens import Screen, counted, strong
from motjuste.network.view import View
from motjuste_bot import lookups
from motjuste_bot.client import Bot
from motjuste_bot.game_commands import add_games
from motjuste_bot.moderation import Moderate, Word, described_link, typed_link

Text = app_commands.Range[str, 1, LONGEST_QUERY]
PUBLIC = "Show the answer to the whole channel"
COST_OF_A_MAP = 8
about_a_word = app_commands.describe(word="A word or phrase", sentence="A sentence that uses it", public=PUBLIC)


def make_bot(host: Host) -> Bot:
    bot = Bot(host)
    add_games(bot)
    _add_lookups(bot)
    _add_housekeeping(bot)
    bot.tree.add_command(Moderate(bot))
    return bot


async def _show(
    bot: Bot, interaction: discord.Interaction, draw: Callable[[View], Screen], public: bool = False, cost: int = 1
) -> None:
    """What the channel is shown leaves out the asker's personal links."""
    viewer = bot.player(interaction).viewer

    def job() -> Screen | Post:
        return Post(draw(bot.engine.view(replace(viewer, person=NOBODY)))) if public else draw(bot.engine.view(viewer))

    await bot.replier.answer(interaction, job, is_public=public, cost=cost)


def _add_lookups(bot: Bot) -> None:
    @bot.tree.command(description="Find the word on the tip of your tongue")
    @app_commands.describe(clues="A description or clues, such as: fear of spiders", public=PUBLIC)
    async def word(interaction: discord.Interaction, clues: Text, public: bool = False) -> None:
        await _show(bot, interaction, lambda view: lookups.words(view, clues), public)

    @bot.tree.command(description="What a word means")
    @about_a_word
    async def define(interaction: discord.Interaction, word: Word, sentence: Text = "", public: bool = False) -> None:
        await _show(bot, interaction, lambda view: lookups.definitions(view, word, sentence), public)

    @bot.tree.command(description="Other words for a word")
    @about_a_word
    async def synonyms(interaction: discord.Interaction, word: Word, sentence: Text = "", public: bool = False) -> None:
        await _show(bot, interaction, lambda view: lookups.synonyms(view, word, sentence), public)

    @bot.tree.command(name="map", description="Draw a word's neighbours")
    @app_commands.describe(word="A word or phrase", public=PUBLIC)
    async def draw(interaction: discord.Interaction, word: Word, public: bool = False) -> None:
        await _show(bot, interaction, lambda view: lookups.map_of(view, word), public, COST_OF_A_MAP)


def _add_housekeeping(bot: Bot) -> None:
    @bot.tree.command(name="help", description="What I can do, and where to start")
    async def explain(interaction: discord.Interaction) -> None:
        games = [kind.name for kind in GAMES]
        lines = {
            each.name: f"{strong('/' + each.name)}: {each.description}"
            for each in bot.tree.walk_commands()
            if not each.parent
        }
        opening = "I find words, and learn from the games that you play with me. New here? Try /aki."
        screen = Screen("motjuste", [opening, "", *[lines.pop(name) for name in games], "", *lines.values()])
        await bot.replier.answer(interaction, lambda: screen)

    @bot.tree.command(description="Your points, and this server's leaderboards")
    @app_commands.describe(public=PUBLIC)
    async def stats(interaction: discord.Interaction, public: bool = False) -> None:
        await _show(bot, interaction, lambda view: scores.stats(view, bot.host.clock()), public)

    @bot.tree.command(description="Take back one link that you taught, or all of a word's")
    @described_link
    @typed_link
    async def forget(interaction: discord.Interaction, word: Word, relation: str = "", other: Word = "") -> None:
        def job(view: View) -> Screen:
            if not (count := forget_links(view, word, relation, other)):
                raise MotjusteError("You have taught no such link. /privacy shows all that you have.")
            return Screen("Forget", [f"Forgot {counted(count, 'link')} of yours."])

        await _show(bot, interaction, job)

    @bot.tree.command(description="Tell my operator about a bad word, a cheat or a fault")
    @app_commands.describe(problem="What is wrong. It is stored with your id until it is dealt with")
    async def report(interaction: discord.Interaction, problem: app_commands.Range[str, 1, reports.LONGEST]) -> None:
        def job(view: View) -> Screen:
            reports.report(view.store, view.viewer, problem, bot.host.clock())
            return Screen("Thank you", ["Your report is waiting for my operator."])

        await _show(bot, interaction, job)
