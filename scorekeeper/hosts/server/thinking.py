"""Searches run in one low-priority process, so that they never hold up a ledger or a save."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from ...jazz.errors import BusyError

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Each waiting request holds one of the server's threads; the rest must stay free.
MAX_REQUESTS_WAITING = 3

_places = threading.BoundedSemaphore(MAX_REQUESTS_WAITING)
_starting = threading.Lock()


def think(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    if not _places.acquire(blocking=False):
        raise BusyError("computer_busy")
    try:
        with _starting:
            pool = _pool()
        return pool.submit(search, *args, **kwargs).result()
    except BrokenExecutor:
        _pool.cache_clear()
        raise BusyError("computer_busy") from None
    finally:
        _places.release()


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
