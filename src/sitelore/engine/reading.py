"""The second step of a scan: reads the pages that the rule of choice picks among those listed."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from zlib import crc32

from msgspec.structs import replace

from sitelore.document.urls import page_key, site_key
from sitelore.engine.listing import Batch, Options, add_text
from sitelore.model.dates import FOREVER
from sitelore.model.errors import SiteloreError
from sitelore.model.facts import Depth, PageFacts, Rank, Reading
from sitelore.model.page import Listed, Page, Skip
from sitelore.model.summary import Summary
from sitelore.pipeline.choosing import Choice, choose_to_read
from sitelore.pipeline.judging import as_judged
from sitelore.pipeline.reading import EXTRACTOR_VERSION, try_read, try_read_all
from sitelore.pipeline.script_files import MAX_FILE_BYTES, files_to_add, pages_to_fill
from sitelore.sources.archives import is_url, printable
from sitelore.sources.origins import spot_of
from sitelore.sources.ranges import read_bodies
from sitelore.store import Store
from sitelore.store.timeline import Stamp, Timeline
from sitelore.store.worksheet import Worksheet, new_worksheet

_Step = tuple[Timeline, Choice[Stamp], list[Stamp]]  # a look, its choice, and what that wants next
_PAGES_AT_ONCE = 50


class Reader:
    """Reads for one task. It writes nothing: what it has found is in `batch`."""

    def __init__(self, store: Store, sheet: Worksheet, options: Options) -> None:
        self._store, self._sheet, self._options = store, sheet, options
        self._read: dict[tuple[int, int], PageFacts | None] = {}  # by a stamp's page and time
        self.batch = Batch()

    def read_chosen(self, sites: list[tuple[str, int]]) -> Batch:
        """For each look at each site since its time. All go round by round, so that pages come in bulk."""
        with self._store.feed.held_still():
            steps: list[_Step] = []
            for site, since in sites:
                for look in self._store.bulk.looks_since(site, since):
                    steps.append((look, choice := choose_to_read(look.listing), next(choice)))
            while steps:
                self._read_new([(look, stamp) for look, _, wanted in steps for stamp in wanted])
                steps = [step for step in map(self._advance, steps) if step]
        return self.batch

    def read_look(self, look: Timeline, limit: int) -> list[PageFacts]:
        """Every page of it, for an audit. Those that a scan passed over are read if they are still there."""
        stamps = list(islice(look.listing(), limit))
        self._read_new([(look, stamp) for stamp in stamps])
        return self._facts(look, stamps)

    def read_texts(self, pages: list[Listed]) -> Batch:
        for page in filter(None, self._fetch(pages)):
            add_text(self.batch, page, _source(page.origin))
        return self.batch

    def _advance(self, step: _Step) -> _Step | None:
        look, choice, wanted = step
        try:
            return look, choice, choice.send(self._facts(look, wanted))
        except StopIteration as end:
            self._add_scripts(end.value)
            return None

    def _facts(self, look: Timeline, stamps: list[Stamp]) -> list[PageFacts]:
        found = (self._read.get((s.page, s.captured)) or (s.is_read and look.facts(s)) for s in stamps)
        return [facts for facts in found if facts]

    def _read_new(self, wanted: list[tuple[Timeline, Stamp]]) -> None:
        unread = {
            (stamp.page, stamp.captured): look.listed(stamp)
            for look, stamp in wanted
            if (stamp.page, stamp.captured) not in self._read and not self._is_read(stamp)
        }
        self._read |= dict.fromkeys(unread)
        names = list(unread)
        for start in range(0, len(names), _PAGES_AT_ONCE):
            some = names[start : start + _PAGES_AT_ONCE]
            pages = {
                name: page
                for name, page in zip(some, self._fetch([unread[n] for n in some]), strict=True)
                if page
            }
            readings = try_read_all(list(pages.values()), location_only=self._options.location_only)
            for (name, page), reading in zip(pages.items(), readings, strict=True):
                self._keep(reading, page)
                self._read[name] = reading.facts if isinstance(reading, Reading) else None
                self.batch.summary.chosen += 1

    def _is_read(self, stamp: Stamp) -> bool:
        needed = Depth.LOCATION if self._options.location_only else Depth.WHOLE
        return stamp.depth >= needed and Rank.of(stamp.rank).extractor == EXTRACTOR_VERSION

    def _keep(self, reading: Reading | Skip, page: Page) -> None:
        given = self._options.every_page
        self.batch.add_reading(
            reading, _source(page.origin), with_text=self._options.keeps_text, is_given=given
        )

    def _add_scripts(self, pages: list[PageFacts]) -> None:
        """The text of a site that is empty without its scripts may be in them."""
        for facts in pages_to_fill(pages):
            listed = Listed(facts.url, facts.captured, facts.origin, facts.site, facts.key, facts.digest)
            if not any(map(partial(self._script, facts), facts.wanted_files)) or facts.files_read:
                continue
            page, reading = next(self._fetch([listed])), None
            while page and (urls := files_to_add(facts)):
                files = ((url, self._body(self._script(facts, url))[:MAX_FILE_BYTES]) for url in urls)
                page = replace(page, files=(*page.files, *files))
                if not isinstance(
                    reading := try_read(page, location_only=self._options.location_only), Reading
                ):
                    break
                facts = reading.facts
            if page and reading:
                self._keep(reading, page)

    def _script(self, page: PageFacts, url: str) -> Listed | None:
        """A build that was made for a subfolder is often saved without it."""
        key = page_key(url)
        path = key.partition("?")[0].split("/")
        keys = key, *("/" + "/".join(path[skipped:]) for skipped in range(1, len(path)))
        keys += (f"/{key}",)  # a mirror links to a subdomain's file as "../host/path"
        if not url.startswith("file:") and site_key(url) != page.site:
            keys = (f"//{site_key(url)}{key}",)
        return next(filter(None, (self._sheet.script(page.site, each, page.captured) for each in keys)), None)

    def _body(self, script: Listed | None) -> bytes:
        return (script and next(self._bodies([script]))) or b""

    def _fetch(self, pages: list[Listed]) -> Iterator[Page | None]:
        """None for one that is no longer where it was listed."""
        for page, body in zip(pages, self._bodies(pages), strict=True):
            origin = f"{spot.archive}#{spot.offset}" if (spot := spot_of(page.origin)) else page.origin
            is_same = body and page.digest in (0, crc32(body))
            yield (
                Page(page.url, body, page.captured, origin, page.site, page.key) if body and is_same else None
            )

    def _bodies(self, captures: list[Listed]) -> Iterator[bytes | None]:
        kept = list(zip(captures, map(self._sheet.body, captures), strict=True))
        fetched = read_bodies(capture.origin for capture, body in kept if body is None)
        for capture, body in kept:
            found, spot = next(fetched) if body is None else body, spot_of(capture.origin)
            # A file of an earlier scan may have changed or gone. What an index or a server promised may not.
            if isinstance(found, Skip) and not capture.digest:
                self.batch.summary.count(found, _source(capture.origin))
            elif isinstance(found, SiteloreError) and (is_url(capture.origin) or (spot and spot.length)):
                self.batch.summary.add(Summary(refused=[printable(str(found))]))
            yield found if isinstance(found, bytes) else None


def every_page(store: Store, site: str, limit: int, as_of: int = FOREVER) -> list[PageFacts]:
    """Those of the site's newest look that are read whole, or can be now. The home page comes first."""
    with new_worksheet() as sheet:
        pages = Reader(store, sheet, Options(survey=True)).read_look(store.bulk.look(site, as_of), limit)
    return as_judged([page for page in pages if not page.location_only])


def _source(origin: str) -> str:
    return spot.archive if (spot := spot_of(origin)) else origin
