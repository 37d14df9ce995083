"""Reads houses and named roads from an OpenStreetMap extract, as a stream."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import osmium
from osmium.filter import IdFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY, Node, Relation, TagList, Way

from sitelore.model.errors import SiteloreError
from sitelore.model.streets import MapHouse, MapRoad

_FORMATS = {".pbf": "pbf", ".gz": "osm.gz", ".bz2": "osm.bz2", ".o5m": "o5m"}
_NUMBER = "addr:housenumber"
_OTHER_NAMES = ("name:ru", "name:uk", "name:be", "name:kk", "name:en", "name:de", "alt_name", "old_name")
_SEVERAL = re.compile(r";|,(?= ?\d)")
Point = tuple[float, float]


def read_map(path: Path) -> Iterator[MapHouse | MapRoad]:
    try:
        path.open("rb").close()
    except OSError as error:
        raise SiteloreError(f"{path}: {error.strerror}") from error
    with (
        TemporaryDirectory(prefix="sitelore-", ignore_cleanup_errors=True) as folder,
        closing(sqlite3.connect(Path(folder, "relations"))) as relations,
    ):
        try:
            yield from _Extract(path, Path(folder, "nodes"), relations).read()
        except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
            raise SiteloreError(f"{path}: not a whole OpenStreetMap extract: {error}") from error


class _Extract:
    """One pass for each type of object, so that their order in the file does not matter.

    The nodes' points, and what relations say of their members, are kept on disk.
    """

    def __init__(self, path: Path, nodes: Path, relations: sqlite3.Connection) -> None:
        self._file = osmium.io.File(str(path.absolute()), _FORMATS.get(path.suffix.lower(), "osm"))
        self._locations = osmium.NodeLocationsForWays(osmium.index.create_map(f"sparse_file_array,{nodes}"))
        self._locations.ignore_errors()  # an extract cuts ways at its border
        self._relations = relations
        relations.execute("CREATE TABLE streets (member PRIMARY KEY, name) WITHOUT ROWID")
        relations.execute("CREATE TABLE outlines (way, street, numbers, city, postcode)")
        relations.execute("CREATE INDEX by_way ON outlines (way)")

    def read(self) -> Iterator[MapHouse | MapRoad]:
        for relation in self._objects(RELATION, KeyFilter(_NUMBER, "type")):
            self._note(relation)
        for node in self._objects(NODE, self._locations, KeyFilter(_NUMBER)):
            if node.location.valid():
                yield from self._houses(node, (node.lat, node.lon))
        for way in self._objects(
            WAY, KeyFilter(_NUMBER, "highway"), KeyFilter(_NUMBER, "name"), self._locations
        ):
            yield from self._read_way(way)
        yield from self._outlined_houses()

    def _objects(self, kind: Any, *filters: Any) -> Iterator[Any]:
        objects = osmium.FileProcessor(self._file, kind)
        for each in filters:
            objects.with_filter(each)
        return iter(objects)

    def _note(self, relation: Relation) -> None:
        tags = relation.tags
        if tags.get("type") in ("associatedStreet", "street") and (name := tags.get("name")):
            houses = [(f"{each.type}{each.ref}", name) for each in relation.members if each.role != "street"]
            self._relations.executemany("REPLACE INTO streets VALUES (?, ?)", houses)
        elif _NUMBER in tags:
            ways = (each.ref for each in relation.members if each.type == "w" and each.role != "inner")
            row = next(ways, 0), _street(tags), tags[_NUMBER], _city(tags), tags.get("addr:postcode", "")
            self._relations.execute("INSERT INTO outlines VALUES (?, ?, ?, ?, ?)", row)

    def _read_way(self, way: Way) -> Iterator[MapHouse | MapRoad]:
        if not (points := _points(way)):
            return
        tags = way.tags
        if _NUMBER in tags:
            yield from self._houses(way, _centre(points))
        elif tags["highway"] not in ("platform", "bus_stop", "proposed"):
            others = (name for key in _OTHER_NAMES for name in (tags.get(key) or "").split(";") if name)
            yield MapRoad(tuple(dict.fromkeys([tags["name"], *others])), *points[len(points) // 2])

    def _houses(self, thing: Node | Way, point: Point) -> Iterator[MapHouse]:
        tags = thing.tags
        rest = _city(tags), tags.get("addr:postcode") or "", "building" in tags, *point
        if street := _street(tags) or self._associated_street(thing):
            yield MapHouse(street, _numbers(tags[_NUMBER]), *rest)
        # A corner house has an address on each street.
        if (corner := tags.get("addr2:street")) and (numbers := tags.get("addr2:housenumber")):
            yield MapHouse(corner, _numbers(numbers), *rest)

    def _associated_street(self, thing: Node | Way) -> str:
        query = "SELECT name FROM streets WHERE member = ?"
        row = self._relations.execute(query, [f"{thing.type_str()}{thing.id}"]).fetchone()
        return str(row[0]) if row else ""

    def _outlined_houses(self) -> Iterator[MapHouse]:
        """The houses that are relations, such as those with a courtyard, each at its first outer way."""
        if not (
            ways := [way for (way,) in self._relations.execute("SELECT way FROM outlines WHERE way > 0")]
        ):
            return
        for way in self._objects(WAY, IdFilter(ways), self._locations):
            rows = self._relations.execute("SELECT * FROM outlines WHERE way = ?", [way.id])
            for _, street, numbers, city, postcode in rows:
                if street and (points := _points(way)):
                    yield MapHouse(street, _numbers(numbers), city, postcode, True, *_centre(points))


def _street(tags: TagList) -> str:
    return tags.get("addr:street") or tags.get("addr:place") or ""


def _city(tags: TagList) -> str:
    return tags.get("addr:city") or ""


def _numbers(tag: str) -> tuple[str, ...]:
    return tuple(_SEVERAL.split(tag))


def _points(way: Way) -> list[Point]:
    return [(at.lat, at.lon) for node in way.nodes if (at := node.location).valid()]


def _centre(points: list[Point]) -> Point:
    lats, lons = zip(*set(points), strict=True)
    return fmean(lats), fmean(lons)
