import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from motjuste import Motjuste, Progress
from motjuste.folders import Folder
from motjuste.network.records import Link, Sense, Source, Texts


class Builder:
    builds = 0

    def __call__(self, folder):
        self.builds += 1
        time.sleep(0.05)
        (folder / "data").write_text("whole")


def test_many_openers_share_one_build(tmp_path):
    build = Builder()
    with ThreadPoolExecutor() as pool:
        folders = list(pool.map(lambda _: Folder(tmp_path, "a", build), range(4)))
    assert build.builds == 1
    assert {(folder.path / "data").read_text() for folder in folders} == {"whole"}


def test_whoever_waits_for_a_build_is_told(tmp_path):
    told = threading.Event()

    class Watcher(Progress):
        def step(self, task, done):
            assert task.startswith("Waiting")
            told.set()

    def build(_):
        waiter.start()
        assert told.wait(60)

    waiter = threading.Thread(target=Folder, args=(tmp_path, "a", None, Watcher()))
    Folder(tmp_path, "a", build)
    waiter.join()


def test_a_killed_build_leaves_nothing_behind(tmp_path):
    script = "import os, sys, pathlib, motjuste.folders as f; f.Folder(pathlib.Path(sys.argv[1]), 'a', lambda _: os._exit(9))"  # noqa: E501
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    folder = Folder(tmp_path, "a", Builder())
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {folder.path.name, "leases"}


def test_an_old_version_goes_only_when_unused(tmp_path):
    old = Folder(tmp_path, "a", Builder())
    Folder(tmp_path, "b", Builder())
    assert (tmp_path / "a").exists()
    del old
    Folder(tmp_path, "c", Builder())
    assert not (tmp_path / "a").exists() and not (tmp_path / "b").exists()


def tiny(word):
    records = [Sense(word, "noun", "a sour fruit", "1", Texts("a sour fruit")), Link(word, "isa", "fruit", 1)]
    return [Source("tiny", word, partial(list, records), 2)]


def test_a_truncated_or_outdated_index_rebuilds_itself(tmp_path):
    folder = Motjuste(tmp_path).view(sources=tiny("lemon")).index.folder.path
    (folder / "links.npy").write_bytes(b"")
    assert Motjuste(tmp_path).view(sources=tiny("lemon")).links("lemon")[0].end == "fruit"
    view = Motjuste(tmp_path).view(sources=tiny("lime"))
    assert view.knows("lime") and not view.knows("lemon")
