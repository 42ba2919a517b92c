"""Screens and forms as Discord's embeds, buttons and modals, and back again."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord import ui

from motjuste.games.host import Button, Reply
from motjuste.games.screens import PERSON, STRONG, TIME, Field, Form, Inputs, Screen, spans

ASK, MOVE = "ask", "move"  # what a custom id wants: a choice's form, or the choice itself
COLOUR, LONGEST_TEXT, LONGEST_TITLE = 0x3F7CAC, 4_000, 256
LARGEST_FILE = 8_000_000  # Discord takes 10 MiB
_SPECIAL = re.compile(r"[\\*_~|`<>#\[\]@]|:(?=/)|^-(?= )")


def escaped(text: str) -> str:
    """Text that cannot ping, link or format."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def markdown(lines: Iterable[str]) -> str:
    def drawn(kind: str, text: str) -> str:
        if kind in (PERSON, TIME) and text.isdecimal():
            return f"<@{text}>" if kind == PERSON else f"<t:{text}:R>"
        return f"**{escaped(text)}**" if kind == STRONG else escaped(text)

    text = "\n".join("".join(drawn(*span) for span in spans(line)) for line in lines).strip()
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 4].rpartition("\n")[0] + "\n..."


def embed(screen: Screen) -> discord.Embed:
    drawn = discord.Embed(
        title=escaped(screen.title)[:LONGEST_TITLE], description=markdown(screen.lines), colour=COLOUR
    )
    if screen.file and screen.file[0].endswith(".png"):
        drawn.set_image(url=f"attachment://{screen.file[0]}")
    return drawn


def files(screen: Screen) -> list[discord.File]:
    if not screen.file:
        return []
    name, content = screen.file
    if len(content) > LARGEST_FILE:
        name, content = f"{name}.gz", gzip.compress(content)
    return [discord.File(io.BytesIO(content), name)]


def buttons(reply: Reply) -> ui.View:
    view = ui.View(timeout=None)
    for choice in reply.board.choices:
        name = custom_id(ASK if choice.form else MOVE, Button(reply.game, reply.step, choice.action))
        view.add_item(ui.Button(label=choice.label[:80], style=discord.ButtonStyle[choice.style], custom_id=name))
    view.stop()  # so that discord.py keeps no copy: every click goes to one router, and the state is in the store
    return view


def modal(form: Form, button: Button) -> ui.Modal:
    drawn = ui.Modal(title=form.title[:45], custom_id=custom_id(MOVE, button))
    if form.secret:
        drawn.add_item(ui.TextDisplay(markdown(form.secret)))
    for field in form.fields:
        drawn.add_item(ui.Label(text=field.label[:45], component=_control(field)))
    drawn.stop()
    return drawn


def custom_id(wanted: str, button: Button) -> str:
    return f"{wanted}:{button.game}:{button.step}:{button.action}"


def read_custom_id(text: str) -> tuple[str, Button]:
    """One that is not ours names no game, so its player is told that the game has ended."""
    match = re.fullmatch(rf"({ASK}|{MOVE}):(\w+):(\d+):(.+)", text)
    return (match[1], Button(match[2], int(match[3]), match[4])) if match else (ASK, Button("", 0, ""))


def read_inputs(data: Mapping[str, Any]) -> Inputs:
    controls = _controls(data.get("components", ()))
    return {each["custom_id"]: each.get("values") or [each.get("value") or ""] for each in controls}


def _controls(components: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    return (label["component"] for label in components if "component" in label)


def _control(field: Field) -> ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.is_required, "placeholder": field.hint or None}
    if not field.picks:
        style = discord.TextStyle.paragraph if field.takes_many else discord.TextStyle.short
        return ui.TextInput(style=style, max_length=field.longest, **common)
    options = [discord.SelectOption(label=label[:100] or value, value=value) for value, label in field.picks.items()]
    most = len(options) if field.takes_many else 1
    return ui.Select(options=options, min_values=int(field.is_required), max_values=most, **common)
