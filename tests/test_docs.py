"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from motjuste.cli import motjuste

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text(encoding="utf-8") for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def pages_with(text):
    return pytest.mark.parametrize("page", [page for page in PAGES if text in PAGES[page]], ids=lambda page: page.name)


@pages_with("\n$ motjuste")
def test_the_commands_run(page, run, english, tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    for command, shown in re.findall(r"(?m)^\$ motjuste (.*)\n((?:(?!\$|```).*\n)*)", PAGES[page]):
        done = run(*shlex.split(command, comments=True))
        assert done.returncode == 0, f"{command}: {done.stderr}"
        assert done.stdout.split()[: bool(shown)] == shown.split()[:1], command


@pages_with("```python")
def test_the_python_runs(page, home):
    for code in re.findall(r"(?s)```python\n(.*?)```", PAGES[page]):
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pages_with("](")
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_is_documented():
    assert [name for name in motjuste.list_commands(None) if f"motjuste {name}" not in "".join(PAGES.values())] == []
