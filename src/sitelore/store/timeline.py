"""Reads what stood of one site at a moment: the newest capture of each page that was not gone by then."""

from collections.abc import Iterator
from functools import cached_property, partial
from heapq import merge
from itertools import islice, pairwise
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from sitelore.model.dates import DAY, FOREVER
from sitelore.model.facts import Depth, PageFacts, Rank, Reading
from sitelore.model.page import Listed
from sitelore.pipeline.choosing import choose_to_read
from sitelore.pipeline.looks import LONGEST_LOOK, TELLING, Break, breaks_in, look_start
from sitelore.pipeline.merging import choose
from sitelore.store.fetches import Fetches
from sitelore.store.rows import unpack_facts, unpack_text

_WITNESSES = 4  # pages whose older captures are compared, to find where a look began
_STAMPS_HELD = 50_000  # a larger site's are read again each time that they are needed
# A 404 for another spelling of its URL does not end a page within one crawl: /a/ may fail beside /a.
_STANDING = f"""SELECT * FROM (
    SELECT p.id, p.key, v.contact, c.captured, c.rank, v.depth, v.content, v.url, max(c.captured, coalesce((
        SELECT max(captured) FROM revisits WHERE (site, key) = (:site, p.key) AND captured <= :until
    ), 0)) AS seen
    FROM pages AS p JOIN captures AS c ON (c.page, c.captured, c.rank) = (
        SELECT page, captured, rank FROM captures WHERE page = p.id AND captured <= :until
        ORDER BY captured DESC, rank DESC LIMIT 1
    )
    JOIN versions AS v ON v.id = c.version WHERE p.site = :site
) AS s WHERE NOT EXISTS (
    SELECT 1 FROM absences AS a WHERE (a.site, a.key) = (:site, s.key) AND a.captured > seen
    AND a.captured <= :until AND (a.url = s.url OR a.captured > seen + {LONGEST_LOOK})
) ORDER BY key"""


class Stamp(NamedTuple):
    """As much of a capture as choosing needs."""

    page: int
    key: str
    contact: int
    captured: int
    rank: int
    depth: int
    content: int
    url: int
    seen: int  # later than `captured`, if it was since found unchanged

    @property
    def recency(self) -> tuple[int, int]:
        return self.captured, self.rank

    @property
    def is_read(self) -> bool:
        return self.depth >= Depth.LOCATION


class TextStamp(NamedTuple):
    """A page that has a text to search."""

    key: str
    fingerprint: int
    is_earlier: bool  # the newest look did not see this text


class Timeline:
    def __init__(self, connection: Connection, site: str, until: int = FOREVER) -> None:
        self._connection, self._site, self._until = connection, site, until

    def looks(self) -> Iterator[list[PageFacts]]:
        """The pages to judge of each look, the newest look first."""
        for number, (start, end) in enumerate(self._spans()):
            read = partial(self._read_stamps, start, end)
            if number or (picked := self._picked(start)) is None:
                pages = list(map(self.facts, choose(read())))
            else:
                given = choose(stamp for stamp in read() if Rank.of(stamp.rank).is_given)
                pages = [*picked, *map(self.facts, given)]
            if pages:
                yield pages

    def listing(self) -> Iterator[Stamp]:
        """The captures of the newest look, by key."""
        return self._stamps(self.start)

    def dead_pages(self) -> frozenset[str]:
        """The keys that only ever answered 404 or 410 in the newest look."""
        query = """SELECT key FROM absences WHERE site = :site AND captured BETWEEN :start AND :until
            GROUP BY key HAVING min(is_dead)"""
        dead = frozenset(key for (key,) in self._connection.execute(query, self._values(start=self.start)))
        return dead and dead.difference(stamp.key for stamp in self.listing())

    def page_count(self) -> int:
        return sum(1 for _ in self._stamps())

    def texts(self) -> list[TextStamp]:
        """Those of all looks: a short fetch must not take a large archive out of search."""
        query = """SELECT fingerprint, captured, content FROM pages JOIN versions ON versions.id = version
            WHERE pages.id = ?"""
        texts, start = [], FOREVER if self.is_past() else self.start
        for stamp in self._stamps():
            for fingerprint, captured, content in self._connection.execute(query, [stamp.page]):
                has_changed = captured < stamp.captured and content != stamp.content
                texts.append(TextStamp(stamp.key, fingerprint, has_changed or stamp.seen < start))
        return texts

    def captures(self) -> Iterator[Listed]:
        """Where each page that stands was last captured."""
        return map(self.listed, self._stamps())

    def facts(self, stamp: Stamp) -> PageFacts:
        """If it was read for its location alone, and has not changed since it was read whole: those."""
        blob, origin = self._connection.execute(
            """SELECT best.facts, name || place FROM captures AS c JOIN sources ON sources.id = source
            JOIN versions AS best ON best.page = c.page
                AND (best.id = c.version OR (best.content = :content AND best.depth > :depth))
            WHERE (c.page, captured, rank) = (:page, :captured, :rank)
            ORDER BY best.depth DESC, best.fingerprint LIMIT 1""",
            stamp._asdict(),
        ).fetchone()
        return replace(
            unpack_facts(blob), captured=stamp.seen, origin=origin, digest=Rank.of(stamp.rank).digest
        )

    def listed(self, stamp: Stamp) -> Listed:
        blob, origin = self._connection.execute(
            """SELECT facts, name || place FROM captures AS c JOIN sources ON sources.id = source
            JOIN versions ON versions.id = version WHERE (c.page, captured, rank) = (?, ?, ?)""",
            [stamp.page, *stamp.recency],
        ).fetchone()
        url = unpack_facts(blob).url if stamp.depth else blob.decode()
        return Listed(url, stamp.captured, origin, self._site, stamp.key, Rank.of(stamp.rank).digest)

    @cached_property
    def start(self) -> int:
        """When the newest look with a page began."""
        return self._start_before(self._until) or 0

    @cached_property
    def target(self) -> str:
        """The other site that its home page leads to, if any."""
        return next((target for _, target, _ in self._homes(0, self._until, limit=1)), "")

    def has_lost_its_home(self) -> bool:
        query = "SELECT max(captured) FROM absences WHERE site = ? AND key = '' AND captured <= ?"
        (lost,) = self._connection.execute(query, [self._site, self._until]).fetchone()
        if lost is None:
            return False
        # A page of the same crawl shows that the site lives. A fetch or a folder is a crawl of its own.
        opened = (captured + 1 for captured, _, opens in self._homes(lost - DAY, lost - 1) if opens)
        return not any(self._stamps(next(opened, lost - DAY)))

    def is_past(self) -> bool:
        """Whether the last look at the site gave no page, so that all which stand are an earlier one's."""
        fetch = Fetches(self._connection).outcome(self._site, self._until)
        return bool(fetch and fetch[0].failed and not any(self._stamps(fetch[1]))) or self.has_lost_its_home()

    def last_seen(self) -> int | None:
        """The time of the last thing known: a page, a page that is gone, or the end of a fetch."""
        query = """SELECT max(time) FROM (
            SELECT max((SELECT max(captured) FROM captures WHERE page = id AND captured <= :until)) AS time
            FROM pages WHERE site = :site
            UNION SELECT max(captured) FROM homes WHERE site = :site AND captured <= :until
            UNION SELECT max(captured) FROM revisits WHERE site = :site AND captured <= :until
            UNION SELECT max(fetched) FROM outcomes WHERE site = :site AND fetched <= :until
            UNION SELECT max(captured) FROM absences AS a WHERE site = :site AND captured <= :until
            AND EXISTS (SELECT 1 FROM pages WHERE site = :site AND key = a.key)
        )"""
        time: int | None = self._connection.execute(query, self._values()).fetchone()[0]
        return time

    def pass_start(self, end: int) -> int:
        """When the pass over the site that ended then began: the look, or its last fetch of the home page."""
        homes = [captured for captured, *_ in self._homes(end - LONGEST_LOOK, end)]
        again = [(earlier, later) for later, earlier in pairwise(homes) if later - earlier >= DAY // 2]
        query = """SELECT fetched - 1, fetched FROM outcomes
            WHERE site = ? AND fetched <= ? ORDER BY fetched DESC LIMIT 1"""
        again += self._connection.execute(query, [self._site, end])  # a fetch that failed is a pass too
        return look_start(merge([end], self._times(end), reverse=True), [*self._breaks(end), *again])

    def _spans(self) -> Iterator[tuple[int, int]]:
        end = self._until
        while (start := self._start_before(end)) is not None:
            yield start, end
            end = start - 1

    def _start_before(self, end: int) -> int | None:
        """That of the last look which has a page by this time."""
        times = self._times(end)
        return look_start(times, self._breaks(times[0])) if times else None

    def _picked(self, start: int) -> list[PageFacts] | None:
        """What the rule of choice picks of the pages that scans listed. None if it has nothing to say.

        That is so where no page was listed, and where it picks one that could not be read.
        """
        if all(Rank.of(stamp.rank).is_given for stamp in self._stamps(start)):
            return None
        choice = choose_to_read(partial(self._stamps, start))
        wanted = next(choice)
        try:
            while all(stamp.is_read for stamp in wanted):
                wanted = choice.send(list(map(self.facts, wanted)))
        except StopIteration as end:
            return list(end.value)
        return None

    @cached_property
    def _floor(self) -> int:
        """A site that now leads elsewhere has none of its earlier pages."""
        if not self.target:
            return 0
        moved = self._homes(0, self._until, limit=1)[0][0]
        times = merge([moved], self._times(moved, floor=0), reverse=True)
        return look_start(times, self._breaks_at_home(moved))

    def _times(self, end: int, floor: int | None = None) -> list[int]:
        return sorted({stamp.seen for stamp in self._stamps(floor, end)}, reverse=True)

    def _breaks(self, end: int) -> list[Break]:
        return [*self._breaks_at_home(end), *breaks_in(self._recaptured(end))]

    def _breaks_at_home(self, end: int) -> list[Break]:
        homes = self._homes(end - LONGEST_LOOK, end)
        opened = [(captured - 1, captured) for captured, _, opens_look in homes if opens_look]
        return opened + [(old[0], new[0]) for new, old in pairwise(homes) if old[1] != new[1]]

    def _recaptured(self, end: int) -> Iterator[PageFacts]:
        """The recent captures of the most telling pages, where they differ."""
        query = f"""SELECT p.id FROM pages AS p JOIN captures AS c ON c.page = p.id
            JOIN versions AS v ON v.id = c.version
            WHERE site = :site AND c.captured BETWEEN :start AND :end AND (key = '' OR contact >= {TELLING})
            AND depth >= {Depth.LOCATION:d}
            GROUP BY p.id HAVING count(DISTINCT c.version) > 1 ORDER BY key != '', max(contact) DESC, key
            LIMIT {_WITNESSES}"""
        values = self._values(start=end - LONGEST_LOOK, end=end)
        for (page,) in self._connection.execute(query, values).fetchall():
            query = f"""SELECT min(captured), max(captured), facts FROM captures JOIN versions ON id = version
                WHERE captures.page = :page AND captured BETWEEN :start AND :end
                AND depth >= {Depth.LOCATION:d} GROUP BY version"""
            for first, last, blob in self._connection.execute(query, values | {"page": page}):
                facts = unpack_facts(blob)
                yield from (replace(facts, captured=time) for time in {first, last})

    def _homes(self, start: int, end: int, limit: int = -1) -> list[tuple[int, str, bool]]:
        query = """SELECT captured, target, opens_look FROM homes
            WHERE site = ? AND captured BETWEEN ? AND ? ORDER BY captured DESC LIMIT ?"""
        return self._connection.execute(query, [self._site, start, end, limit]).fetchall()

    def _read_stamps(self, start: int, end: int) -> Iterator[Stamp]:
        return (stamp for stamp in self._stamps(start, end) if stamp.is_read)

    def _stamps(self, start: int | None = None, end: int = FOREVER) -> Iterator[Stamp]:
        start = self._floor if start is None else start
        every = self._held if len(self._held) < _STAMPS_HELD else self._standing()
        return (stamp for stamp in every if start <= stamp.seen <= end)

    @cached_property
    def _held(self) -> list[Stamp]:
        return list(islice(self._standing(), _STAMPS_HELD))

    def _standing(self) -> Iterator[Stamp]:
        return map(Stamp._make, self._connection.execute(_STANDING, self._values()))

    def _values(self, **more: int) -> dict[str, object]:
        return {"site": self._site, "until": self._until, **more}


def reading(connection: Connection, site: str, key: str) -> Reading | None:
    """A page's newest text, with the facts that go with it."""
    query = """SELECT facts, captured, text FROM pages JOIN versions ON versions.id = version
        WHERE site = ? AND key = ?"""
    row = connection.execute(query, [site, key]).fetchone()
    return Reading(replace(unpack_facts(row[0]), captured=row[1]), unpack_text(row[2])) if row else None
