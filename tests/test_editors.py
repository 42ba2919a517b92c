"""Types into real editors, set up by the very files that the docs name, and checks what they save."""

import os
import shlex
import shutil
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

SET_UPS = Path(__file__).parents[1] / "lsp_server" / "editors"
QUERY = "??morbid fear of spiders, starts with a"


class Terminal:
    """An editor in a tmux of its own."""

    def __init__(self, folder, *command):
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-L", uuid.uuid4().hex]
        folders = {f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("CONFIG", "CACHE", "DATA", "STATE")}
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        start = [*self._tmux, "new-session", "-d", "-x", "150", "-y", "40", shlex.join(map(str, command))]
        subprocess.run(start, env=os.environ | folders | {"PATH": path, "LANG": "C.UTF-8"}, cwd=folder, check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run("kill-server")

    def _run(self, *arguments):
        return subprocess.run([*self._tmux, *arguments], capture_output=True, encoding="utf-8", check=False).stdout

    def press(self, *keys):
        for key in keys:
            self._run("send-keys", key)
            time.sleep(0.2)

    def type(self, text):
        for character in text:
            self._run("send-keys", "-l", "--", character)
            time.sleep(0.08)

    def until(self, condition, *nudge):
        """Waits for a text on the screen, or for a function to be true, pressing the keys of `nudge` now and then."""
        for attempt in range(1, 200):
            screen = self._run("capture-pane", "-p")
            if condition() if callable(condition) else condition in screen:
                return
            time.sleep(0.25)
            self.press(*nudge * (attempt % 20 == 0))
        pytest.fail(f"Waited in vain for {condition} on:\n{screen}")


def needs(program):
    missing = [name for name in (program, "tmux") if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)} on the PATH: see .ci/editors")


def has_learned(app):
    return lambda: any(link.start == "arachnophobia" for link in app.view().taught())


@pytest.fixture
def draft(tmp_path, english, home):
    (tmp_path / "draft.md").write_text("Café 😀. She bought it. He has a\n", encoding="utf-8")
    return tmp_path / "draft.md"


def holds(draft, text):
    return lambda: draft.read_text(encoding="utf-8").strip() == text


@needs("nvim")
def test_neovim(draft, tmp_path, app):
    (plugins := tmp_path / "config" / "nvim" / "plugin").mkdir(parents=True)
    for name in ("motjuste.lua", "builtin.lua"):
        shutil.copy(SET_UPS / "neovim" / name, plugins)
    with Terminal(tmp_path, "nvim", "--cmd", "autocmd LspAttach * echo 'attached'", draft) as nvim:
        nvim.until("attached")
        nvim.type(f"A {QUERY}")
        nvim.until("arachnophobia", "BSpace", "a")
        nvim.press("C-n", "C-y", "Escape")
        nvim.type("0fbK")
        nvim.until("Synonyms: ")
        nvim.type("lgra")
        nvim.until("1: Synonym: purchased")
        nvim.type("1\r:MotjusteTeach otter :loc river\r")
        nvim.until(lambda: app.view().taught(["otter"]))
        nvim.type("\r:w\r")
        nvim.until(holds(draft, "Café 😀. She purchased it. He has an arachnophobia"))
        nvim.until(has_learned(app))


@needs("hx")
def test_helix(draft, tmp_path, app):
    (settings := tmp_path / "config" / "helix").mkdir(parents=True)
    shutil.copy(SET_UPS / "helix" / "languages.toml", settings)
    with Terminal(tmp_path, "hx", draft) as helix:
        helix.until("NOR")
        helix.type("13l k")
        helix.until("Synonyms: ", "Escape", "Space", "k")
        helix.press("Escape", "Space", "a")
        helix.until("Synonym: purchased")
        helix.press("Up", "Enter")  # More words…
        helix.until("again")
        helix.press("Space", "a")
        helix.until(" purchased ")
        helix.press("Enter")
        helix.type(f"A {QUERY}")
        helix.until("arachnophobia", "BSpace", "a", "C-x")
        helix.press("C-n", "Enter", "Escape")
        helix.type(":w\r")
        helix.until(holds(draft, "Café 😀. She purchased it. He has an arachnophobia"))
        helix.until(has_learned(app))


@needs("emacs")
def test_emacs(draft, tmp_path, app):
    draft = draft.rename(draft.with_suffix(".txt"))
    with Terminal(tmp_path, "emacs", "-nw", "-Q", "-l", SET_UPS / "emacs" / "motjuste.el", draft) as emacs:
        emacs.until("eglot:")
        emacs.press("C-e")
        emacs.type(f" {QUERY}")
        emacs.press("C-M-i")
        emacs.until("arachnophobia", "C-M-i")
        emacs.press("M-Down", "M-Enter", "C-x", "C-s")
        emacs.until(holds(draft, "Café 😀. She bought it. He has an arachnophobia"))
        emacs.until(has_learned(app))
        emacs.press("C-r")
        emacs.type("ought\r")
        for choice, shown in (("More", "again"), ("purchased", "She purchased")):
            emacs.press("M-x")
            emacs.type("eglot-code-actions\r")
            emacs.until("Pick an action")
            emacs.type(f"{choice}\t\r")
            emacs.until(shown)
