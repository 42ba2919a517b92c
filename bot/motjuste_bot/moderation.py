"""/moderate. A moderator's acts hold in their own server alone."""

from collections.abc import Callable

import discord
from discord import app_commands

from motjuste.community import Status, ledger, review
from motjuste.community.claims import claim, in_words
from motjuste.community.rules import EVERYWHERE
from motjuste.errors import MotjusteError
from motjuste.games import decks
from motjuste.games.screens import Screen, who
from motjuste.network.relations import RELATIONS
from motjuste.network.view import View
from motjuste_bot.client import Bot
from motjuste_bot.game_commands import choices

MOST_LISTED = 30
Word = app_commands.Range[str, 1, 100]
described_link = app_commands.describe(word="The first word", relation="The type of link", other="The second word")
typed_link = app_commands.choices(relation=choices(list(RELATIONS)))


@app_commands.guild_only()
class Moderate(app_commands.Group):
    """Approve and undo links, ban players, and keep word lists"""

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot

    @app_commands.command(description="Make a link count in this server")
    @described_link
    @typed_link
    async def approve(self, interaction: discord.Interaction, word: Word, relation: str, other: Word) -> None:
        def job(view: View) -> list[str]:
            review.approve(view, link := claim(view, word, relation, other), view.viewer.server)
            return [f"Approved: {in_words([link])}."]

        await self._do(interaction, job)

    @app_commands.command(description="Take a link out of this server, until it is approved")
    @described_link
    @typed_link
    async def undo(self, interaction: discord.Interaction, word: Word, relation: str, other: Word) -> None:
        def job(view: View) -> list[str]:
            review.undo(view, link := claim(view, word, relation, other), view.viewer.server)
            return [f"Undone: {in_words([link])}."]

        await self._do(interaction, job)

    @app_commands.command(description="List the links that this server has lately confirmed")
    async def links(self, interaction: discord.Interaction) -> None:
        def job(view: View) -> list[str]:
            found = review.standings(
                view.store, view.viewer.language, Status.CONFIRMED, view.viewer.server, MOST_LISTED
            )
            return [str(each.link) for each in found] or ["None yet."]

        await self._do(interaction, job)

    @app_commands.command(description="Bar a player from the games here, and cancel all that they taught here")
    @app_commands.describe(player="Who to ban")
    async def ban(self, interaction: discord.Interaction, player: discord.User) -> None:
        def job(view: View) -> list[str]:
            if player.id == interaction.user.id:
                raise MotjusteError("You cannot ban yourself.")
            review.set_banned(view.store, str(player.id), view.viewer.server, True)
            return [f"{who(str(player.id))} is banned, and what they taught here no longer counts."]

        await self._do(interaction, job)

    @app_commands.command(description="Lift a ban, and restore what the player taught")
    @app_commands.describe(player="Whose ban to lift")
    async def unban(self, interaction: discord.Interaction, player: discord.User) -> None:
        def job(view: View) -> list[str]:
            review.set_banned(view.store, str(player.id), view.viewer.server, False)
            return [f"This server's ban on {who(str(player.id))} is lifted."]

        await self._do(interaction, job)

    @app_commands.command(description="Keep a word list for /party, or delete one")
    @app_commands.describe(name="The deck's name", words="Separated by commas; leave it out to delete the deck")
    async def deck(self, interaction: discord.Interaction, name: Word, words: str = "") -> None:
        await self._do(interaction, lambda view: [decks.save(view, name, words)])

    async def _do(self, interaction: discord.Interaction, job: Callable[[View], list[str]]) -> None:
        viewer, is_moderator = self._bot.player(interaction)

        def checked() -> Screen:
            if not is_moderator:
                raise MotjusteError("That needs the Manage Server or the Timeout Members permission.")
            if ledger.is_banned(self._bot.host.store, viewer.person, EVERYWHERE):
                raise MotjusteError("My operator has banned you.")
            return Screen("Moderation", job(self._bot.engine.view(viewer)))

        await self._bot.replier.answer(interaction, checked)
