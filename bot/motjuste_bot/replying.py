"""Doing an interaction's work off the event loop, and answering it in time whatever happens."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from motjuste.errors import MotjusteError
from motjuste.games.game import Post
from motjuste.games.host import Button, Host, Reply
from motjuste.games.screens import Form, Screen
from motjuste_bot.drawing import buttons, embed, files, modal
from motjuste_bot.limits import RateLimit

log = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE, PATIENCE_FOR_A_FORM = 0.4, 1.5  # seconds before deferring; a modal cannot follow a deferral
WORKERS, MOST_WAITING = 3, 300
ORIGINAL = "@original"
THINKING_IN_PUBLIC = "thinking in public"  # noted on a deferred command: who can see its placeholder
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # discord.py lets a dropped connection through
REFUSED = (400, 413)  # Discord did not like the reply, but still waits for one
TOO_FAST = Screen("Not so fast", ["Wait a few seconds, then try again."])
BUSY = Screen("I am very busy", ["Try again in a moment."])
FAILED = Screen("Something went wrong", ["The fault is mine, and it has been logged. /report tells my operator."])


class Asking(NamedTuple):
    form: Form
    button: Button


Outcome = Screen | Post | Reply | Asking


class Replier:
    def __init__(self, host: Host) -> None:
        self._host, self._limit, self._waiting = host, RateLimit(host.clock), 0
        self._workers = ThreadPoolExecutor(WORKERS, "move")
        self._readers = ThreadPoolExecutor(1, "form")  # so that a form never queues behind ranking

    def close(self) -> None:
        for pool in (self._workers, self._readers):
            pool.shutdown(wait=False, cancel_futures=True)

    async def work(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._workers, job)

    async def answer(
        self,
        interaction: discord.Interaction,
        job: Callable[[], Outcome],
        *,
        is_public: bool = False,
        opens_form: bool = False,
        cost: int = 1,
    ) -> None:
        """`is_public` says how to defer a command, should its job be slow. `cost` counts against the rate limit."""
        try:
            if not self._limit.allows(interaction.user.id, cost):
                await self._send(interaction, TOO_FAST)
            elif self._waiting >= MOST_WAITING:
                await self._send(interaction, BUSY)
            else:
                await self._deliver(interaction, await self._outcome(interaction, job, is_public, opens_form))
        except UNDELIVERED as error:  # what was saved stands, and the next click redraws it
            log.warning("A reply did not reach Discord: %s", getattr(error, "text", type(error).__name__))
            if getattr(error, "status", 0) in REFUSED:
                with suppress(*UNDELIVERED):
                    await self._send(interaction, FAILED)

    async def _outcome(
        self, interaction: discord.Interaction, job: Callable[[], Outcome], is_public: bool, opens_form: bool
    ) -> Outcome:
        future = asyncio.get_running_loop().run_in_executor(
            self._readers if opens_form else self._workers, _safely, job
        )
        self._waiting += 1
        try:
            await asyncio.wait([future], timeout=PATIENCE_FOR_A_FORM if opens_form else PATIENCE)
            if not future.done():
                await interaction.response.defer(ephemeral=not is_public)
                if interaction.type == discord.InteractionType.application_command:
                    interaction.extras[THINKING_IN_PUBLIC] = is_public
            return await future
        finally:
            self._waiting -= 1

    async def _deliver(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        if isinstance(outcome, Asking):
            if interaction.response.is_done():
                await self._send(interaction, BUSY)
            else:
                await interaction.response.send_modal(modal(*outcome))
        elif isinstance(outcome, Screen):
            await self._send(interaction, outcome)
        elif isinstance(outcome, Post):
            await self._send(interaction, outcome.screen, is_public=True)
        elif outcome.is_new:
            if outcome.previous:
                await self._redraw(interaction, outcome.previous)
            message = await self._send(interaction, outcome.board, outcome.is_public, view=buttons(outcome))
            if not outcome.is_over:
                await self.work(lambda: self._host.place(outcome.game, place(interaction, message)))
        else:
            await self._redraw(interaction, outcome)
            for screen, is_public in ((outcome.aside, False), (outcome.post, True)):
                if screen:
                    await self._send(interaction, screen, is_public)

    async def _redraw(self, interaction: discord.Interaction, reply: Reply) -> None:
        """The message that was clicked."""
        edit = (
            interaction.edit_original_response if interaction.response.is_done() else interaction.response.edit_message
        )
        await edit(embed=embed(reply.board), view=buttons(reply))

    async def _send(
        self, interaction: discord.Interaction, screen: Screen, is_public: bool = False, **more: Any
    ) -> str:
        """As a message of its own. Gives the name by which the interaction's token can edit it."""
        content, placeholder = {"embed": embed(screen), **more}, interaction.extras.pop(THINKING_IN_PUBLIC, None)
        if not interaction.response.is_done():
            await interaction.response.send_message(ephemeral=not is_public, files=files(screen), **content)
            return ORIGINAL
        if placeholder == is_public:
            await interaction.edit_original_response(attachments=files(screen), **content)
            return ORIGINAL
        if placeholder is not None:  # who sees it was fixed by the deferral, and a refusal is not for the channel
            await interaction.delete_original_response()
        sent = await interaction.followup.send(ephemeral=not is_public, files=files(screen), wait=True, **content)
        return str(sent.id)


def place(interaction: discord.Interaction, message: str = ORIGINAL) -> str:
    """How a timer reaches a game's message, for the 15 minutes that the interaction's token lasts."""
    return f"{interaction.token} {message}"


def _safely(job: Callable[[], Outcome]) -> Outcome:
    try:
        return job()
    except MotjusteError as error:
        if error.__cause__ is None:
            return Screen("", [str(error)])
        log.error("%s", error)  # a failure of the store or the disk names paths, which are not for players
    except Exception:
        log.exception("An interaction failed")
    return FAILED
