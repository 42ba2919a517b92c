"""From the events of one link to its weight in each scope. Nothing here touches the store."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from motjuste.network.view import EVERYONE, person_scope, server_scope

NOBODY, EVERYWHERE = "", "*"  # the person behind a machine's suggestion; the server of the operator's acts
QUORUM = 2
VOICES = {0: 0.35, 10: 0.40, 50: 0.45}  # a player's weight, by how many agreements they have in that server
APPROVED = 0.9


class Act(StrEnum):
    ASSERT = "assert"
    DENY = "deny"
    ABSTAIN = "abstain"
    APPROVE = "approve"
    UNDO = "undo"


class Manner(StrEnum):
    TAUGHT = "taught"  # holds for its teacher at once, and waits in review
    HINTED = "hinted"  # the same at half strength: a sideways clue
    BLIND = "blind"  # a game's answer, unseen and weightless until another player gives it
    REVIEW = "review"  # said of a link that was shown


class Status(StrEnum):
    UNSEEN = "unseen"
    PENDING = "pending"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


_PERSONAL: dict[str, float] = {Manner.TAUGHT: 1.0, Manner.HINTED: 0.5}


class Event(NamedTuple):
    act: str
    manner: str
    person: str
    server: str


@dataclass
class Tally:
    """What was said of a link in one server. Each person counts once, for what they said last."""

    backers: dict[str, float] = field(default_factory=dict)  # and how strongly
    deniers: set[str] = field(default_factory=set)
    reviewers: set[str] = field(default_factory=set)  # who saw the link before they spoke
    verdict: str = ""
    teacher: str | None = None  # who put it up for review

    def add(self, event: Event) -> None:
        person = event.person
        if event.act in (Act.APPROVE, Act.UNDO):
            self.verdict = event.act
            return
        if event.act == Act.ASSERT and event.manner != Manner.BLIND and self.teacher is None:
            self.teacher = NOBODY if event.manner == Manner.REVIEW else person
        if person == NOBODY:
            return
        if event.manner == Manner.REVIEW and person not in self.backers:
            self.reviewers.add(person)
        if event.act == Act.DENY:
            self.backers.pop(person, None)
            self.deniers.add(person)
        elif event.act == Act.ASSERT:
            self.deniers.discard(person)
            self.backers[person] = max(self.backers.get(person, 0), 0.5 if event.manner == Manner.HINTED else 1)

    @property
    def opponents(self) -> set[str]:
        """One voice alone changes nothing for anyone else, against a link or for it."""
        return self.deniers if len(self.deniers) >= QUORUM else set()

    @property
    def is_agreed(self) -> bool:
        confirmers = len(self.reviewers & self.backers.keys())
        has_quorum = max(confirmers, len(self.backers) - confirmers) >= QUORUM
        return has_quorum and len(self.backers) > len(self.opponents) and self.verdict != Act.UNDO

    @property
    def status(self) -> Status:
        if self.is_agreed or self.verdict == Act.APPROVE:
            return Status.CONFIRMED
        if self.verdict == Act.UNDO or self.opponents:
            return Status.REJECTED
        return Status.UNSEEN if self.teacher is None else Status.PENDING

    def weight(self, voice: Callable[[str], float]) -> float:
        agreed = 0.0
        if self.is_agreed:
            backing = sum(voice(person) * strength for person, strength in sorted(self.backers.items()))
            agreed = min(1, backing) * (1 - len(self.opponents) / len(self.backers))
        return round(max(agreed, APPROVED * (self.verdict == Act.APPROVE)), 4)


def tallies(events: Iterable[Event]) -> dict[str, Tally]:
    """By server. Outside one, people have nobody to agree with, and only suggestions wait for review."""
    found: defaultdict[str, Tally] = defaultdict(Tally)
    for event in events:
        if event.server or event.person == NOBODY:
            found[event.server].add(event)
    return dict(found)


def voice(agreements: int) -> float:
    return max(weight for needed, weight in VOICES.items() if agreements >= needed)


def weights(
    events: Sequence[Event], voice_of: Callable[[str, str], float], is_trusted: Callable[[str], bool]
) -> dict[str, float]:
    """By scope. `voice_of` takes a person and a server."""
    servers = tallies(events)
    operator = servers.pop(EVERYWHERE, Tally()).verdict
    local = {
        server: tally.weight(lambda person, server=server: voice_of(person, server))  # type: ignore[misc]
        for server, tally in servers.items()
        if operator != Act.UNDO
    }
    trusted = {server: servers[server] for server in local if servers[server].is_agreed and is_trusted(server)}
    found = _personal(events) | {server_scope(server): weight for server, weight in local.items()}
    found[EVERYONE] = max(APPROVED * (operator == Act.APPROVE), _shared(trusted, local))
    return {scope: weight for scope, weight in found.items() if weight}


def _personal(events: Iterable[Event]) -> dict[str, float]:
    found: dict[str, float] = {}
    for event in events:
        scope = person_scope(event.person)
        if event.act == Act.ASSERT and event.manner in _PERSONAL:
            found[scope] = max(found.get(scope, 0), _PERSONAL[event.manner])
        elif event.act == Act.DENY:
            found[scope] = -_PERSONAL.get(event.manner, 0)
    return found


def _shared(trusted: Mapping[str, Tally], local: Mapping[str, float]) -> float:
    """Two trusted servers must agree, each with a quorum of players that the other does not need."""
    pairs = (
        min(local[one], local[other])
        for one, other in combinations(trusted, 2)
        if len(trusted[one].backers | trusted[other].backers) >= 2 * QUORUM
    )
    return max(pairs, default=0)
