"""Drives the bot through simcord, and checks what simcord itself lets pass.

Set MOTJUSTE_DISCORD_SPEC to Discord's openapi.json (or .json.gz) to validate every request against it too.
"""

import gzip
import json
import os
import re
from functools import cache
from pathlib import Path

import discord
from jsonschema import Draft202012Validator


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Seat:
    """One member of one server, looking at one message."""

    def __init__(self, env, member, channel):
        self.env, self.member, self.channel, self.id = env, member, channel, str(member.id)
        self.message = self.result = None

    async def slash(self, name, /, **options):
        """Accepts the notice, if one comes first."""
        await self.raw_slash(name, **options)
        if self.embed.title == "Before you play":
            await self.click("Got it")
        return self

    async def raw_slash(self, name, /, **options):
        return self._took(await self.member.slash(self.channel, name, **options))

    async def click(self, label, message=None, **values):
        """Fills in the modal, if the button opens one."""
        result = await self.member.click(message or self.message, label=label)
        assert result.acknowledged
        return await self.submit(result, **values) if result.modal else self._took(result)

    async def submit(self, opened, **values):
        return self._took(await self.member.submit_modal(opened, values))

    def _took(self, result):
        assert result.acknowledged
        self.result = result
        shown = [each for each in (result.response, *result.followups) if each]
        assert shown, "the interaction was acknowledged, and nothing was shown"
        self.last = shown[-1]
        self.message = next((each for each in reversed(shown) if each.components), self.message)
        return self

    @property
    def embed(self):
        return self.last.embeds[0]

    @property
    def text(self):
        """Of the latest reply."""
        return text_of(self.last)

    @property
    def board(self):
        return text_of(self.message)

    @property
    def labels(self):
        return [button["label"] for row in self.message.components for button in row["components"]]


def text_of(message):
    embed = message.embeds[0]
    return f"{embed.title or ''}\n{embed.description or ''}"


class Server:
    def __init__(self, env, name="server"):
        self.env, self.guild = env, env.create_guild(name)
        self.id, self.channel = str(self.guild.id), self.guild.create_text_channel("games")

    def seat(self, name, moderator=False, user=None):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))] if moderator else []
        return Seat(self.env, self.guild.add_member(user or self.env.create_user(name), roles=roles), self.channel)


def check_requests(requests):
    """Each is a method, a path and a JSON body."""
    for method, path, body in requests:
        message = (body.get("data") or body) if isinstance(body, dict) else {}
        if message.get("embeds"):
            assert message["allowed_mentions"] == {"parse": []}, f"{method} {path} could ping"
        for attachment in message.get("attachments") or ():
            attachment["id"] = str(attachment["id"])  # Discord's docs number uploads, and its spec has only strings
        if body is not None and _spec():
            validator = next((each for verb, url, each in _spec() if verb == method and url.fullmatch(path)), None)
            assert validator, f"the spec has no {method} {path}"
            assert validator.is_valid(body), f"the spec refuses {method} {path}: {body}"


@cache
def _spec():
    if not (name := os.environ.get("MOTJUSTE_DISCORD_SPEC")):
        return []
    data = Path(name).read_bytes()
    spec = json.loads(gzip.decompress(data) if name.endswith(".gz") else data)
    operations = []
    for path, methods in sorted(spec["paths"].items(), key=lambda item: item[0].count("{")):
        for method, operation in methods.items():
            if method != "parameters" and (
                body := operation.get("requestBody", {}).get("content", {}).get("application/json")
            ):
                validator = Draft202012Validator(body["schema"] | {"components": spec["components"]})
                operations.append((method.upper(), re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), validator))
    return operations
