"""Just enough of Discord, on loopback, to run the real `motjuste-bot` process against."""

import asyncio
import itertools
import json
import os
import sys
import time
from dataclasses import dataclass, field

from aiohttp import web

TOKEN, APPLICATION = "stand.in-token", "42"
# Runs the installed entry point, with both of discord.py's addresses turned to the stand-in.
LAUNCH = """
import sys, discord, yarl
from importlib.metadata import entry_points
address = sys.argv.pop(1)
discord.http.Route.BASE = f"http://{address}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
entry_points(group="console_scripts")["motjuste-bot"].load()()
"""


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def message(content):
    blank = {"content": "", "embeds": [], "attachments": [], "mentions": [], "mention_roles": [], "type": 0}
    flags = {"pinned": False, "tts": False, "mention_everyone": False, "edited_timestamp": None}
    return {"id": "7", "channel_id": "5", "author": user(APPLICATION), **blank, **flags, **content}


@dataclass
class Exchange:
    """One interaction, and the bot's answer."""

    event: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float = 0  # seconds after it was sent
    answered: float = 0
    shown: asyncio.Future = field(default_factory=asyncio.Future)
    followed: asyncio.Future = field(default_factory=asyncio.Future)  # what was shown next, if anything

    @property
    def text(self):
        return self.shown.result()["embeds"][0].get("description", "")

    @property
    def buttons(self):
        rows = self.shown.result().get("components") or []
        return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}


class StandIn:
    async def __aenter__(self):
        self.requests, self.identified, self.process = [], [], None
        self._exchanges, self._numbers = {}, itertools.count(1 << 40)
        app = web.Application()
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        await self.kill()
        await self._runner.cleanup()

    async def launch(self, home, *arguments, token=TOKEN, prefix=()):
        environment = os.environ | {"MOTJUSTE_HOME": str(home), "MOTJUSTE_BOT_TOKEN": token}
        command = [*prefix, sys.executable, "-c", LAUNCH, self.address, *arguments]
        self.connected = asyncio.Event()
        self.process = await asyncio.create_subprocess_exec(*command, env=environment, stderr=asyncio.subprocess.PIPE)
        self.log = asyncio.create_task(self.process.stderr.read())

    async def start(self, home, *arguments, **options):
        await self.launch(home, *arguments, **options)
        await asyncio.wait([self.log, asyncio.create_task(self.connected.wait())], return_when=asyncio.FIRST_COMPLETED)
        assert self.connected.is_set(), self.log.result().decode()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    def slash(self, person, name, /, **options):
        values = [{"name": key, "type": 4 if isinstance(v, int) else 3, "value": v} for key, v in options.items()]
        return self._event(person, 2, {"id": "1", "name": name, "type": 1, "options": values})

    def click(self, person, custom_id):
        return self._event(person, 3, {"custom_id": custom_id, "component_type": 2})

    def submit(self, person, custom_id, **texts):
        fields = [{"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in texts.items()]
        return self._event(person, 5, {"custom_id": custom_id, "components": fields})

    async def send(self, event):
        exchange = self._exchanges[event["token"]] = Exchange(event)
        await self._dispatch("INTERACTION_CREATE", event)
        await exchange.shown
        return exchange

    async def command(self, person, name, /, **options):
        """Accepts the notice, if one comes first."""
        reply = await self.send(self.slash(person, name, **options))
        if "Got it" in reply.buttons:
            reply = await self.send(self.click(person, reply.buttons["Got it"]))
            if reply.text == "Thank you.":  # a public game comes as a message of its own
                await reply.followed
                reply.shown = reply.followed
        return reply

    async def fill(self, person, custom_id, **texts):
        """Opens a button's modal and submits it. Gives both exchanges."""
        opened = await self.send(self.click(person, custom_id))
        if "custom_id" not in (form := opened.shown.result()):
            return opened, opened
        return opened, await self.send(self.submit(person, form["custom_id"], **texts))

    def _event(self, person, kind, data):
        """A person's server is their number of thousands."""
        number = next(self._numbers)
        member = {"user": user(person), "roles": [], "flags": 0, "permissions": "0"}
        names = {
            "id": str(number),
            "token": f"t{number}",
            "application_id": APPLICATION,
            "guild_id": str(person // 1000),
        }
        return names | {"type": kind, "data": data, "member": member, "version": 1, "attachment_size_limit": 1 << 20}

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "s": next(self._numbers), "t": name, "d": data})

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            if frame.type != web.WSMsgType.TEXT:
                break
            if (payload := frame.json())["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2:
                self.identified.append(payload["d"])
                session = {"session_id": "s", "resume_gateway_url": f"ws://{self.address}/gateway", "guilds": []}
                await self._dispatch(
                    "READY", session | {"user": user(APPLICATION), "application": {"id": APPLICATION, "flags": 0}}
                )
                self.connected.set()
        return socket

    async def _rest(self, request):
        body = await request.json() if request.content_type == "application/json" and request.can_read_body else None
        if request.content_type == "multipart/form-data":  # a reply with a picture
            body = json.loads((await request.post())["payload_json"])
        self.requests.append((request.method, request.path, body))
        match request.path.split("/")[1:]:
            case ["interactions", number, token, "callback"]:
                self._heard(token, body.get("data") if body["type"] in (4, 7, 9) else None)
                return _json({"interaction": {"id": number, "type": 2}})
            case ["webhooks", _, token, *_]:
                self._heard(token, body or {"embeds": [{}]})
                return _json(message({}))
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            case ["users", "@me"]:
                return _json(user(APPLICATION))
            case ["oauth2", "applications", "@me"]:
                about = {"id": APPLICATION, "name": "motjuste", "description": "", "icon": None, "verify_key": ""}
                return _json(
                    about | {"bot_public": True, "bot_require_code_grant": False, "owner": user(1), "flags": 0}
                )
        return _json([])

    def _heard(self, token, shown):
        exchange = self._exchanges[token]
        exchange.acknowledged = exchange.acknowledged or time.perf_counter() - exchange.sent
        if shown and not exchange.shown.done():
            exchange.answered = time.perf_counter() - exchange.sent
            exchange.shown.set_result(shown)
        elif shown and not exchange.followed.done():
            exchange.followed.set_result(shown)


def _json(value, status=200):
    # discord.py reads a body as JSON only under this exact type, with no charset.
    return web.Response(body=json.dumps(value).encode(), status=status, content_type="application/json")
