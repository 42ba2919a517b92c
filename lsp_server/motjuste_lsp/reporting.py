"""Shows the worker's progress and notes in the editor."""

import asyncio
import uuid
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from motjuste.errors import MotjusteError
from motjuste.progress import Progress
from motjuste_lsp.messages import LOADING


class Reporter(Progress):
    """Call it from the event loop only."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._steps: dict[str, asyncio.Queue[float]] = {}
        self._running: set[asyncio.Task[None]] = set()
        self.long_task = asyncio.Event()  # set during a build or a download

    @property
    def task(self) -> str:
        return next(reversed(self._steps), "")

    def step(self, task: str, done: float) -> None:
        if task not in self._steps:
            self._steps[task] = asyncio.Queue()
            self.in_background(self._show(task, self._steps[task]))
        self._steps[task].put_nowait(done)
        if done >= 1:
            del self._steps[task]
        if self._steps.keys() - {LOADING}:
            self.long_task.set()
        else:
            self.long_task.clear()

    def end_all(self) -> None:
        for task in list(self._steps):
            self.step(task, 1)

    def note(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, f"motjuste: {message}"))

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """If it fails, the user is told."""

        async def told() -> None:
            try:
                await work
            except MotjusteError as error:
                self.note(str(error))

        task = asyncio.ensure_future(told())
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _show(self, task: str, steps: asyncio.Queue[float]) -> None:
        window, progress, token = (
            self._server.client_capabilities.window,
            self._server.work_done_progress,
            uuid.uuid4().hex,
        )
        if not (window and window.work_done_progress):
            return self.note(f"{task}…", types.MessageType.Info) if task != LOADING else None
        with suppress(JsonRpcException):  # the editor may decline
            await progress.create_async(token)
            progress.begin(token, types.WorkDoneProgressBegin("motjuste", message=task, percentage=0))
            while (done := await steps.get()) < 1:
                progress.report(token, types.WorkDoneProgressReport(message=task, percentage=int(100 * done)))
            progress.end(token, types.WorkDoneProgressEnd())
        return None
