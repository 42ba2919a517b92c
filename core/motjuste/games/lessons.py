"""Entering what a game taught, and the line that says so."""

from collections.abc import Sequence
from dataclasses import replace

from motjuste.community import ledger
from motjuste.community.claims import Claim, in_words
from motjuste.community.rules import Manner, Status
from motjuste.games.game import Turn

MOST_NAMED = 8


def learn(turn: Turn, links: Sequence[Claim], manner: Manner, origin: str, person: str = "") -> str:
    """Call it through `Turn.write`. `person` gave the links, if the mover did not."""
    try:
        teacher = replace(turn.view.viewer, person=person or turn.person)
        statuses = dict(zip(links, ledger.record(turn.store, teacher, links, manner, origin), strict=True))
    except ledger.NotAllowedError as error:
        return f"Nothing was learned. {error}"
    confirmed = [link for link, status in statuses.items() if status == Status.CONFIRMED]
    waiting = [link for link, status in statuses.items() if status != Status.CONFIRMED]
    lines = [f"Taught, with other players' agreement: {in_words(confirmed, MOST_NAMED)}."] * bool(confirmed)
    if waiting and manner != Manner.BLIND:
        later = ", and for everyone here once others agree" * bool(turn.server)
        lines.append(f"Taught for {'the clue-giver' if person else 'you'}{later}: {in_words(waiting, MOST_NAMED)}.")
    elif waiting and not confirmed:
        lines.append("Nothing is taught yet: an answer counts once another player gives it too.")
    return " ".join(lines) or "Nothing was taught."
