"""The Discord client: one router for every click and modal, and one loop for every timer."""

import asyncio
import json
import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks
from discord.http import Route

from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.folders import digest
from motjuste.games import saves
from motjuste.games.game import Player
from motjuste.games.guesser import guess, guess_as_in_paper
from motjuste.games.host import Button, Host, Reply
from motjuste.games.screens import Form
from motjuste.network.view import Viewer
from motjuste_bot import drawing
from motjuste_bot.replying import FAILED, UNDELIVERED, Asking, Outcome, Replier, place

log = logging.getLogger(__name__)
TICK_SECONDS, TICKS_BETWEEN_TIDYING = 1, 3_600


class Bot(discord.Client):
    def __init__(self, host: Host) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.host, self.replier = host, Replier(host)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),  # or players bring it into any server
        )
        self.tree.error(self._on_command_error)
        self._edits: set[asyncio.Task[None]] = set()

    @property
    def engine(self) -> Engine:
        return self.host.engine

    def player(self, interaction: discord.Interaction) -> Player:
        viewer = Viewer(str(interaction.user.id), str(interaction.guild_id or ""), self.engine.settings.language)
        rights = interaction.permissions
        return Player(viewer, bool(viewer.server) and (rights.manage_guild or rights.moderate_members))

    async def setup_hook(self) -> None:
        """After the token is accepted, and before any interaction arrives."""
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=discord.Permissions.none())
        self.engine.progress.note(f"Invite the bot with {invite}")
        await self.replier.work(self._warm_up)
        await self._sync_commands()
        self._keep_time.start()

    async def close(self) -> None:
        self._keep_time.cancel()
        await super().close()
        self.replier.close()

    async def on_ready(self) -> None:
        self.engine.progress.note(f"Ready, as {self.user}.")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        wanted, button = drawing.read_custom_id(data.get("custom_id", ""))
        player, key = self.player(interaction), str(interaction.id)
        if wanted == drawing.ASK:
            await self.replier.answer(interaction, partial(self._ask, player, button), opens_form=True)
        else:
            inputs = drawing.read_inputs(data)
            await self.replier.answer(
                interaction, partial(self.host.move, player, button, inputs, key, place(interaction))
            )

    def _ask(self, player: Player, button: Button) -> Outcome:
        form = self.host.form(player, button)
        return Asking(form, button) if isinstance(form, Form) else form

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        log.error("A command failed", exc_info=error)
        await self.replier.answer(interaction, lambda: FAILED)

    def _warm_up(self) -> None:
        """Build and load now what the first move would otherwise wait for."""
        view = self.engine.view(Viewer("", "", self.engine.settings.language))
        for guesser in (guess, guess_as_in_paper):
            guesser(view, ["word"], [])

    async def _sync_commands(self) -> None:
        """Only when they have changed, as Discord rations it."""
        commands = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        file, name = self.engine.home.data / "bot-commands.txt", digest([str(self.application_id), commands])
        if not file.exists() or file.read_text(encoding="utf-8") != name:
            await self.tree.sync()
            file.write_text(name, encoding="utf-8")

    @tasks.loop(seconds=TICK_SECONDS)
    async def _keep_time(self) -> None:
        try:
            for game in await self.replier.work(self.host.due):
                if reply := await self.replier.work(partial(self._tick, game)):
                    self._edits.add(edit := asyncio.create_task(self._redraw(reply)))  # a slow one holds up no other
                    edit.add_done_callback(self._edits.discard)
            if not self._keep_time.current_loop % TICKS_BETWEEN_TIDYING:
                await self.replier.work(lambda: saves.tidy(self.host.store, self.host.clock()))
        except MotjusteError as error:
            log.error("%s", error)

    def _tick(self, game: str) -> Reply | None:
        try:
            return self.host.tick(game)
        except Exception:
            log.exception("A timer failed")
            self.host.postpone(game)
            return None

    async def _redraw(self, reply: Reply) -> None:
        if not reply.place:
            return
        token, message = reply.place.split()
        path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message}"
        route = Route("PATCH", path, webhook_id=self.application_id, webhook_token=token)
        body = {
            "embeds": [drawing.embed(reply.board).to_dict()],
            "components": drawing.buttons(reply).to_components(),
            "allowed_mentions": discord.AllowedMentions.none().to_dict(),
        }
        try:
            await self.http.request(route, json=body)
        except UNDELIVERED:
            log.info("A game's message is gone or out of reach. Its next click will redraw it.")
