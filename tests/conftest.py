"""Tests run on the real network. Each gets a home folder of its own, and all share one cache of built indexes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from motjuste import Motjuste

CACHE = Path(os.environ.get("MOTJUSTE_TEST_CACHE", Path(__file__).parents[1] / ".ci" / "cache" / "motjuste"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def make_home(folder):
    CACHE.mkdir(parents=True, exist_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cache").symlink_to(CACHE.absolute(), target_is_directory=True)
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty store. MOTJUSTE_HOME names it, so child processes use it too."""
    monkeypatch.setenv("MOTJUSTE_HOME", str(make_home(tmp_path / "home")))
    return tmp_path / "home"


@pytest.fixture
def app(home):
    return Motjuste(home)


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    """A fresh install with its encoder loaded, for tests that change nothing."""
    app = Motjuste(make_home(tmp_path_factory.mktemp("english")))
    assert app.view().encoding(), "the tests need the encoder, which could not be fetched"
    return app


@pytest.fixture
def run(home):
    """Runs the `motjuste` command in a process of its own."""

    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "motjuste", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
