"""Passes over records by host, domain and date, before their bodies are read."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from sitelore.document.urls import host_of, site_key
from sitelore.model.errors import SiteloreError
from sitelore.model.record_filter import RecordFilter
from sitelore.sources.responses import Test

_NAME = re.compile(r"(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/\S+)?")


def parse_filter(
    hosts: Iterable[str] = (), domains: Iterable[str] = (), since: str | None = None, until: str | None = None
) -> RecordFilter:
    """From what a user types. Both dates are included."""
    first, end = None if since is None else _span(since)[0], None if until is None else _span(until)[1]
    if first is not None and end is not None and first >= end:
        raise SiteloreError(f"no capture can be both since {since} and until {until}")
    return RecordFilter(hosts=_keys(hosts), domains=_keys(domains), since=first, before=end)


def unix_time(text: str) -> int:
    """Of a date or a moment as a user types it: ISO 8601, in UTC unless it says otherwise."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise SiteloreError(f"{text!r} is not a date; write 2026-03-31 or 2026-03-31T18:00+03:00") from None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def end_of(text: str) -> int:
    """The last second of a typed day, or a typed moment."""
    return _span(text)[1] - 1


def as_test(chosen: RecordFilter) -> Test:
    hosts, domains = {*chosen.hosts, *chosen.domains}, tuple(f".{domain}" for domain in chosen.domains)
    is_dated = chosen.since is not None or chosen.before is not None
    since, before = chosen.since or 0, float("inf") if chosen.before is None else chosen.before

    def wanted(url: str, captured: int) -> bool:
        if is_dated and not (captured and since <= captured < before):
            return False
        if not hosts:
            return True
        site = site_key(url)
        host = host_of(site)
        return site in hosts or host in hosts or host.endswith(domains)

    return wanted


def _keys(typed: Iterable[str]) -> tuple[str, ...]:
    keys = set()
    for name in (name for each in typed for name in each.strip(", ").split(",")):
        keys.add(key := site_key(name.strip().removeprefix("*.").removeprefix(".")))
        if not _NAME.fullmatch(key):
            raise SiteloreError(f"{name!r} is not a host or a domain, such as example.ru")
    return tuple(sorted(keys))


def _span(text: str) -> tuple[int, int]:
    """The first second of a day or a moment, and the first one after it."""
    start = unix_time(text)
    return start, start + (24 * 3600 if len(text.strip()) <= len("2026-03-31") else 1)
