"""The games. To add one, write its module and list it here: the terminal and the bot pick it up."""

from motjuste.games.aki import Aki
from motjuste.games.associations import Associations
from motjuste.games.challenge import Challenge
from motjuste.games.game import Game
from motjuste.games.notice import Notice
from motjuste.games.party import Party
from motjuste.games.privacy import Privacy
from motjuste.games.reviewing import Review
from motjuste.games.senses import Senses
from motjuste.games.sorting import Sorting
from motjuste.games.taboo import Taboo
from motjuste.games.teaching import Teach

GAMES: list[type[Game]] = [
    Aki,
    Taboo,
    Challenge,
    Party,
    Associations,
    Sorting,
    Senses,
    Review,
]
CHORES: list[type[Game]] = [Teach, Privacy]  # the bot runs these as it does games; the terminal has commands for them
KINDS = {kind.name: kind for kind in [*GAMES, *CHORES]} | {Notice.name: Notice}
