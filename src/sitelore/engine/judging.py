"""Judges a store's sites on several processes: as they are, as they were, and what has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from sitelore.engine.batches import batches
from sitelore.engine.workers import Workers
from sitelore.model.dates import FOREVER
from sitelore.model.history import Change
from sitelore.store import Store
from sitelore.store.profiles import Mark
from sitelore.store.store import Verdicts

_SITES_A_TASK = 50


def refresh(store: Store, workers: Workers) -> None:
    store.refresh(partial(workers.map, partial(_judge_batch, store.path, FOREVER)))


@contextmanager
def as_it_was(store: Store, time: int, jobs: int | None = 1) -> Iterator[Store]:
    """A store that holds only profiles: those that the captures up to this Unix time give."""
    with TemporaryDirectory() as folder, Store(Path(folder, "past.db"), scratch=True) as past:
        past.mark_stale(chain(store.sites_seen(until=time), store.visited_sites()))
        with Workers(jobs) as workers:
            past.refresh(partial(workers.map, partial(_judge_batch, store.path, time)))
        yield past


def changes_since(store: Store, time: int, jobs: int | None = 1) -> Iterator[Change]:
    """What the looks since this Unix time have found, site by site."""
    groups = batches(store.sites_seen(since=time), lambda _: 1, _SITES_A_TASK)
    with Workers(jobs) as workers:
        yield from chain.from_iterable(workers.map(partial(_changes, store.path, time), groups))


def _judge_batch(path: Path, as_of: int, marks: list[Mark]) -> Verdicts:
    with Store(path) as store:
        return store.judge(marks, as_of)


def _changes(path: Path, since: int, sites: list[str]) -> list[Change]:
    with Store(path) as store:
        return [change for site in sites for change in store.changes(site, since)]
