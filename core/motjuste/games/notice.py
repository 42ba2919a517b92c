"""What a player is told before their first game."""

from dataclasses import dataclass

from motjuste.community import consent
from motjuste.games.game import Game, Result, Start, Turn
from motjuste.games.screens import Choice, Inputs, Screen

NOTICE = (
    "These games teach a word-finder. The clues and answers that you give in them, and the links that you teach or"
    " review, are stored with your Discord id and count towards links between words.",
    "Other players may see those links, with no name. The channel can watch you play AKI and party, and your points"
    " show on this server's leaderboard.",
    "The bot never reads chat, keeps no searches, and fits no model on your text."
    " Nothing of yours is exported unless you opt in.",
    "/privacy shows what is stored, and erases it.",
)


@dataclass(kw_only=True)
class Notice(Game):
    name, summary, learns = "notice", "What the bot learns from", False

    def screen(self) -> Screen:
        if self.is_over:
            return Screen("Before you play", self.ending)
        return Screen("Before you play", NOTICE, [Choice("agree", "Got it", style="success"), Choice("no", "Not now")])

    def move(self, turn: Turn, action: str, inputs: Inputs) -> Result:
        if action == "no":
            self.chosen = {}
            self.end("Nothing has been learned from you. /word, /define and /synonyms work all the same.")
            return None
        turn.write(lambda: consent.accept_notice(turn.store, turn.person))
        self.end("Thank you." if self.chosen else "Thank you. Now press that button again.")
        return Start(self.chosen["game"], self.chosen["options"]) if self.chosen else None
