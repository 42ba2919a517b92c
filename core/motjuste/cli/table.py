"""Playing at the keyboard: draws a game's screens, and turns typed lines into moves."""

import re
import sys
import threading
from collections.abc import Sequence
from queue import Empty, SimpleQueue

import click

from motjuste.cli.terminal import plain
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.games.game import Options, Player
from motjuste.games.host import TERMINAL, Button, Host, Reply, may_take
from motjuste.games.saves import tidy
from motjuste.games.screens import ANYONE, PERSON, STRONG, TIME, Choice, Field, Form, Inputs, Screen, spans
from motjuste.network.view import OWNER, Viewer
from motjuste.text.words import term_key

GUEST = "guest "
_SPEAKER = re.compile(r"([^\W\d_][\w-]{0,29}):(?:\s+|$)(.*)")


def person_named(name: str) -> str:
    return OWNER if term_key(name) in ("", "me") else GUEST + plain(term_key(name))


class Table:
    """Several people may share it: `ann: 2` takes choice 2 as Ann."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.host, self._language = Host(engine), engine.settings.language
        self.player = self._seat(person_named(name))
        self._lines: SimpleQueue[str] = SimpleQueue()

    def play(self, name: str, options: Options) -> None:
        tidy(self.host.store, self.host.clock())
        reply = self.host.start(self.player, name, options)
        threading.Thread(target=self._listen, daemon=True).start()
        self._show(reply)
        try:
            while reply.board.choices:
                reply = self._next(reply)
        except (EOFError, KeyboardInterrupt):
            click.echo()

    def draw(self, screen: Screen) -> None:
        click.secho(f"\n{plain(screen.title)}", bold=True, underline=True)
        click.echo("\n".join(map(self._text, screen.lines)).strip())
        if screen.choices:
            click.echo("  ".join(f"[{n}] {plain(choice.label)}" for n, choice in enumerate(screen.choices, 1)))

    def _next(self, reply: Reply) -> Reply:
        click.echo("> ", nl=False)
        while (line := self._line(timeout=1)) is None:
            if (later := self.host.tick(reply.game)).board != reply.board:
                return self._show(later)
        try:
            return self._show(self._take(reply, line))
        except MotjusteError as error:
            click.echo(self._text(str(error)))
            return reply

    def _take(self, reply: Reply, line: str) -> Reply:
        player, choices = self.player, reply.board.choices
        if speaker := _SPEAKER.fullmatch(line):
            player, line = self._seat(person_named(speaker[1])), speaker[2]
        if line in map(str, range(1, len(choices) + 1)):
            choice, line = choices[int(line) - 1], ""
        elif line and not line.isdecimal() and (typing := self._typing(choices, player)):
            choice = typing
        else:
            raise MotjusteError(f"Type a number from 1 to {len(choices)}.")
        button = Button(reply.game, reply.step, choice.action)
        inputs: Inputs = {}
        if choice.form and line:
            inputs = {choice.form.fields[0].name: [line]}
        elif choice.form:
            form = self.host.form(player, button)
            if isinstance(form, Reply):
                return form
            inputs = self._fill(form, reply.is_public)
        moved = self.host.move(player, button, inputs)
        self.player = player if moved.game != reply.game else self.player
        return moved

    def _typing(self, choices: Sequence[Choice], player: Player) -> Choice | None:
        """The first choice open to this player that takes text."""
        typing = (choice for choice in choices if choice.form and not choice.form.fields[0].picks)
        return next((choice for choice in typing if may_take(choice, player, self.player.viewer.person)), None)

    def _fill(self, form: Form, is_public: bool) -> Inputs:
        hides = bool(form.secret) and is_public
        if hides:
            click.echo("\n".join(["Everyone else, look away.", *map(self._text, form.secret)]))
        asked = [field for field in form.fields if field.is_required or field.takes_many]  # a clue's type can be typed
        inputs = {field.name: self._ask(field) for field in asked}
        if hides:
            click.clear()
        return inputs

    def _ask(self, field: Field) -> list[str]:
        numbered = {str(number): value for number, value in enumerate(field.picks, 1)}
        if numbered:
            gap = "  " if field.takes_many else "\n"
            click.echo(gap.join(f"[{number}] {plain(field.picks[value])}" for number, value in numbered.items()))
        while True:
            click.echo(f"{plain(field.label)}{f' ({field.hint})' * bool(field.hint)}: ", nl=False)
            line = self._line() or ""
            if not numbered:
                return [line]
            parts = re.split(r"[\s,]+" if re.fullmatch(r"[\d\s,]*", line) else ",", line)
            picked = [numbered.get(key, key) for key in map(term_key, parts) if key]
            if set(picked) <= field.picks.keys() and (field.takes_many or len(picked) == 1):
                return picked
            click.echo(
                "Type numbers from the list, or nothing." if field.takes_many else "Type a number from the list."
            )

    def _show(self, reply: Reply) -> Reply:
        for screen in filter(None, (reply.post, reply.aside, reply.board)):
            self.draw(screen)
        if not reply.step and any(ANYONE in choice.players for choice in reply.board.choices):
            click.echo("Others put their name first, as in `ann: 2` or `ann: apple`.")
        return reply

    def _text(self, text: str) -> str:
        def drawn(kind: str, span: str) -> str:
            if kind == TIME:
                left = max(0, round(int(span) - self.host.clock()))
                return f"in {left} seconds" if left < 600 else f"in {left // 3600} h {left % 3600 // 60} min"
            name = "Player 1" if span == OWNER else span.removeprefix(GUEST).title()
            return click.style(plain(name if kind == PERSON else span), bold=kind in (STRONG, PERSON), reset=True)

        return "".join(drawn(kind, span) for kind, span in spans(text))

    def _seat(self, person: str) -> Player:
        return Player(Viewer(person, TERMINAL, self._language), is_moderator=person == OWNER)

    def _listen(self) -> None:
        """In a thread, so that timers run while nobody types. Unbuffered: Python cannot exit past a held buffer."""
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            while line := keyboard.readline(10_000):
                self._lines.put(line.decode("utf-8-sig", "replace"))
        self._lines.put("")

    def _line(self, timeout: float | None = None) -> str | None:
        try:
            line = self._lines.get(timeout=timeout)
        except Empty:
            return None
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            click.echo(plain(line.strip()))
        return line.strip()
