"""Reads what stood of one site at a moment: the newest capture of each page that was not gone by then."""

from collections.abc import Iterator
from functools import cached_property
from heapq import merge
from itertools import pairwise, starmap
from sqlite3 import Connection
from typing import Any, NamedTuple

from msgspec.structs import replace

from sitelore.model.dates import DAY, FOREVER
from sitelore.model.facts import PageFacts, Reading
from sitelore.pipeline.looks import LONGEST_LOOK, TELLING, Break, breaks_in, look_start
from sitelore.pipeline.merging import choose
from sitelore.store.rows import digest_in, unpack_facts, unpack_text

_WITNESSES = 4  # pages whose older captures are compared, to find where a look began
# A 404 for another spelling of its URL does not end a page within one crawl: /a/ may fail beside /a.
_STANDING = f"""FROM pages AS p
    JOIN captures AS c ON (c.page, c.captured, c.rank) = (
        SELECT page, captured, rank FROM captures WHERE page = p.id AND captured <= :until
        ORDER BY captured DESC, rank DESC LIMIT 1
    )
    JOIN versions AS v ON v.id = c.version
    WHERE p.site = :site AND c.captured BETWEEN :start AND :end AND NOT EXISTS (
        SELECT 1 FROM absences AS a
        WHERE (a.site, a.key) = (:site, p.key) AND a.captured > c.captured AND a.captured <= :until
        AND (a.url = v.url OR a.captured > c.captured + {LONGEST_LOOK})
    )"""


class _Stamp(NamedTuple):
    """As much of a capture as choosing needs."""

    page: int
    key: str
    contact: int
    captured: int
    rank: int

    @property
    def recency(self) -> tuple[int, int]:
        return self.captured, self.rank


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
        for start, end in self._spans():
            stamps = self._select("p.id, p.key, v.contact, c.captured, c.rank", start, end)
            yield list(map(self._facts, choose(starmap(_Stamp, stamps))))

    def newest_look(self) -> Iterator[PageFacts]:
        """All of its pages, the home page first."""
        columns = "p.id, p.key, v.contact, c.captured, c.rank"
        return map(self._facts, starmap(_Stamp, self._select(columns, self.start, order="ORDER BY p.key")))

    def page_count(self) -> int:
        return int(next(self._select("count(*)"))[0])

    def texts(self) -> list[TextStamp]:
        """Those of all looks: a short fetch must not take a large archive out of search."""
        columns = """p.key, (SELECT fingerprint FROM versions WHERE id = p.version),
            c.captured < :newest OR v.content != (SELECT content FROM versions WHERE id = p.version)"""
        rows = self._select(columns, order="AND p.version IS NOT NULL ORDER BY p.key", newest=self.start)
        return [TextStamp(key, fingerprint, bool(is_earlier)) for key, fingerprint, is_earlier in rows]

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
        return lost is not None and not next(self._select("count(*)", lost - DAY))[0]

    def last_seen(self) -> int | None:
        """The time of the last thing known: a page, a page that is gone, or the end of a fetch."""
        query = """SELECT max(time) FROM (
            SELECT max((SELECT max(captured) FROM captures WHERE page = id AND captured <= :until)) AS time
            FROM pages WHERE site = :site
            UNION SELECT max(captured) FROM homes WHERE site = :site AND captured <= :until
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
        if (last := next(self._select("max(c.captured)", end=end))[0]) is None:
            return None
        return look_start(self._times(last), self._breaks(last))

    @cached_property
    def _floor(self) -> int:
        """A site that now leads elsewhere has none of its earlier pages."""
        if not self.target:
            return 0
        moved = self._homes(0, self._until, limit=1)[0][0]
        times = merge([moved], self._times(moved, floor=0), reverse=True)
        return look_start(times, self._breaks_at_home(moved))

    def _times(self, end: int, floor: int | None = None) -> Iterator[int]:
        return (time for (time,) in self._select("DISTINCT c.captured", floor, end, "ORDER BY 1 DESC"))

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
            GROUP BY p.id HAVING count(DISTINCT c.version) > 1 ORDER BY key != '', max(contact) DESC, key
            LIMIT {_WITNESSES}"""
        values = self._values(start=end - LONGEST_LOOK, end=end)
        for (page,) in self._connection.execute(query, values).fetchall():
            query = """SELECT min(captured), max(captured), facts FROM captures JOIN versions ON id = version
                WHERE captures.page = :page AND captured BETWEEN :start AND :end GROUP BY version"""
            for first, last, blob in self._connection.execute(query, values | {"page": page}):
                facts = unpack_facts(blob)
                yield from (replace(facts, captured=time) for time in {first, last})

    def _homes(self, start: int, end: int, limit: int = -1) -> list[tuple[int, str, bool]]:
        query = """SELECT captured, target, opens_look FROM homes
            WHERE site = ? AND captured BETWEEN ? AND ? ORDER BY captured DESC LIMIT ?"""
        return self._connection.execute(query, [self._site, start, end, limit]).fetchall()

    def _facts(self, stamp: _Stamp) -> PageFacts:
        """A page that was only glanced at, and says what it said when it was read whole, has those facts."""
        blob, origin = self._connection.execute(
            """SELECT best.facts, name || place FROM captures AS c JOIN sources ON sources.id = source
            JOIN versions AS v ON v.id = c.version
            JOIN versions AS best ON best.page = c.page
                AND (best.id = v.id OR (best.content = v.content AND best.depth > v.depth))
            WHERE (c.page, captured, rank) = (?, ?, ?) ORDER BY best.depth DESC, best.fingerprint LIMIT 1""",
            [stamp.page, *stamp.recency],
        ).fetchone()
        return replace(
            unpack_facts(blob), captured=stamp.captured, origin=origin, digest=digest_in(stamp.rank)
        )

    def _select(
        self, columns: str, start: int | None = None, end: int = FOREVER, order: str = "", **more: int
    ) -> Iterator[tuple[Any, ...]]:
        values = self._values(start=self._floor if start is None else start, end=end, **more)
        return self._connection.execute(f"SELECT {columns} {_STANDING} {order}", values)

    def _values(self, **more: int) -> dict[str, object]:
        return {"site": self._site, "until": self._until, **more}


def reading(connection: Connection, site: str, key: str) -> Reading | None:
    """A page's newest text, with the facts that go with it."""
    query = """SELECT facts, captured, text FROM pages JOIN versions ON versions.id = version
        WHERE site = ? AND key = ?"""
    row = connection.execute(query, [site, key]).fetchone()
    return Reading(replace(unpack_facts(row[0]), captured=row[1]), unpack_text(row[2])) if row else None
