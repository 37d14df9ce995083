"""Crawls many sites at once."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, suppress

from sitelore.crawl.client import Client, Recorder
from sitelore.crawl.doors import find_door
from sitelore.crawl.fetcher import Fetcher, Hosts
from sitelore.crawl.filling import Filler, Seats, is_shell
from sitelore.crawl.reader import Reader
from sitelore.crawl.settings import Settings, find_chromium
from sitelore.crawl.targets import Target
from sitelore.crawl.visit import Crawled, T, Visit
from sitelore.model.facts import Reading
from sitelore.model.page import Page

_NAME_LOOKUPS_AT_ONCE = 128  # each holds a thread, and a dead name server holds it for seconds
_FILES_A_HOST = 4  # with connections that are kept alive after their site is done
_OTHER_FILES = 64


def crawl(
    targets: Iterable[Target],
    settings: Settings,
    *,
    keep: Callable[[Reading], T],
    on_site: Callable[[Crawled[T]], None],
    on_response: Recorder | None = None,
) -> None:
    """Calls `on_site` as each target is done. It runs an event loop: see `outside_event_loop`."""
    if settings.render:
        find_chromium()  # so that a missing one is told of at once
    lanes = defaultdict(list)
    for target in targets:
        lanes[target.host].append(target)  # accounts on one host wait in one lane, and so block no other
    waiting = iter(lanes.values())

    async def work(client: Client, hosts: Hosts, reader: Reader, seats: Seats) -> None:
        for lane in waiting:
            for target in lane:
                async with AsyncExitStack() as held:
                    fetcher = held.enter_context(closing(Fetcher(client, hosts)))
                    filler = Filler(fetcher, reader, seats, held)
                    on_site(await Visit(target, fetcher, reader, filler, keep).run())

    async def run() -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_NAME_LOOKUPS_AT_ONCE))
        hosts, seats, reader = Hosts(), Seats(), Reader(settings.max_bytes, settings.location_only)
        async with Client(settings, on_response) as client:
            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(_hosts_at_once(min(settings.hosts_at_once, len(lanes)))):
                        workers.create_task(work(client, hosts, reader, seats))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    asyncio.run(run())


def crawl_page(target: Target, settings: Settings) -> tuple[Page, Reading]:
    """The target's first URL alone; else FetchError. It runs an event loop too."""

    async def run() -> tuple[Page, Reading]:
        async with Client(settings) as client:
            fetcher = Fetcher(client, Hosts())
            response = await fetcher.fetch(await find_door(fetcher, target), fetcher.allowance())
            reader = Reader(settings.max_bytes, settings.location_only)
            page, reading = await reader.read(response)  # or refuses it
            if is_shell(reading):
                async with AsyncExitStack() as held:
                    return await Filler(fetcher, reader, Seats(), held).fill(page, reading, may_move=True)
        return page, reading

    return asyncio.run(run())


def outside_event_loop(function: Callable[[], T]) -> T:
    """Calls the function here or, where an event loop is running as in a notebook, in a thread."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(function).result()
    return function()


def _hosts_at_once(wanted: int) -> int:
    """As many as the limit on open files allows, once raised: it is 256 on macOS."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted * _FILES_A_HOST + _OTHER_FILES
    if 0 <= soft < needed:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed if hard < 0 else min(needed, hard), hard))
        soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return max(1, min(wanted, (soft - _OTHER_FILES) // _FILES_A_HOST))
    return wanted
