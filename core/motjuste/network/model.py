"""Getting the encoder when it is first needed, and letting it go."""

import os
import threading
import time
from functools import partial
from pathlib import Path

from motjuste.child import run_in_child
from motjuste.errors import MotjusteError
from motjuste.folders import Folder, digest
from motjuste.progress import Progress
from motjuste.settings import Settings
from motjuste.text.encoder import MODEL, MODEL_FILES, MOST_THREADS, Encoder

VERSION = digest(["1", *MODEL_FILES.values()])  # count up with anything that changes what the conversion writes
FAILURE, RETRY_SECONDS = "last-failure.txt", 3_600
TASK, DOWNLOAD_BYTES = "Fetching the encoder (440 MB, once)", 440e6


class Model:
    def __init__(self, cache: Path, settings: Settings, progress: Progress, threads: int = MOST_THREADS) -> None:
        self._threads = threads
        self._shelf, self._settings, self._progress = cache / "encoder", settings, progress
        self._lock = threading.Lock()
        self._loaded: tuple[Encoder, Folder] | None = None
        self._next_try = 0.0

    def encoder(self) -> Encoder | None:
        """None in low-memory mode, or if the model cannot be had."""
        with self._lock:
            if not self._loaded and not self._settings.low_memory and time.time() >= self._next_try:
                try:
                    folder = Folder(self._shelf, VERSION, self._build, self._progress)
                    self._loaded = Encoder(folder.path, self._threads), folder
                except MotjusteError:
                    if self._settings.model_folder:
                        raise
                    self._next_try = time.time() + RETRY_SECONDS
            return self._loaded[0] if self._loaded else None

    def release(self) -> None:
        with self._lock:
            self._loaded, self._next_try = None, 0.0

    def _build(self, folder: Path) -> None:
        if self._settings.model_folder:
            local = Path(self._settings.model_folder).expanduser()
            return run_in_child(partial(_convert, local, folder), self._progress)
        # Offline, trying at every start would make each one slow and repeat the note.
        failure = self._shelf / FAILURE
        if failure.exists() and time.time() - failure.stat().st_mtime < RETRY_SECONDS:
            raise MotjusteError(failure.read_text(encoding="utf-8"))
        try:
            run_in_child(partial(_convert, None, folder), self._progress)
        except MotjusteError as error:
            self._progress.step(TASK, 1)
            if not failure.exists():
                self._progress.note(
                    f"The encoder ({MODEL}) could not be fetched, so answers come from the network and text channels"
                    " alone, and are less accurate. It will be tried again in an hour. `motjuste doctor` says more."
                )
            failure.write_text(str(error), encoding="utf-8")
            raise
        return failure.unlink(missing_ok=True)


def _convert(local_model: Path | None, folder: Path, progress: Progress) -> None:
    os.environ |= {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}
    os.environ["HF_HUB_DISABLE_SYMLINKS_WARNING"] = "1"  # which most Windows users would get
    from motjuste.text.encoder_conversion import convert
    from motjuste.text.encoder_files import downloaded, local

    def report(arrived: int) -> None:
        progress.step(TASK, 0.9 * min(1, arrived / DOWNLOAD_BYTES))

    progress.step(TASK, 0)
    try:
        files = (local(local_model, name) if local_model else downloaded(name, report) for name in MODEL_FILES)
        convert(folder, *files)
    except Exception as error:  # the hub's HTTP client raises errors of its own when a download breaks off
        raise MotjusteError(f"The encoder could not be set up: {error}") from error
    progress.step(TASK, 1)
