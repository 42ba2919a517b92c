"""An empty store beside the usual cache, so that a benchmark neither rebuilds the index nor touches what was taught."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from motjuste.community import consent
from motjuste.games.game import Player
from motjuste.network.view import Viewer
from motjuste.settings import Home


@contextmanager
def scratch_home():
    cache = Home.locate().cache
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "cache").symlink_to(cache, target_is_directory=True)
        yield Path(folder)


def player(store, person, server="1"):
    consent.accept_notice(store, person)
    return Player(Viewer(person, server))
