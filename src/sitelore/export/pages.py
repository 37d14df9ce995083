"""One row a page, each with its site's place and industry, for whoever builds a corpus."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from msgspec import Struct

from sitelore.export.records import write_records
from sitelore.model.dates import date_of
from sitelore.model.profile import Profile
from sitelore.store import Store
from sitelore.store.feed import shown_lines


class PageLine(Struct, kw_only=True):
    url: str
    site: str
    captured: str | None
    origin: str
    scope: str
    city: str | None = None
    region: str | None = None
    country: str | None = None
    geonameid: int | None = None
    lat: float | None = None
    lon: float | None = None
    confidence: float | None = None
    industry: str | None = None
    industry_section: str | None = None
    language: str | None = None  # these three are known only of a page whose text was kept
    title: str | None = None
    text: str | None = None


def write_pages(store: Store, profiles: Iterable[Profile], format: str, out: BinaryIO) -> None:
    write_records((line for profile in profiles for line in _lines(store, profile)), PageLine, format, out)


def _lines(store: Store, profile: Profile) -> Iterator[PageLine]:
    for page in store.captures(profile.site):
        line = PageLine(
            url=page.url,
            site=profile.site,
            captured=date_of(page.captured) or None,
            origin=page.origin,
            scope=profile.scope,
        )
        for place in profile.places[:1]:
            line.city, line.geonameid = place.name if place.level == "city" else None, place.geonameid
            line.region, line.country = place.region, place.country
            line.lat, line.lon, line.confidence = place.lat, place.lon, place.confidence
        if profile.industry:
            line.industry, line.industry_section = profile.industry.code, profile.industry.section
        if reading := store.feed.reading(profile.site, page.key or ""):
            line.language, line.title = reading.facts.language or None, reading.facts.declared.title
            line.text = "\n".join(text for text, _ in shown_lines(reading))
        yield line
