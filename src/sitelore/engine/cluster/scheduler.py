"""Runs tasks on Dask. Only names of files and messages travel through it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from uuid import uuid4

import dask
from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker
from distributed.comm.addressing import resolve_address

from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.tasks import Task, perform
from sitelore.engine.workers import usable_cores
from sitelore.model.errors import SiteloreError
from sitelore.pipeline.reading import EXTRACTOR_VERSION

_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 15
_TASKS_AHEAD = 10_000
_LEAVE_CTRL_C_TO_PARENT = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"


class Scheduler:
    def __init__(
        self, address: str, jobs: int | None = None, say: Callable[[str], None] = lambda _: None
    ) -> None:
        """A Dask scheduler's address, or "local" for `jobs` workers here. Neither is touched until needed."""
        self.address, self.jobs, self._say = address, jobs, say
        self._stack = ExitStack()
        self._run = f"sitelore-{uuid4().hex[:8]}"
        self._tasks: dict[str, Task] = {}
        self._losses: list[dict[str, Any]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, tasks: Sequence[Task], folder: Folder) -> Iterator[tuple[Task, str | None]]:
        """Each task as it ends, with a message if it failed."""
        suspects = []
        for task, error in self._attempt(tasks, folder):
            if isinstance(error, KilledWorker):
                suspects.append(task)
            else:
                yield task, _message(task, error)
        # Dask blames every task that a dying worker held. Alone, only the guilty one fails.
        for suspect in suspects:
            for task, error in self._attempt([suspect], folder):
                yield task, _message(task, error)

    def lost_workers(self) -> list[str]:
        """A line for each worker that died while it held tasks of this run."""
        held = ((loss["worker"], self._tasks.keys() & loss["processing-tasks"]) for loss in self._losses)
        return [
            f"{worker}, which held {', '.join(sorted(str(self._tasks[key]) for key in keys))}"
            for worker, keys in held
            if keys
        ]

    def _attempt(self, tasks: Sequence[Task], folder: Folder) -> Iterator[tuple[Task, BaseException | None]]:
        if not tasks:
            return
        waiting = iter(tasks)
        running: Any = as_completed(loop=self._client.loop)  # type: ignore[no-untyped-call]
        for _ in tasks:
            while running.count() < _TASKS_AHEAD and (task := next(waiting, None)):
                self._tasks[key := f"{self._run}-{len(self._tasks)}"] = task
                running.add(
                    self._client.submit(_perform, task, folder, EXTRACTOR_VERSION, key=key, retries=1)
                )
            future = next(running)
            if future.cancelled():
                raise SiteloreError(f"{self.address}: the scheduler is gone; run the scan again to go on")
            # A finished task may be "lost" with its worker by now. Its file is not.
            error = future.exception() if future.status == "error" else None
            future.release()
            yield self._tasks[future.key], error

    @cached_property
    def _client(self) -> Any:
        try:
            target = self._local_cluster() if self.address == "local" else self.address
            if isinstance(target, str):
                resolve_address(target)  # a client that fails on its address hangs at exit
            client: Any = Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise SiteloreError(f"{self.address}: no Dask scheduler answers there ({error})") from error
        self._stack.enter_context(client)
        client.subscribe_topic("all", self._note)
        self._stack.callback(self._unsubscribe, client)
        if not client.nthreads():
            self._say(f"{self.address} has no workers yet; waiting for one.")
        return client

    def _local_cluster(self) -> Any:
        scratch = self._stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        # The profiler samples every 10 ms, for a dashboard that is not there.
        quiet = {"temporary-directory": scratch, "distributed.worker.profile.enabled": False}
        self._stack.enter_context(dask.config.set(quiet))
        cluster = LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=self.jobs or usable_cores(),
            threads_per_worker=1,
            host=_LOOPBACK,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},  # it serves its health there regardless
            preload=[_LEAVE_CTRL_C_TO_PARENT],
            silence_logs=logging.CRITICAL,
        )
        return self._stack.enter_context(cluster)

    @staticmethod
    def _unsubscribe(client: Any) -> None:
        """Or the scheduler logs a failure to tell the client of its own leaving."""
        if client.status == "running":
            client.unsubscribe_topic("all")

    def _note(self, event: tuple[float, dict[str, Any]]) -> None:
        if event[1].get("action") == "remove-worker" and not event[1].get("expected"):
            self._losses.append(event[1])


def _perform(task: Task, folder: Folder, extractor: int) -> None:
    # Dask clears a dead worker's directory.
    with TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        perform(task, folder, extractor, Path(scratch))


def _message(task: Task, error: BaseException | None) -> str | None:
    if isinstance(error, KilledWorker):
        return f"{task}: every worker that took it died"
    if isinstance(error, SiteloreError):
        return str(error)
    return f"{task}: {error!r}" if error else None
