"""What every game is, and what it is given to play a move with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, NamedTuple

from motjuste.community.rules import NOBODY
from motjuste.games.screens import Choice, Inputs, Option, Screen
from motjuste.network.view import View, Viewer
from motjuste.store import Store

Options = Mapping[str, Any]
AGAIN = Choice("again", "Play again", style="primary")
PATIENCE = 14 * 60  # seconds; Discord lets a message be edited for 15 minutes after a click


class Player(NamedTuple):
    viewer: Viewer
    is_moderator: bool = False


class Start(NamedTuple):
    """A move's result: begin this game."""

    name: str
    options: Options


class Post(NamedTuple):
    """A move's result: show this to the whole channel."""

    screen: Screen


Result = Screen | Start | Post | None  # a Screen is for the mover's eyes alone


@dataclass
class Turn:
    view: View  # the mover's; when a timer runs out, that of the game's owner
    is_moderator: bool
    now: float
    random: Random
    has_company: bool  # it is played in a Discord server
    writes: list[Callable[[], object]] = field(default_factory=list)
    afterwards: list[Callable[[], object]] = field(default_factory=list)  # run once the move is committed
    spent: set[str] = field(default_factory=set)  # words that a game started by this move must not deal

    @property
    def person(self) -> str:
        return self.view.viewer.person

    @property
    def server(self) -> str:
        return self.view.viewer.server

    @property
    def store(self) -> Store:
        return self.view.store

    @property
    def table(self) -> View:
        """The network that the whole server shares, with nobody's personal links."""
        return replace(self.view, viewer=replace(self.view.viewer, person=NOBODY))

    @property
    def audience(self) -> View:
        """For whatever others may come to see. Alone, or at the keyboard, that is the mover's own view."""
        return self.table if self.has_company else self.view

    def write(self, step: Callable[[], object]) -> None:
        """Run this in the move's transaction, just before the game is saved. It must be quick: no ranking."""
        self.writes.append(step)


@dataclass(kw_only=True)
class Game(ABC):
    """A subclass's fields are its state. They are stored as JSON, so tuples come back as lists.

    A move may be slow, and may be played again if another got in first, so it writes only through `Turn.write`.
    To refuse a move, raise MotjusteError: the player sees why, and nothing changes.
    """

    name: ClassVar[str]
    summary: ClassVar[str]  # 100 characters at most
    options: ClassVar[Sequence[Option]] = ()
    is_public: ClassVar[bool] = False
    needs_server: ClassVar[bool] = False
    learns: ClassVar[bool] = True  # so its players must have read the notice, and not be banned
    patience: ClassVar[float] = PATIENCE

    owner: str
    chosen: dict[str, Any]  # every option's value
    step: int = 0  # a button drawn at an earlier step does nothing
    deadline: float | None = None  # when to call `tick`
    is_over: bool = False
    ending: list[str] = field(default_factory=list)  # the last screen's lines

    def begin(self, turn: Turn) -> None:  # noqa: B027
        """Deal the word, and the like."""

    @abstractmethod
    def screen(self) -> Screen:
        """From the state alone."""

    @abstractmethod
    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        """`action` is a choice on the current screen that the mover may take. AGAIN is dealt with for you."""

    def again(self) -> Start:
        return Start(self.name, {name: value for name, value in self.chosen.items() if name != "word"})

    def moved(self) -> None:
        """After each move. Games where several play at once count their steps differently."""
        self.step += 1

    def tick(self, turn: Turn) -> None:
        """The deadline has come."""
        self.deadline = None

    def abandon(self, turn: Turn) -> None:
        """Nobody has moved for too long. End, and reveal any secret."""
        self.end("This game was left. Nothing was taught.")

    def drop(self, person: str) -> bool:
        """Remove every trace of a person who is being erased. False if the game must go with them."""
        return False

    def end(self, *lines: str) -> None:
        self.is_over, self.deadline, self.ending = True, None, list(filter(None, lines))
