"""Crawls many sites at once."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from sitelore.crawl.client import Client, Response
from sitelore.crawl.doors import find_door
from sitelore.crawl.fetcher import Fetcher, Hosts
from sitelore.crawl.reader import Reader
from sitelore.crawl.settings import Settings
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
    on_response: Callable[[Response], None] | None = None,
) -> None:
    """Calls `on_site` as each target is done. It runs an event loop: see `outside_event_loop`."""
    lanes = defaultdict(list)
    for target in targets:
        lanes[target.host].append(target)  # accounts on one host wait in one lane, and so block no other
    waiting = iter(lanes.values())

    async def work(client: Client, hosts: Hosts, reader: Reader) -> None:
        for lane in waiting:
            for target in lane:
                with closing(Fetcher(client, hosts)) as fetcher:
                    on_site(await Visit(target, fetcher, reader, keep).run())

    async def run() -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_NAME_LOOKUPS_AT_ONCE))
        hosts, reader = Hosts(), Reader(settings.max_bytes, settings.location_only)
        async with Client(settings, on_response) as client:
            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(_hosts_at_once(min(settings.hosts_at_once, len(lanes)))):
                        workers.create_task(work(client, hosts, reader))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    asyncio.run(run())


def crawl_page(target: Target, settings: Settings) -> Page:
    """The target's first URL alone; else FetchError. It runs an event loop too."""

    async def run() -> Page:
        async with Client(settings) as client:
            fetcher = Fetcher(client, Hosts())
            response = await fetcher.fetch(await find_door(fetcher, target), fetcher.allowance())
        await Reader(settings.max_bytes, location_only=True).read(response)  # refuses what is no page
        return Page(str(response.url), response.content(settings.max_bytes), response.captured)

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
