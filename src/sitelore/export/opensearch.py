"""Pages, each with its site's places, for the bulk API of OpenSearch and Elasticsearch."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, BinaryIO

import msgspec

from sitelore import packs
from sitelore.audit import supported_keywords
from sitelore.model.facts import Reading
from sitelore.model.profile import Profile
from sitelore.store import Store
from sitelore.store.feed import shown_lines

Shown = Callable[[Any], Any]  # gives a record as the reader of an export may see it

_ANALYZER = "search/opensearch_analyzer"
_EXACT = {"type": "keyword", "ignore_above": 2048}
_WORDS = {
    "type": "text",
    "fields": {
        language.code: {"type": "text", "analyzer": analyzer}
        for language in packs.languages(_ANALYZER)
        for analyzer in language.words(_ANALYZER)
    },
}
MAPPING = {
    "mappings": {
        "dynamic": "strict",
        "properties": {
            **dict.fromkeys(("url", "site", "language", "scope", "city", "region", "country"), _EXACT),
            **dict.fromkeys(("title", "description", "text", "keywords", "site_keywords"), _WORDS),
            **dict.fromkeys(("geonameid", "name", "industry", "industry_section"), _EXACT),
            "location": {"type": "geo_point"},
            "confidence": {"type": "float"},
            "captured": {"type": "date"},
        },
    }
}


def write_mapping(out: BinaryIO) -> None:
    out.write(msgspec.json.format(msgspec.json.encode(MAPPING)) + b"\n")


def as_stored(record: Any) -> Any:
    return record


def write_bulk(store: Store, profiles: Iterable[Profile], out: BinaryIO, shown: Shown = as_stored) -> None:
    """The lines name no index, so the URL does. A page keeps its id, so loading it again replaces it."""
    for profile in profiles:
        of_site = _site_fields(profile)
        for reading in store.readings(profile.site):
            page_id = sha256(f"{profile.site} {reading.facts.key}".encode()).hexdigest()[:32]
            for line in ({"index": {"_id": page_id}}, shown(of_site | _page_fields(reading))):
                out.write(msgspec.json.encode(line) + b"\n")


def _site_fields(profile: Profile) -> dict[str, object]:
    places = profile.places
    return {
        "site": profile.site,
        "scope": profile.scope,
        "city": [place.name for place in places if place.level == "city"],
        "geonameid": [place.geonameid for place in places],
        "region": list(dict.fromkeys(place.region for place in places if place.region)),
        "country": list(dict.fromkeys(place.country for place in places)),
        "location": [{"lat": place.lat, "lon": place.lon} for place in places],
        "confidence": places[0].confidence if places else None,
        "name": profile.organisation.name,
        "industry": profile.industry.code if profile.industry else None,
        "industry_section": profile.industry.section if profile.industry else None,
        "site_keywords": [keyword.text for keyword in profile.keywords],
    }


def _page_fields(reading: Reading) -> dict[str, object]:
    page = reading.facts
    return {
        "url": page.url,
        "language": page.language or None,
        "captured": datetime.fromtimestamp(page.captured, UTC) if page.captured > 0 else None,
        "title": page.declared.title,
        "description": page.declared.description,
        "keywords": supported_keywords(page),
        "text": "\n".join(line for line, _ in shown_lines(reading)),
    }
