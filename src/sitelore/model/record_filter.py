"""Which archived records a scan reads."""

from msgspec import Struct


class RecordFilter(Struct, frozen=True, kw_only=True):
    """A record must be on one of the hosts or domains, if any is named, and within the dates."""

    hosts: tuple[str, ...] = ()  # site keys
    domains: tuple[str, ...] = ()  # each with all that is under it: "example.ru", "ru"
    since: int | None = None  # Unix time, included
    before: int | None = None  # Unix time, not included
