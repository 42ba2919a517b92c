"""Runs the core in a process of its own.

Loading then never holds up the protocol, and an idle server gives all of that memory back by ending the process.
"""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from motjuste.errors import MotjusteError
from motjuste_lsp.messages import LOADING
from motjuste_lsp.options import Options
from motjuste_lsp.reporting import Reporter

PATIENCE = 4  # seconds for which a request waits for loading, rather than say so


class NotYetError(MotjusteError):
    """The worker is busy, or a later request took this one's place."""


class Worker:
    """A job is the name of a method of `Assistant`. Jobs run one at a time, in order."""

    def __init__(self, reporter: Reporter) -> None:
        self.options, self._reporter = Options(), reporter
        self._thread = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None
        self._latest: dict[tuple[str, str], Future[Any]] = {}
        self._idle: asyncio.TimerHandle | None = None

    async def do(self, job: str, *arguments: object) -> Any:
        """Waits for as long as it takes."""
        return await asyncio.wrap_future(self._submit(job, arguments))

    async def ask(self, job: str, *arguments: object, asker: str = "") -> Any:
        """Drops this asker's last such job if it has not begun. Raises NotYetError rather than wait for a build."""
        if stale := self._latest.get((job, asker)):
            stale.cancel()
        queued = self._latest[job, asker] = self._submit(job, arguments)
        answer, building = asyncio.wrap_future(queued), asyncio.ensure_future(self._reporter.long_task.wait())
        try:
            await asyncio.wait([answer, building], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            if not answer.done() or answer.cancelled():
                raise NotYetError(f"{self._reporter.task or LOADING}…")
            return answer.result()
        finally:
            answer.cancel()
            building.cancel()

    def stop(self) -> None:
        for queued in self._latest.values():
            queued.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()

    def _submit(self, job: str, arguments: tuple[object, ...]) -> Future[Any]:
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        self._idle = loop.call_later(60 * self.options.idle_minutes, self._thread.submit, self._end)
        return self._thread.submit(self._run, loop, (self.options.for_core, job, arguments))

    def _run(self, loop: asyncio.AbstractEventLoop, request: object) -> Any:
        if not self._process or self._process.poll() is not None:
            command = [sys.executable, "-P", "-m", "motjuste_lsp.assistant"]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            while (message := pickle.load(self._process.stdout))[0] in ("step", "note"):
                loop.call_soon_threadsafe(getattr(self._reporter, message[0]), *message[1:])
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end()
            raise MotjusteError("The search was stopped, perhaps for lack of memory. Try again.") from None
        finally:
            loop.call_soon_threadsafe(self._reporter.end_all)
        if message[0] == "error":
            raise MotjusteError(message[1])
        return message[1]

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # closing its input ends it
                pass
