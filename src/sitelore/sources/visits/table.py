"""Reads a table of visits: totals by place, or a row for each visit."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from sitelore.audience import sketch
from sitelore.language.wording import worded_error
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import UNPLACED, Counts, SiteDay, VisitFile
from sitelore.places import gazetteer
from sitelore.places.resolve import find_place
from sitelore.sources.tables import Cell, Row, cell_text
from sitelore.sources.text import encoding_advice
from sitelore.sources.visits.sites import Sites
from sitelore.sources.visits.table_layout import COUNT_ROLES, PLACE_ROLES, Columns, VisitTable, find_tables
from sitelore.sources.visits.table_places import Name, is_total, known, resolve_names
from sitelore.sources.visits.unreadable import Unreadable
from sitelore.sources.visits.values import SLASHED_DATE, read_count, read_day
from sitelore.sources.visits.visitors import Geolocator, VisitorCounter, is_bot, plain_agent

Value = TypeVar("Value")

_NAMES_SHOWN = 30


def read_visit_table(path: Path, geolocator: Geolocator, site: str | None, count: str | None) -> VisitFile:
    reader = _Reader(path, geolocator, site)
    for table in find_tables(path, count):
        reader.read(table)
    if not reader.tables:
        raise worded_error(SiteloreError, "tables.no-visits", file=path)
    return reader.finish()


class _Reader:
    """Names are resolved last, since their neighbours tell namesakes apart. Until then each is an id < 0."""

    def __init__(self, path: Path, geolocator: Geolocator, site: str | None) -> None:
        self._path, self._geolocator = path, geolocator
        self._sites, self._unreadable = Sites(path, site), Unreadable(path, "rows")
        self._people = VisitorCounter(path, geolocator)
        self._has_ids = False
        self._notes: list[str] = []
        self._names: dict[Name, int] = {}
        self._columns: Columns = {}
        self.tables: list[defaultdict[SiteDay, Counts]] = []
        self._site_day = lru_cache(maxsize=100_000)(self._read_site_day)
        self._place = lru_cache(maxsize=100_000)(self._read_place)
        self._day_comes_first = cache(lambda: _day_comes_first(path))

    def read(self, found: VisitTable) -> None:
        columns, is_personal = found.columns, found.is_personal
        self._notes += found.notes
        count_at = columns.get("visitors", None if is_personal else columns.get("visits"))
        if count_at is not None or columns != self._columns:
            self.tables.append(defaultdict(dict))
        self._columns = columns
        self._has_ids |= "visitor" in columns
        table, count_of = self.tables[-1], lru_cache(maxsize=10_000)(read_count)
        when, where = _picker(columns, "site", "date"), _picker(columns, *PLACE_ROLES)
        who = _picker(columns, "ip", "visitor", "agent")
        for cells in found.rows:
            self._unreadable.total += 1
            row = (*cells, None)
            site_day, place = self._site_day(*when(row), found.day), self._place(*where(row))
            count = 1 if count_at is None else count_of(row[count_at])
            if site_day is None or count is None or place is None:
                self._pass_over(cells, "count" if count is None else "place" if site_day else "date")
            elif not site_day[0]:
                continue
            elif is_personal:
                self._add_person(cells, site_day, place, None if count_at is None else count, *who(row))
            elif count:
                counts = table[site_day]
                counts[place] = counts.get(place, 0) + count

    def _add_person(
        self, row: Row, site_day: SiteDay, place: int, count: int | None, *who: Cell | None
    ) -> None:
        address, visitor, agent = (None if cell is None else cell_text(cell) for cell in who)
        address = address and address.replace(".xxx", ".0")  # as services mask the last part
        if agent and is_bot(plain_agent(agent)):
            return
        if place == UNPLACED and address and not self._columns.keys() & {"city", "region", "geonameid"}:
            if count is None and not visitor:
                if not self._people.add_address(*site_day, address, None, agent or None):
                    self._pass_over(row, "address")
                return
            if not (found := self._geolocator.locate(address)):
                self._pass_over(row, "address")
                return
            place = found[1] if isinstance(found[1], int) else UNPLACED
        if count is None and (visitor or address):
            self._people.add(*site_day, place, visitor or f"{address} {agent or ''}")
        else:
            counts = self.tables[-1][site_day]
            counts[place] = counts.get(place, 0) + (1 if count is None else count)

    def _pass_over(self, row: Row, part: str) -> None:
        """A row of totals is expected. GA4's has no label, only empty cells before its figures."""
        texts = [cell_text(cell) for cell in row]
        labels = [texts[at] for role, at in self._columns.items() if role not in COUNT_ROLES]
        if any(labels) and not any(map(is_total, texts)):
            self._unreadable.add(", ".join(texts), f"(no valid {part})")
            self._unreadable.refuse_early()

    def _read_site_day(self, host: Cell | None, date: Cell | None, otherwise: str) -> SiteDay | None:
        day = otherwise if date is None else read_day(date, self._day_comes_first)
        if day is None or (host is not None and is_total(cell_text(host))):
            return None
        return self._sites.of(None if host is None else cell_text(host)) or "", day

    def _read_place(self, *cells: Cell | None) -> int | None:
        """None for a row of totals."""
        texts = ["" if cell is None else cell_text(cell) for cell in cells]
        geonameid, city, region, country, lat, lon = map(known, texts)
        if any(map(is_total, texts)) or not (any(texts) or self._columns.keys() & {"ip", "visitor"}):
            return None
        place = find_place(geonameid) if geonameid else None
        # Where a service knows no city, its coordinates are only the middle of a country.
        if not place and lat and lon and (city or "city" not in self._columns):
            with suppress(ValueError):
                place = gazetteer.nearest(float(lat.replace(",", ".")), float(lon.replace(",", ".")))
        if place or not (geonameid or city or region):
            return place.geonameid if place else UNPLACED
        return self._names.setdefault((city or geonameid, region, country), -1 - len(self._names))

    def finish(self) -> VisitFile:
        notes = [*dict.fromkeys(self._notes), *self._unreadable.notes()]
        sketches = self._people.sketches(self._unreadable.total)
        visitors: Counter[int] = Counter()
        for table in self.tables:
            for counts in table.values():
                visitors.update(counts)
        for places in sketches.values():
            visitors.update({place: sketch.count(marks) for place, marks in places.items()})
        found, unknown = resolve_names(Counter({name: visitors[n] for name, n in self._names.items()}))
        ids = {self._names[name]: place for name, place in found.items()}
        if unknown:
            more = f" and {len(unknown) - _NAMES_SHOWN:,} more" if len(unknown) > _NAMES_SHOWN else ""
            listed = ", ".join(repr(", ".join(filter(None, name))[:80]) for name in unknown[:_NAMES_SHOWN])
            notes.append(f"places not recognised: {listed}{more}{encoding_advice(listed)}")
            if sum(count for n, count in visitors.items() if ids.get(n) == UNPLACED) > 0.9 * visitors.total():
                raise SiteloreError(f"{self._path}: hardly any visitor can be placed; {notes[-1]}")
        visits = VisitFile(
            counts=_largest([_renamed(table, ids, int.__add__) for table in self.tables]),
            sketches=_renamed(sketches, ids, sketch.union),
            told_apart_by="id" if self._has_ids else "address",
        )
        visits.notes = [*notes, *self._people.notes(), *self._sites.notes(bool(visits.sites))]
        return visits


def _picker(columns: Columns, *roles: str) -> Callable[[tuple[Cell | None, ...]], tuple[Cell | None, ...]]:
    """Picks from a row that ends in None, which stands for each column that the table lacks."""
    return itemgetter(*(columns.get(role, -1) for role in roles))


def _renamed(
    days: dict[SiteDay, dict[int, Value]], ids: dict[int, int], add: Callable[[Value, Value], Value]
) -> dict[SiteDay, dict[int, Value]]:
    for places in days.values():
        for number in places.keys() & ids.keys():
            value, place = places.pop(number), ids[number]
            places[place] = add(places[place], value) if place in places else value
    return days


def _largest(tables: list[dict[SiteDay, Counts]]) -> dict[SiteDay, Counts]:
    """The tables of one file describe the same visitors, so their counts do not add up."""
    merged = dict(tables[0])
    for table in tables[1:]:
        for site_day, counts in table.items():
            merged[site_day] = dict(Counter(merged.get(site_day)) | Counter(counts))
    return merged


def _day_comes_first(path: Path) -> bool:
    """Whether 01/02/2026 is in February, going by the file's other dates."""
    example = ""
    for table in find_tables(path, "rows"):
        at = table.columns.get("date")
        for row in table.rows:
            if at is not None and (match := SLASHED_DATE.match(cell_text(row[at]))):
                first, second = int(match[1]), int(match[2])
                if max(first, second) > 12:
                    return first > 12
                example = match[0] if first != second else example
    if example:
        raise worded_error(SiteloreError, "tables.which-date", file=path, date=example)
    return True
