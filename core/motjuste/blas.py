"""Keeps BLAS to one thread during a call: its waiting threads would take the cores that the encoder needs."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock, _controller = threading.Lock(), cache(ThreadpoolController)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so of overlapping calls only one sets it and gives the caller's back."""
    with ExitStack() as stack:
        if _lock.acquire(blocking=False):
            stack.callback(_lock.release)
            stack.enter_context(_controller().limit(limits=1, user_api="blas"))
        yield
