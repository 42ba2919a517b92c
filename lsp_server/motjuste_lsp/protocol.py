"""pygls's protocol, read a whole message at a time, and held to the specification's order of messages."""

import asyncio
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]  # see `documents`
        self._loop, self._exited = asyncio.new_event_loop(), threading.Event()
        self._inbox = asyncio.Queue[Any]()  # None ends it

    def serve(self, stdin: BinaryIO, stdout: BinaryIO) -> bool:
        """Until `exit` or the end of the input. Says whether `shutdown` came first.

        This thread reads and another handles. pygls's `start_io` would change threads twice for each line of a header.
        """
        self.set_writer(io_.StdoutWriter(stdout))
        handler = threading.Thread(target=self._run_loop)
        handler.start()
        try:
            io_.run(self._exited, stdin, self, error_handler=self._server.report_server_error)
        finally:
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, None)
            handler.join()
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:  # pygls would leave the editor waiting
                self._loop.call_soon_threadsafe(self._refuse, data["id"], JsonRpcInvalidParams())
            raise

    def handle_message(self, message: Any) -> None:
        if getattr(message, "method", "") == types.EXIT:
            self._exited.set()
        elif message is not None:
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, message)

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._handle_all())

    async def _handle_all(self) -> None:
        while (message := await self._inbox.get()) is not None:
            with suppress(AttributeError, OSError):  # it is not JSON-RPC, or the editor is gone
                self._dispatch(message)
            await asyncio.sleep(0)  # a handler must take its document before the next message edits it

    def _dispatch(self, message: Any) -> None:
        """Out of turn, a request is refused and a notification is dropped."""
        method, is_initialized = getattr(message, "method", ""), self._workspace is not None
        if not self._shutdown and is_initialized != (method == types.INITIALIZE):
            super().handle_message(message)
        elif method and hasattr(message, "id"):
            self._refuse(message.id, JsonRpcInvalidRequest() if is_initialized else JsonRpcServerNotInitialized())

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self._send_response(request, error=error.to_response_error())
