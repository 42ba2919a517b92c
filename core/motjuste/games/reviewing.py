"""Review: players confirm or reject the links that others taught, and those that the machine suggests."""

from dataclasses import dataclass, field

from motjuste.community import review
from motjuste.community.claims import Claim, in_words, is_offensive, label_of
from motjuste.community.rules import Status
from motjuste.community.suggest import suggest_any
from motjuste.errors import MotjusteError
from motjuste.games.game import AGAIN, Game, Result, Turn
from motjuste.games.screens import Choice, Inputs, Screen, counted, listed, strong
from motjuste.network.view import View

BATCH, MOST_SUGGESTED = 10, 5


@dataclass(kw_only=True)
class Review(Game):
    name, summary, needs_server = "review", "Confirm or reject the links that are waiting", True

    queue: list[list[str]] = field(default_factory=list)  # each link, then the gloss of its sense
    suggested: list[str] = field(default_factory=list)  # the links that no player taught
    judged: int = 0
    confirmed: list[str] = field(default_factory=list)
    is_moderator: bool = False

    def begin(self, turn: Turn) -> None:
        view, self.is_moderator = turn.view, turn.is_moderator
        links = review.pending(view, BATCH)
        links += [link for link in _suggested(turn, BATCH - len(links)) if link not in links]
        for link in links:
            if not (is_offensive(view, link.start) or is_offensive(view, link.end)):
                gloss = next((sense.gloss for sense in view.senses(link.start) if sense.key == link.sense), "")
                self.queue.append([*link, gloss])
                self.suggested += [str(link)] * (not review.teacher_of(view, link))
        if not self.queue:
            self.end("Nothing is waiting for you. What other players teach shows up here.")

    def screen(self) -> Screen:
        if self.is_over:
            return Screen("Review", self.ending, [Choice(AGAIN.action, "Review more")])
        start, relation, end, _, gloss = self.queue[0]
        is_suggested = str(Claim(start, relation, end)) in self.suggested
        question = f"{'That is my own guess' if is_suggested else 'A player taught that'}. Is it right?"
        lines = [f"{strong(start)}{f' ({gloss})' * bool(gloss)} {label_of(relation)} {strong(end)}", "", question]
        choices = [
            Choice("yes", "Yes", style="success"),
            Choice("no", "No", style="danger"),
            Choice("skip", "Not sure"),
        ]
        if self.is_moderator:
            lines.append("Yes and No are votes. As a moderator, you can also settle it alone.")
            choices.append(Choice("approve", "Approve"))
            choices += [Choice("undo", "Remove"), Choice("ban", "Ban its teacher")] * (not is_suggested)
        return Screen(f"Review: {len(self.queue)} to go", lines, [*choices, Choice("stop", "Stop")])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        link = Claim(*self.queue.pop(0)[:4])
        if action in ("approve", "undo", "ban") and not turn.is_moderator:
            raise MotjusteError("Only a moderator can do that.")
        turn.write(lambda: self._apply(turn, action, link))
        return None

    def abandon(self, turn: Turn) -> None:
        self._finish()

    def _apply(self, turn: Turn, action: str, link: Claim) -> None:
        view = turn.view
        self.judged += action not in ("skip", "stop")
        match action:
            case "yes" | "no":
                status = review.vote(view, link, action == "yes")
                self.confirmed += [in_words([link])] * (action == "yes" and status == Status.CONFIRMED)
            case "skip":
                review.abstain(view, link)
            case "approve":
                review.approve(view, link, turn.server)
                self.confirmed.append(in_words([link]))
            case "undo":
                review.undo(view, link, turn.server)
            case "ban":
                if not (teacher := review.teacher_of(view, link)):
                    raise MotjusteError("Its teacher has taken it back, or is banned already.")
                review.set_banned(turn.store, teacher, turn.server, True)
                self.queue = [each for each in self.queue if self._still_waits(view, Claim(*each[:4]))]
        if action == "stop" or not self.queue:
            self._finish()

    def _still_waits(self, view: View, link: Claim) -> bool:
        return str(link) in self.suggested or review.status_of(view, link) == Status.PENDING

    def _finish(self) -> None:
        taught = f"Now taught: {listed(self.confirmed)}." if self.confirmed else "A link is taught once two confirm it."
        self.end(f"You judged {counted(self.judged, 'link')}. {taught}")


def _suggested(turn: Turn, limit: int) -> list[Claim]:
    """Once one player has confirmed a suggestion, it waits in the queue for a second."""
    found = suggest_any(turn.table, min(limit, MOST_SUGGESTED), turn.random) if limit else []
    links = (Claim(each.start, each.relation, each.end) for each in found)
    return [link for link in links if review.status_of(turn.view, link) == Status.UNSEEN]
