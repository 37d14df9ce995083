"""The world's settlements and regions, by id, code, name and point."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from sitelore import packs
from sitelore.language.spelling import script_of
from sitelore.model.place import Level, Place
from sitelore.places import geometry, tables
from sitelore.places.names import Entry, Kind, entry, name_key

_NOMINATIVE = (Kind.NAME, Kind.OTHER_NAME, Kind.CODE, Kind.FAMILIAR)
_DISTRICT_KM = 20
_VILLAGE, _TOWN, _HAS_BOROUGHS = 1000, 10_000, 5_000_000  # people


@lru_cache(maxsize=1 << 15)
def place(geonameid: int) -> Place:
    """The settlement or region with this GeoNames id. Raises KeyError if there is none."""
    table, row = tables.columns(), _row(geonameid)
    area, name, *_ = _label(row)
    return Place(
        geonameid,
        name,
        "region" if table.parent[row] == tables.REGION else "city",
        area if "-" in area else None,
        area[:2],
        table.lat[row] / tables.DEGREE,
        table.lon[row] / tables.DEGREE,
        table.population[row],
    )


def region(code: str) -> Place | None:
    """The region with this ISO 3166-2 code."""
    found = tables.fields("regions", code.upper())
    return place(int(found[0])) if found else None


def capital(region_code: str) -> Place | None:
    """The seat of a region's government, or its largest city where the seat is not on record."""
    found = tables.fields("regions", region_code.upper())
    return place(int(found[1])) if found and int(found[1]) else None


@lru_cache(maxsize=1 << 12)
def wider_region(code: str) -> str:
    """One code for a city that is a region and the oblast around it; for a UK county, its nation."""
    found = tables.fields("regions", code)
    return found[2] if len(found) > 2 else code


def lookup(name: str) -> tuple[Place, ...]:
    """The settlements of this name, largest first; those that merely used to bear it rank lower."""
    return _named(name, "city")


def lookup_regions(name: str) -> tuple[Place, ...]:
    """The regions of this name or postal abbreviation, largest first."""
    return _named(name, "region")


def lookup_country(name: str) -> str | None:
    """The ISO 3166-1 code of the country of this name."""
    return next(iter(tables.fields("countries", name_key(name))), None)


@lru_cache(maxsize=1 << 14)
def name_in(place: Place, language: str) -> str:
    """The place's name in a language. Where none is known: its own, or the English one for Latin letters."""
    _, name, *translations = _label(_row(place.geonameid))
    names = {each[:2]: each[2:] for each in translations}
    common = packs.language(packs.COMMON_LANGUAGE)
    needs_spelling = packs.language(language).script == common.script != script_of(name[0])
    return names.get(language) or names.get(common.code if needs_spelling and name[0].isalpha() else "", name)


def parent_city(district: Place) -> Place | None:
    """The city that a district or suburb lies in."""
    parent = tables.columns().parent[_row(district.geonameid)]
    return place(parent) if parent > 0 else None


@lru_cache(maxsize=1 << 12)
def city_of(settlement: Place) -> Place:
    """The city that a firm there would name: Cambridge is not Boston, but Brooklyn is New York."""
    parent = parent_city(settlement)
    if not parent or distance_km(settlement, parent) > _DISTRICT_KM:
        return settlement
    is_a_town = packs.country(settlement.country).suburbs_are_towns and settlement.population >= _TOWN
    return settlement if is_a_town and parent.population < _HAS_BOROUGHS else parent


@lru_cache(maxsize=1 << 16)
def nearest(lat: float, lon: float, max_km: float = 50) -> Place | None:
    """The settlement that a point belongs to: the city, not its district, even on the outskirts."""
    row = geometry.settlement_row(lat, lon, max_km)
    table = tables.columns()
    return None if row is None else place(table.parent[row] or table.geonameid[row])


def distance_km(a: Place, b: Place) -> float:
    return geometry.great_circle_km(a.lat, a.lon, b.lat, b.lon)


def largest_cities(min_population: int) -> Iterator[Place]:
    """The cities of at least this size, largest first, without their districts."""
    table = tables.columns()
    rows = [row for row, size in enumerate(table.population) if size >= min_population]
    rows.sort(key=table.population.__getitem__, reverse=True)
    return (place(table.geonameid[row]) for row in rows if not table.parent[row])


def likely_meanings(found: Entry | None) -> tuple[tuple[int, int], ...]:
    """Without the hamlets that bear the name of a region of their country: Kocaeli is the province."""
    meanings = found.meanings if found else ()
    if len(meanings) < 2 or (first := place(meanings[0][0])).level != "region":
        return meanings
    namesakes = ((meaning, place(meaning[0])) for meaning in meanings)
    return tuple(
        meaning
        for meaning, each in namesakes
        if each.country != first.country or each.region == first.region or not 0 < each.population < _VILLAGE
    )


@lru_cache(maxsize=1 << 13)
def _named(name: str, level: Level) -> tuple[Place, ...]:
    found = entry(name_key(name))
    places = (place(geonameid) for geonameid, kind in likely_meanings(found) if kind in _NOMINATIVE)
    return tuple(each for each in places if each.level == level)


def _row(geonameid: int) -> int:
    table = tables.columns()
    index = bisect_left(table.by_id, geonameid, key=table.geonameid.__getitem__)
    if index == len(table.by_id) or table.geonameid[table.by_id[index]] != geonameid:
        raise KeyError(geonameid)
    return table.by_id[index]


def _label(row: int) -> list[str]:
    label: str = tables.labels().restore_key(tables.columns().label[row])
    return label.split("\t")
