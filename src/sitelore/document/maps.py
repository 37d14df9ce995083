"""Coordinates in map links, map embeds and the scripts that draw maps."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

Point = tuple[float, float]

_NUMBER = r"-?\d{1,3}\.\d{2,20}"
_LAT, _LON = f"(?P<lat>{_NUMBER})", f"(?P<lon>{_NUMBER})"
# For each service, its patterns with the marker's before the view's. Yandex and 2GIS put longitude first.
_SERVICES = {
    "yandex.": [rf"(?:pt|\[point\])={_LON},{_LAT}", rf"\bll={_LON},{_LAT}"],
    "2gis.": [rf"(?:m=|center/|geo/(?:\d+/)?|firm/\d+/){_LON},{_LAT}", rf'"lat":{_LAT},"lon":{_LON}'],
    "google.": [
        rf"!3d{_LAT}!4d{_LON}",
        rf"!2d{_LON}!3d{_LAT}",
        rf"(?:[@/]|\b(?:q|query|ll|center|daddr|destination)=){_LAT},[ +]?{_LON}",
    ],
    "openstreetmap.": [
        rf"mlat={_LAT}&mlon={_LON}",
        rf"marker={_LAT},{_LON}",
        rf"map=\d+/{_LAT}/{_LON}",
        rf"bbox={_LON},{_LAT},(?P<east>{_NUMBER}),(?P<north>{_NUMBER})",
    ],
    "maps.apple.": [rf"ll={_LAT},{_LON}"],
    "geo:": [rf"^geo:{_LAT},{_LON}"],
}
_SERVICE = re.compile("|".join(map(re.escape, _SERVICES)))
_DRAWS_A_MAP = "maps.Map("  # with both Yandex and Google
_LONGITUDE_FIRST = re.compile(r"coordorder\W{1,5}longlat")  # an option of Yandex's
_WIDEST_VIEW = 1.0  # degrees; a wider map shows no one town
_VIEWS = ("ll=", "@", "center", "map=")  # unlike a marker, these say nothing when they are zoomed far out
_ZOOMED_OUT = re.compile(r"\b(?:z|zoom|map)=[0-7](?!\d)|,[0-7](?:\.\d+)?z")
_SCRIPT_POINT = re.compile(
    rf"(?:Placemark|LatLng|marker|center\"?:|lat\"?:)[\s(\[]{{0,9}}{_LAT},\s{{0,40}}(?:\"?lng\"?:\s?)?{_LON}"
)
_TILDA_MARKERS = "arMapMarkers"
_TILDA_POINT = re.compile(rf"""\blat"?:\s*["']{_LAT}["'],\s*"?lng"?:\s*["']{_LON}""")


def as_point(lat: object, lon: object) -> Point | None:
    try:
        point = float(str(lat).replace(",", ".")), float(str(lon).replace(",", "."))
    except ValueError:
        return None
    return point if abs(point[0]) <= 90 and abs(point[1]) <= 180 and any(point) else None


def map_points(urls: Iterable[str], html: str) -> list[Point]:
    return list(dict.fromkeys(filter(None, (*_in_links(urls), *_in_scripts(html)))))


def _in_links(urls: Iterable[str]) -> Iterator[Point | None]:
    for url in urls:
        if service := _SERVICE.search(url, 0, 40):
            plain = unquote(url)
            match = next(filter(None, (re.search(p, plain) for p in _SERVICES[service[0]])), None)
            if match and not (match[0].startswith(_VIEWS) and _ZOOMED_OUT.search(plain)):
                yield (
                    _centre(match) if "east" in match.re.groupindex else as_point(*match.group("lat", "lon"))
                )


def _centre(box: re.Match[str]) -> Point | None:
    west, south, east, north = map(float, box.groups())
    if abs(north - south) > _WIDEST_VIEW:
        return None
    return as_point(round((south + north) / 2, 6), round((west + east) / 2, 6))


def _in_scripts(html: str) -> Iterator[Point | None]:
    if "Map" not in html:  # both marks have it, and most pages are done with one search
        return
    if _DRAWS_A_MAP in html:
        is_swapped = _LONGITUDE_FIRST.search(html)
        for match in _SCRIPT_POINT.finditer(html):
            first, second = match.groups()
            is_named = "lat" in match[0].lower()
            yield as_point(second, first) if is_swapped and not is_named else as_point(first, second)
    if (start := html.find(_TILDA_MARKERS)) >= 0:
        yield from (as_point(*match.groups()) for match in _TILDA_POINT.finditer(html, start))
