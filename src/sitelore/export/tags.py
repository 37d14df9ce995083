"""The metadata that a webmaster pastes into a site's home page."""

import json
from collections.abc import Iterator
from html import escape
from io import BytesIO

from sitelore.export.linked_data import write_turtle
from sitelore.export.schema_org import home_url, place_name, site_nodes, top_keywords
from sitelore.model.profile import Profile

_DUBLIN_CORE = '<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/">'
_UNSAFE_IN_A_SCRIPT = {ord(char): f"\\u{ord(char):04x}" for char in "<>&\u2028\u2029"}


def meta_tags(profile: Profile) -> str:
    """Keywords, geo tags and Dublin Core, a tag a line."""
    plain = [("keywords", ", ".join(top_keywords(profile))), *_geo(profile)]
    return "\n".join([*_elements(plain), _DUBLIN_CORE, *_elements(_dublin_core(profile))])


def json_ld(profile: Profile) -> str:
    """The content of a script element. No text of the site's can close that element."""
    graph = {"@context": "https://schema.org", "@graph": site_nodes(profile)}
    return json.dumps(graph, ensure_ascii=False, indent=2).translate(_UNSAFE_IN_A_SCRIPT)


def head_html(profile: Profile) -> str:
    """The meta tags and the script element together."""
    return f'{meta_tags(profile)}\n<script type="application/ld+json">\n{json_ld(profile)}\n</script>'


def turtle(profile: Profile) -> str:
    write_turtle([profile], out := BytesIO())
    return out.getvalue().decode().rstrip()


def _elements(tags: list[tuple[str, str | None]]) -> Iterator[str]:
    return (f'<meta name="{name}" content="{escape(content)}">' for name, content in tags if content)


def _geo(profile: Profile) -> list[tuple[str, str | None]]:
    """These tags hold one place, so they would misdescribe a site in several regions."""
    if profile.scope != "local":
        return []
    place = profile.places[0]
    lat, lon = f"{place.lat:.5f}", f"{place.lon:.5f}"
    point = [("geo.position", f"{lat};{lon}"), ("ICBM", f"{lat}, {lon}")] if place.level == "city" else []
    name = place_name(place, profile.language)
    return [("geo.placename", name), ("geo.region", place.region or place.country), *point]


def _dublin_core(profile: Profile) -> list[tuple[str, str | None]]:
    return [
        ("DC.title", profile.title),
        ("DC.description", profile.description),
        ("DC.subject", "; ".join(top_keywords(profile))),
        ("DC.publisher", profile.organisation.name),
        ("DC.language", profile.language),
        ("DC.identifier", home_url(profile)),
        *(("DC.coverage", place_name(place, profile.language)) for place in profile.places),
    ]
