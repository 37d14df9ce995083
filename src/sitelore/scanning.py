"""The one way in to a scan, for the library, the command line and the web page."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, fields, replace
from datetime import date, timedelta
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from sitelore.crawl.settings import Settings
from sitelore.engine.inputs import Inputs, sort_inputs
from sitelore.engine.listing import Options
from sitelore.engine.scan import FileScan
from sitelore.location.verdict import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Page
from sitelore.model.profile import Profile
from sitelore.model.record_filter import RecordFilter
from sitelore.model.summary import Summary
from sitelore.pipeline import judge, merge, read
from sitelore.sources.filters import parse_filter
from sitelore.store import Store
from sitelore.store.worksheet import new_worksheet

if TYPE_CHECKING:
    from sitelore.engine.cluster.scan import Result
    from sitelore.engine.live import LiveSummary

Name = str | PathLike[str]
_AGE = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([smhdw]?)")
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks", "": "days"}


@dataclass(frozen=True, kw_only=True)
class ScanOptions:
    """Each is the option of `sitelore scan` that has its name, or has a comment."""

    db: Name | None = None  # None keeps nothing
    jobs: int | None = 1
    location_only: bool = False
    survey: bool = False
    every_page: bool = False
    min_confidence: float = 0.0
    # Live sites
    pages: int | None = None
    allow_private: bool = False
    refresh: timedelta | str | int = "30d"
    render: bool = False
    save_warc: Name | None = None
    crawling: Settings = field(default_factory=Settings)  # the pace and limits of fetching
    keep_unreached: bool = True  # False does not store a new name that gives no page, such as a mistyped one
    # Lists of sites
    column: str | None = None
    save_table: Name | None = None
    expected: list[str] | str | None = None
    # Archives
    host: Sequence[str] | str = ()
    domain: Sequence[str] | str = ()
    since: str | date | None = None
    until: str | date | None = None
    cluster: str | None = None
    output: Name | None = None
    # For whoever watches. An exception from one of these stops the scan; what was finished stays stored.
    on_progress: Callable[[str, int, int], None] = lambda *_: None  # a stage, how much is done, of how much
    on_page: Callable[[str], None] = lambda _: None  # the URL of each live page that is read
    say: Callable[[str], None] = lambda _: None  # each message for the user

    @property
    def reading(self) -> Options:
        hosts, domains = (
            [each] if isinstance(each, str) else each or () for each in (self.host, self.domain)
        )
        since, until = (None if each is None else str(each) for each in (self.since, self.until))
        records = parse_filter(hosts, domains, since, until)
        return Options(self.location_only, records, self.survey, self.every_page)


@dataclass
class Scan:
    """What a scan found. The profiles are read as they are drawn, so any number of them fits in memory."""

    profiles: Iterable[Profile] = ()
    summary: Summary | None = None  # of the archives and files
    crawled: "LiveSummary | None" = None
    on_cluster: "Result | None" = None


def scan(*inputs: Name | Iterable[Name], **options: Any) -> list[Profile]:
    """The profiles of live sites, lists of them, archives, folders and files. See `ScanOptions`."""
    if unknown := options.keys() - {each.name for each in fields(ScanOptions)}:
        raise SiteloreError(f"scan has no option {min(unknown)!r}; see sitelore.scanning.ScanOptions")
    with scanning(_names(inputs), ScanOptions(**options)) as found:
        if found.summary and found.summary.refused:
            raise SiteloreError(found.summary.refused[0])
        for kind, where in found.summary.damage.items() if found.summary else ():
            logging.getLogger("sitelore").warning("Skipped: %s, first at %r", kind, where)
        return list(found.profiles)


async def scan_async(*inputs: Name | Iterable[Name], **options: Any) -> list[Profile]:
    """As `scan`, while the event loop goes on. If it is cancelled, the scan stops at its next page."""
    import asyncio
    import threading

    cancelled = threading.Event()

    def stopping(watch: Callable[..., None]) -> Callable[..., None]:
        def check(*progress: object) -> None:
            if cancelled.is_set():
                raise SiteloreError("the scan was cancelled")
            watch(*progress)

        return check

    for name in ("on_progress", "on_page"):
        options[name] = stopping(options.get(name, lambda *_: None))
    try:
        return await asyncio.to_thread(scan, *inputs, **options)
    finally:
        cancelled.set()


def scan_html(html: str | bytes, url: str = "") -> Profile:
    """The profile that one page gives, taken for its site's home page. Nothing is fetched or kept."""
    if not isinstance(html, str | bytes):
        raise SiteloreError(f"scan_html takes a page as str or bytes, and not {type(html).__name__}")
    data = html.encode(errors="replace") if isinstance(html, str) else html
    return judge(merge(read(Page(url or "file:///", data, site="" if url else "page", key="")).facts))


@contextmanager
def scanning(inputs: list[str] | Inputs, options: ScanOptions) -> Iterator[Scan]:
    """Runs a scan. Its profiles can be drawn until the block ends.

    A server sorts its inputs itself, so that no name that a visitor types is taken for one of its files.
    """
    with ExitStack() as stack:
        if options.cluster or options.output:
            found = _scan_on_cluster(inputs.stored if isinstance(inputs, Inputs) else inputs, options)
        else:
            given = inputs if isinstance(inputs, Inputs) else sort_inputs(inputs, options.column)
            found = _scan_here(given, options, stack)
        found.profiles = (at_least(profile, options.min_confidence) for profile in found.profiles)
        yield found


def parse_age(age: timedelta | str | int) -> timedelta:
    if isinstance(age, timedelta):
        return age
    if not (match := _AGE.fullmatch(str(age).strip())):
        raise SiteloreError(f"{age!r} is not an age such as 30d, 12h or 0")
    return timedelta(**{_UNITS[match[2]]: float(match[1])})


def _names(inputs: Iterable[Any]) -> list[str]:
    names = []
    for each in inputs:
        if isinstance(each, str) and each.lstrip().startswith("<"):
            raise SiteloreError("scan takes sites and files by name; give HTML to sitelore.scan_html")
        if isinstance(each, str | PathLike):
            names.append(fspath(each))
        elif isinstance(each, Iterable) and not isinstance(each, bytes):
            names += _names(each)
        else:
            raise SiteloreError(f"scan takes sites and files by name, and not {type(each).__name__}")
    return names


def _scan_here(given: Inputs, options: ScanOptions, stack: ExitStack) -> Scan:
    reading, max_age = options.reading, parse_age(options.refresh)
    found = Scan()
    _check_table(given, options)
    _check_outputs(given, options)
    if given.urls and reading.records != RecordFilter():
        raise SiteloreError("--host, --domain, --since and --until filter archives, and not live sites")
    if options.render and not given.urls:
        options.say("--render loads live sites only; archives and files are read without a browser.")
    for note in (note for each in given.lists for note in each.notes()):
        options.say(note)
    db = None if str(options.db) == ":memory:" else options.db  # workers could not open that
    store = stack.enter_context(Store(db or Path(stack.enter_context(TemporaryDirectory()), "scan.db")))
    sites: Iterable[str] = ()
    if given.stored:
        sheet = stack.enter_context(new_worksheet())
        found.summary = FileScan(store, sheet, reading).run(given.stored, options.jobs, options.on_progress)
        sites = (site for site, _ in sheet.sites())
    if given.urls:
        from sitelore.engine.live import answering_sites

        found.crawled = _crawl(store, given.urls, options, max_age)
        sites = dict.fromkeys([*sites, *answering_sites(store, found.crawled.sites)])
    if options.save_table:
        _write_table(store, given, options)
    found.profiles = store.profiles(sites)
    return found


def _crawl(store: Store, urls: list[str], options: ScanOptions, max_age: timedelta) -> "LiveSummary":
    from sitelore.engine.live import scan_sites

    base = options.crawling
    settings = replace(
        base,
        pages=options.pages or base.pages,
        allow_private=options.allow_private or base.allow_private,
        render=options.render or base.render,
        location_only=options.location_only or base.location_only,
    )
    try:
        return scan_sites(
            store,
            urls,
            settings,
            max_age=max_age,
            warc=Path(options.save_warc) if options.save_warc else None,
            jobs=options.jobs,
            keep_text=not options.survey,
            keep_unreached=options.keep_unreached,
            on_progress=lambda done: options.on_progress(
                "sites", done.earlier + len(done.outcomes), len(done.sites)
            ),
            on_page=options.on_page,
        )
    except KeyboardInterrupt:
        options.say("Stopped. The finished sites are stored, and the same command goes on with the rest.")
        raise


def _scan_on_cluster(inputs: list[str], options: ScanOptions) -> Scan:
    if not (options.cluster and options.output):
        raise SiteloreError(
            "--cluster and --output go together; -o (in Python, save_table) saves a list with its results"
        )
    _check_table(Inputs(), options)
    from sitelore.engine.cluster.folder import Folder
    from sitelore.engine.cluster.scan import scan_to_folder
    from sitelore.engine.cluster.scheduler import Scheduler
    from sitelore.export.parquet import read_parquet, write_parquet

    folder = Folder(fspath(options.output))
    with ExitStack() as stack:
        visits = stack.enter_context(Store(options.db, create=False)) if options.db else None
        scheduler = stack.enter_context(Scheduler(options.cluster, options.jobs, options.say))
        result = scan_to_folder(
            inputs,
            folder,
            scheduler,
            write_parquet,
            options=options.reading,
            visits=visits,
            on_progress=options.on_progress,
        )
    result.lost_workers = scheduler.lost_workers()
    return Scan(folder.read_all(result.profiles, read_parquet), result.summary, on_cluster=result)


def _check_outputs(given: Inputs, options: ScanOptions) -> None:
    """No file that is written may be one that is read, or another that is written."""
    read = [*map(Path, given.stored), *(each.path for each in given.lists)]
    written = [Path(name) for name in (options.save_table, options.save_warc) if name]
    for number, path in enumerate(written):
        from sitelore.export.files import refuse_to_replace

        refuse_to_replace(path, [*read, *written[:number]], Path(options.db) if options.db else None)


def _check_table(given: Inputs, options: ScanOptions) -> None:
    if not (path := options.save_table):
        if options.expected is not None:
            raise SiteloreError("--expected adds a column to your table: name its file with -o")
        return
    if len(given.lists) != 1:
        raise SiteloreError(
            f"-o {path}: needs one list of sites among the inputs; see also `sitelore export`"
        )
    from sitelore.export.site_table import check_site_table

    check_site_table(given.lists[0], Path(path), options.expected)


def _write_table(store: Store, given: Inputs, options: ScanOptions) -> None:
    from sitelore.export.site_table import write_site_table

    path = Path(options.save_table or "")
    table = write_site_table(store, given.lists[0], path, options.expected, options.min_confidence)
    for line in (f"Wrote {path}.", *table.lines()):
        options.say(line)
