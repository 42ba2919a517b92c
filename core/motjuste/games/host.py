"""Runs games for a front end: who may move, what is stale, timers, and one transaction for each move."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from motjuste.community import consent, ledger
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.games import saves
from motjuste.games.catalogue import KINDS
from motjuste.games.game import AGAIN, PATIENCE, Game, Options, Player, Post, Result, Start, Turn
from motjuste.games.notice import Notice
from motjuste.games.saves import Save
from motjuste.games.screens import ANYONE, MODERATORS, Choice, Form, Inputs, Option, Screen
from motjuste.network.view import OWNER, Viewer

TERMINAL = "terminal"  # the server of those who play at this machine's keyboard
MOST_OPEN, RETRY_SECONDS = 10, 300
PLACE_SECONDS = 15 * 60  # how long after a move its place is good for: Discord bans a bot that keeps using old tokens
STALE = Screen("That button was out of date, so it did nothing.")


@dataclass(frozen=True)
class Button:
    game: str
    step: int
    action: str


@dataclass(frozen=True)
class Reply:
    game: str
    step: int
    board: Screen  # the game as it stands
    is_public: bool
    is_over: bool
    place: str
    is_new: bool = False  # it needs a message of its own; otherwise it replaces the one that was clicked
    aside: Screen | None = None  # for the mover alone
    post: Screen | None = None  # for the whole channel
    previous: "Reply | None" = None  # of a new one: what the message that was clicked should now show


class _OvertakenError(Exception):
    """Another move was saved while this one was being worked out."""


class Host:
    """Safe to share between threads, and a store may have several. A `key` names the interaction."""

    def __init__(self, engine: Engine, clock: Callable[[], float] = time.time, random: Random | None = None) -> None:
        self.engine, self.store, self.clock, self._random = engine, engine.store, clock, random or Random()

    def start(self, player: Player, name: str, options: Options, key: str = "") -> Reply:
        turn = self.turn(player)
        save = self._begin(turn, Start(name, options))
        with self.store.transaction():
            if played := self._played(key):
                return replace(_reply(played), is_new=True)
            self._commit(turn, key, new=save)
        return replace(_reply(save), is_new=True)

    def form(self, player: Player, button: Button) -> Form | Reply:
        """What a choice asks before it is taken. Quick: it neither ranks nor writes, but for a newcomer's notice."""
        save = self._load(button.game)
        if not (choice := self._choice(player, save, button)) or not choice.form:
            return replace(_reply(save), aside=STALE)
        return self._notice(player, save) or choice.form

    def move(self, player: Player, button: Button, inputs: Inputs, key: str = "", place: str = "") -> Reply:
        """`place` is kept, and comes back with the replies of timers."""
        while True:
            try:
                return self._move(player, button, inputs, key, place)
            except _OvertakenError:
                continue

    def due(self) -> list[str]:
        """The games whose timers have run out."""
        return [game for (game,) in self.store.rows("SELECT id FROM games WHERE due <= ? ORDER BY due", [self.clock()])]

    def tick(self, game_id: str) -> Reply:
        """Play whatever the clock calls for, and give the game as it then stands."""
        save = self._caught_up(game_id)
        is_in_reach = self.clock() < save.expires - save.game.patience + PLACE_SECONDS
        return replace(_reply(save), place=save.place if is_in_reach else "")

    def leave(self, game_id: str) -> Reply:
        """Its players have gone. It ends now, unless it is a kind that waits for days."""
        now = self.clock()
        sql = "UPDATE games SET expires = :now WHERE id = :id AND due NOT NULL AND expires <= :soon"
        self.store.rows(sql, {"now": now, "id": game_id, "soon": now + PATIENCE})
        return self.tick(game_id)

    def postpone(self, game_id: str) -> None:
        """Leave a timer that failed alone for a while."""
        self.store.rows(
            "UPDATE games SET due = ? WHERE id = ? AND due NOT NULL", (self.clock() + RETRY_SECONDS, game_id)
        )

    def place(self, game_id: str, place: str) -> None:
        self.store.rows("UPDATE games SET place = ? WHERE id = ?", (place, game_id))

    def turn(self, player: Player) -> Turn:
        viewer = player.viewer
        seen_by = replace(viewer, person=OWNER) if viewer.server == TERMINAL else viewer  # guests get the owner's index
        view = replace(self.engine.view(seen_by), viewer=viewer)
        return Turn(view, player.is_moderator, self.clock(), self._random, viewer.server not in ("", TERMINAL))

    def _move(self, player: Player, button: Button, inputs: Inputs, key: str, place: str) -> Reply:
        if played := self._played(key):
            return _reply(played)
        save = self._caught_up(button.game)
        if not (choice := self._choice(player, save, button)):
            return replace(_reply(save), aside=STALE)
        if notice := self._notice(player, save):
            return notice
        game, turn = save.game, self.turn(player._replace(viewer=replace(player.viewer, language=save.language)))
        result: Result = game.again() if choice.action == AGAIN.action else game.move(turn, choice.action, inputs)
        game.moved()
        new = self._begin(turn, result, isinstance(game, Notice)) if isinstance(result, Start) else None
        needs_message = bool(new and (new.game.is_public or game.is_public))  # a public result stays to be seen
        (new if new and not needs_message else save).place = place
        save.expires = turn.now + game.patience
        with self.store.transaction():
            if self._played(key) or not saves.is_current(self.store, save):
                raise _OvertakenError
            self._commit(turn, key, old=save, new=new)
        for step in turn.afterwards:
            step()
        if new:
            return replace(_reply(new), is_new=True, previous=_reply(save)) if needs_message else _reply(new)
        if isinstance(result, Post):
            return replace(_reply(save), post=result.screen)
        return replace(_reply(save), aside=result if isinstance(result, Screen) else None)

    def _begin(self, turn: Turn, start: Start, has_agreed: bool = False) -> Save:
        viewer = turn.view.viewer
        if not (kind := KINDS.get(start.name)):
            raise MotjusteError(f"There is no game {start.name[:40]!r}.")
        if kind.needs_server and not viewer.server:
            raise MotjusteError("This one needs other people: start it in a server.")
        chosen = {option.name: _checked(option, start.options.get(option.name)) for option in kind.options}
        if not has_agreed and self._needs_notice(viewer, kind):
            kind, chosen = Notice, {"game": kind.name, "options": chosen}
        sql = "SELECT count(*) FROM games WHERE owner = ? AND due <= ?"  # a challenge that waits is not in play
        ((playing,),) = self.store.rows(sql, (viewer.person, turn.now + PATIENCE))
        if kind.learns and viewer.server != TERMINAL and playing >= MOST_OPEN:
            raise MotjusteError(f"You have {MOST_OPEN} games open. Finish one, or wait a quarter of an hour.")
        game = kind(owner=viewer.person, chosen=chosen)
        game.begin(turn)
        return Save(secrets.token_hex(6), game, viewer.server, viewer.language, expires=turn.now + kind.patience)

    def _commit(self, turn: Turn, key: str, old: Save | None = None, new: Save | None = None) -> None:
        for step in turn.writes:
            step()
        if old:
            saves.update(self.store, old)
        if new:
            saves.insert(self.store, new)
        if key and (shown := new or old):
            self.store.rows("INSERT INTO moves VALUES (?, ?, ?)", (key, shown.id, turn.now))

    def _caught_up(self, game_id: str) -> Save:
        while (due := (save := self._load(game_id)).due) is not None and due <= self.clock():
            turn = self.turn(Player(save.viewer))
            if save.expires <= turn.now:
                save.game.abandon(turn)
                save.game.step += 1
            else:
                save.game.tick(turn)
            with self.store.transaction():
                if saves.is_current(self.store, save):
                    self._commit(turn, "", old=save)
        return save

    def _load(self, game_id: str) -> Save:
        if save := saves.load(self.store, KINDS, game_id):
            return save
        raise MotjusteError("That game ended a while ago. Start a new one: /help lists them.")

    def _played(self, key: str) -> Save | None:
        rows = self.store.rows("SELECT game FROM moves WHERE key = ?", (key,))
        return self._load(rows[0][0]) if rows else None

    def _choice(self, player: Player, save: Save, button: Button) -> Choice | None:
        """None if the button is stale. Refuses a player who may not press it."""
        choice = next((each for each in save.game.screen().choices if each.action == button.action), None)
        if choice is None or button.step != save.game.step:
            return None
        if player.viewer.server != save.server or not may_take(choice, player, save.game.owner):
            raise MotjusteError(choice.refusal)
        return choice

    def _notice(self, player: Player, save: Save) -> Reply | None:
        return self.start(player, Notice.name, {}) if self._needs_notice(player.viewer, type(save.game)) else None

    def _needs_notice(self, viewer: Viewer, kind: type[Game]) -> bool:
        if not kind.learns or viewer.server == TERMINAL:
            return False
        if ledger.is_banned(self.store, viewer.person, viewer.server):
            raise MotjusteError("You are banned from the games here.")
        return not consent.has_read_notice(self.store, viewer.person)


def may_take(choice: Choice, player: Player, owner: str) -> bool:
    roles = {player.viewer.person, ANYONE, *([MODERATORS] if player.is_moderator else [])}
    return not roles.isdisjoint(choice.players or [owner])


def _reply(save: Save) -> Reply:
    game = save.game
    return Reply(save.id, game.step, game.screen(), game.is_public, game.is_over, save.place)


def _checked(option: Option, value: object) -> object:
    value = option.default if value is None else value
    if value is None:
        raise MotjusteError(f"This game needs a {option.name}.")
    if option.among and value != option.default and value not in option.among:
        among = option.among
        allowed = f"from {among[0]} to {among[-1]}" if isinstance(among, range) else f"one of {', '.join(among)}"
        raise MotjusteError(f"The option {option.name} must be {allowed}.")
    return value
