"""Playing at the keyboard: draws a game's screens, and turns typed lines into moves."""

import re
import shutil
import sys
import textwrap
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

import click

from motjuste.cli.terminal import plain
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.games.game import Options, Player
from motjuste.games.host import TERMINAL, Button, Host, Reply, may_take
from motjuste.games.saves import tidy
from motjuste.games.screens import (
    ANYONE,
    MODERATORS,
    PERSON,
    TIME,
    Choice,
    Field,
    Form,
    Inputs,
    Screen,
    counted,
    spans,
)
from motjuste.network.view import OWNER, View, Viewer
from motjuste.text.words import term_key

GUEST, UNBROKEN = "guest ", "\u00a0"
_SHORT_FOR = {"y": "yes", "n": "no", "q": "quit", "give up": "quit"}
_SPEAKER = re.compile(r"([^\W\d_][\w-]{0,29}):(?:\s+|$)(.*)")


def person_named(name: str) -> str:
    return OWNER if term_key(name) in ("", "me") else GUEST + plain(term_key(name))


class Table:
    """Several people may share it: `ann: 2` takes choice 2 as Ann."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.host, self._language = Host(engine), engine.settings.language
        self.player = self._seat(person_named(name))
        self._lines: SimpleQueue[str] = SimpleQueue()

    def view(self) -> View:
        return self.host.turn(self.player).view

    def play(self, name: str, options: Options) -> None:
        tidy(self.host.store, self.host.clock())
        try:
            reply = self.host.start(self.player, name, options)
        except MotjusteError as error:
            raise MotjusteError(self._text(str(error))) from error  # it may name a time
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._show(reply)
            while reply.board.choices:
                reply = self._next(reply)
        except (EOFError, KeyboardInterrupt):
            click.echo()
            if (left := self.host.leave(reply.game)).board != reply.board:
                self.draw(replace(left.board, choices=()))

    def draw(self, screen: Screen) -> None:
        click.secho(f"\n{plain(screen.title)}", bold=True, underline=True)
        _print("\n".join(map(self._text, screen.lines)).strip())
        _print(_numbered(choice.label for choice in screen.choices))

    def _next(self, reply: Reply) -> Reply:
        click.echo("> ", nl=False)
        while (line := self._line(timeout=1)) is None:
            if (later := self.host.tick(reply.game)).board != reply.board:
                return self._show(later)
        try:
            return self._take(reply, line)
        except MotjusteError as error:
            _print(self._text(str(error)))
            return reply

    def _take(self, reply: Reply, line: str) -> Reply:
        player = self.player
        if speaker := _SPEAKER.fullmatch(line):
            player, line = self._seat(person_named(speaker[1])), speaker[2]
        choice, line = self._meant(reply.board.choices, player, line)
        if not speaker and len(choice.players) == 1 and choice.players[0] not in (ANYONE, MODERATORS):
            player = self._seat(choice.players[0])  # it can be nobody else
        button = Button(reply.game, reply.step, choice.action)
        if not choice.form or line:
            moved = self.host.move(player, button, {choice.form.fields[0].name: [line]} if choice.form else {})
        elif isinstance(form := self.host.form(player, button), Reply):
            moved = form
        else:
            with self._in_secret(form.secret if reply.is_public else ()):
                moved = self._fill(form, partial(self.host.move, player, button)) or reply
        self.player = player if moved.game != reply.game else self.player
        return self._show(moved)

    def _meant(self, choices: Sequence[Choice], player: Player, line: str) -> tuple[Choice, str]:
        """The choice, and what was typed for its form. `yes`, `no`, `pass` and `quit` are never taken for clues."""
        said, actions = _SHORT_FOR.get(line.lower(), line.lower()), {choice.action: choice for choice in choices}
        takes_text = (choice for choice in choices if choice.form and not choice.form.fields[0].picks)
        typing = next((choice for choice in takes_text if may_take(choice, player, self.player.viewer.person)), None)
        named = {str(number): choice for number, choice in enumerate(choices, 1)}
        named |= {} if typing else {choice.label.lower(): choice for choice in choices}
        named |= {word: actions[word] for word in ("yes", "no", "pass", "quit") if word in actions}
        if typing and "yes" in actions:
            named.setdefault("no", typing)
        if said in named:
            return named[said], ""
        if said == "quit":
            raise EOFError
        if typing and line and not line.isdecimal():
            return typing, line
        numbers = f"a number from 1 to {len(choices)}" if len(choices) > 1 else "1"
        raise MotjusteError(f"Type {'your answer, or ' * bool(typing)}{numbers}. Ctrl-C leaves.")

    @contextmanager
    def _in_secret(self, lines: Sequence[str]) -> Iterator[None]:
        if lines and sys.stdin.isatty():
            click.echo("Everyone else, look away. Then press Enter.", nl=False)
            self._line()
        _print("\n".join(map(self._text, lines)))
        try:
            yield
        finally:
            if lines:
                click.clear()

    def _fill(self, form: Form, submit: Callable[[Inputs], Reply]) -> Reply | None:
        """Asks until the answer is accepted, or is empty."""
        asked = [field for field in form.fields if field.is_required or field.takes_many]  # a clue's type can be typed
        if picks := asked[0].picks:  # a form's fields share them
            _print(_numbered(picks.values(), "  " if asked[0].takes_many else "\n"))
            click.echo(f"Type {'numbers' if asked[0].takes_many else 'a number'}, or just Enter for none.")
        while inputs := {field.name: values for field in asked if (values := self._ask(field))}:
            try:
                return submit(inputs)
            except MotjusteError as error:
                _print(self._text(f"{error} Enter goes back."))
        return None

    def _ask(self, field: Field) -> list[str]:
        numbered = {str(number): value for number, value in enumerate(field.picks, 1)}
        while True:
            click.echo(plain(field.label) + (" " if field.label.endswith("...") else ": "), nl=False)
            line = self._line()
            if not line or not numbered:
                return [line] if line else []
            parts = re.split(r"[\s,]+" if re.fullmatch(r"[\d\s,]*", line) else ",", line)
            picked = [numbered.get(key, key) for key in map(term_key, parts) if key]
            if set(picked) <= field.picks.keys() and (field.takes_many or len(picked) == 1):
                return picked
            click.echo("That is not in the list.")

    def _show(self, reply: Reply) -> Reply:
        for screen in filter(None, (reply.post, reply.aside, reply.board)):
            self.draw(screen)
        if any(ANYONE in choice.players for choice in reply.board.choices):
            click.echo("Guests put their name first, as in `ann: 2` or `ann: apple`.")
        return reply

    def _text(self, text: str) -> str:
        def drawn(kind: str, span: str) -> str:
            if kind == TIME:
                left = max(0, round(int(span) - self.host.clock()))
                return f"in {counted(left, 'second')}" if left < 600 else f"in {left // 3600} h {left % 3600 // 60} min"
            name = "Player 1" if span == OWNER else span.removeprefix(GUEST).title()
            return click.style(plain(name if kind == PERSON else span), bold=True) if kind else plain(span)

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


def _numbered(labels: Iterable[str], gap: str = "  ") -> str:
    return gap.join(f"[{number}] {plain(label)}".replace(" ", UNBROKEN) for number, label in enumerate(labels, 1))


def _print(text: str) -> None:
    """A terminal would break long lines in the middle of a word."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for line in text.splitlines():
        click.echo(textwrap.fill(line, width, break_on_hyphens=False).replace(UNBROKEN, " "))
