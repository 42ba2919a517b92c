"""Getting the encoder, from a stand-in for Hugging Face on loopback, and running it."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

from motjuste import MotjusteError, Progress
from motjuste.network.model import Model
from motjuste.settings import Settings
from motjuste.text.encoder import MODEL, MODEL_FILES

KILLED_HALFWAY = """
import os, pathlib, sys
from motjuste.network.model import Model, Progress, Settings
class Killer(Progress):
    def step(self, task, done):
        done > 0.4 and os.killpg(0, 9)
Model(pathlib.Path(sys.argv[1]), Settings(), Killer()).encoder()"""


class Watcher(Progress):
    def __init__(self):
        self.steps, self.notes = [], []

    def step(self, task, done):
        self.steps.append(done)

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    files = {name: Path(hf_hub_download(MODEL, name)) for name in MODEL_FILES}

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.rpartition("/")[2]
            self.send_response(200 if name in files else 404)
            if name in files:
                self.send_header("Content-Length", files[name].stat().st_size)
                self.send_header("ETag", MODEL_FILES[name])
                self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            return files.get(name)

        def do_GET(self):
            if path := self.do_HEAD():
                with path.open("rb") as file, suppress(ConnectionError):
                    shutil.copyfileobj(file, self.wfile)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "hub"
        server.shutdown()
    shutil.rmtree(tmp_path)  # half a gigabyte


@pytest.mark.skipif(os.name != "posix", reason="it kills a process group")
def test_a_killed_download_and_truncated_files_are_made_good(hub_cache, tmp_path):
    cache, watcher = tmp_path / "cache", Watcher()
    assert subprocess.run([sys.executable, "-c", KILLED_HALFWAY, cache], start_new_session=True).returncode == -9
    assert list(hub_cache.rglob("*.incomplete"))
    os.truncate(next(hub_cache.rglob("tokenizer.json")), 100)
    vector = Model(cache, Settings(), watcher).encoder().encode(["a bushy tail"])
    assert len(set(watcher.steps)) > 10 and watcher.steps[-1] == 1
    assert not [*hub_cache.rglob("*.incomplete"), *cache.rglob("draft*")]
    os.truncate(next(cache.rglob("weights.bin")), 100)
    assert (Model(cache, Settings(), watcher).encoder().encode(["a bushy tail"]) == vector).all()


def test_with_no_network_and_no_model_it_says_so_once(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    watcher = Watcher()
    assert [Model(tmp_path, Settings(), watcher).encoder() for _ in range(2)] == [None, None]
    assert len(watcher.notes) == 1 and "could not be fetched" in watcher.notes[0]


def test_a_model_folder_is_checked(tmp_path):
    for name in MODEL_FILES:
        shutil.copy(__file__, tmp_path / name)
    with pytest.raises(MotjusteError, match="damaged"):
        Model(tmp_path, Settings(model_folder=str(tmp_path)), Progress()).encoder()


def test_onnxruntime_is_told_to_send_no_telemetry_before_it_loads(english, home):
    script = """
import os, sys, motjuste
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, given):
    if event == "import" and given[0].startswith("onnxruntime"):
        os._exit(7 if os.environ.get("ORT_DISABLE_TELEMETRY") == "1" else 1)
sys.addaudithook(watch)
motjuste.Motjuste().find("a bushy tail")"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 7
