"""A process pool that starts only when the work proves long enough to pay for it."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Self, TypeVar

from sitelore.language.memo import collect_garbage_seldom
from sitelore.model.errors import SiteloreError

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BEFORE_POOL = 1.0


def usable_cores() -> int:
    """Those that this process may run on: under a batch system, fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, jobs: int | None = None) -> None:
        """`jobs` processes; with None, one a core."""
        self.jobs = jobs or usable_cores()
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Results in order. Only a few tasks are drawn ahead, so memory stays flat."""
        deadline = time.monotonic() + _SECONDS_BEFORE_POOL
        running: deque[Future[R]] = deque()
        try:
            for task in tasks:
                if not self._pool and self.jobs > 1 and time.monotonic() > deadline:
                    self._pool = _start_pool(self.jobs)
                if not self._pool:
                    yield function(task)
                    continue
                running.append(self._pool.submit(function, task))
                if len(running) > 2 * self.jobs:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor as error:
            raise SiteloreError("a worker process was killed; what was read so far is stored") from error


def _start_pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    # Not fork: a child must inherit neither the store's connection nor the progress bar's thread.
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _become_worker)


def _become_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even by kill -9."""
    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
