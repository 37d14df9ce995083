"""The metadata that a webmaster pastes into a site's home page, and the advice that goes with it."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO

from msgspec.structs import replace

from sitelore.audit import needs
from sitelore.export.linked_data import write_turtle
from sitelore.export.schema_org import Node, home_url, place_name, site_nodes, top_keywords
from sitelore.industry import schema_type
from sitelore.language.wording import wording
from sitelore.model.audit import AuditSummary
from sitelore.model.keywords import Keyword
from sitelore.model.message import Message
from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.places import gazetteer

_DUBLIN_CORE = '<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/">'
_UNSAFE_IN_A_SCRIPT = {ord(char): f"\\u{ord(char):04x}" for char in "<>&\u2028\u2029"}
_TEXTS = re.compile(r'\[(?:\n *".*)+\n *\]')  # a list of strings, which is put on one line
_OLD_TAGS = {
    "title": "<title>",
    "og:site_name": '<meta property="og:site_name">',
    "dc.title": '<meta name="DC.…">',
    "icbm": '<meta name="ICBM">',
}
_NEAR_KM = 50
_SURE_TRADE = 0.5
_SURE_PLACE = 0.9
_ORGANISATION = "Organization"


def meta_tags(profile: Profile) -> str:
    """A title and a description where the audit asks for them, keywords, geo tags and Dublin Core."""
    audit, profile = _audit(profile), _to_publish(profile)
    title = [f"<title>{escape(audit.title)}</title>"] if audit.title else []
    plain = [
        ("description", audit.description),
        ("keywords", ", ".join(top_keywords(profile))),
        *_geo(profile),
    ]
    return "\n".join([*title, *_elements(plain), _DUBLIN_CORE, *_elements(_dublin_core(profile))])


def json_ld(profile: Profile) -> str:
    """The content of a script element. No text of the site's can close that element."""
    graph = {"@context": "https://schema.org", "@graph": _nodes(profile)}
    text = json.dumps(graph, ensure_ascii=False, indent=2)
    return _TEXTS.sub(lambda found: re.sub(r"\n *", " ", found[0]), text).translate(_UNSAFE_IN_A_SCRIPT)


def head_html(profile: Profile) -> str:
    """The meta tags and the script element together."""
    return f'{meta_tags(profile)}\n<script type="application/ld+json">\n{json_ld(profile)}\n</script>'


def turtle(profile: Profile) -> str:
    write_turtle([profile], out := BytesIO(), _nodes)
    return out.getvalue().decode().rstrip()


def advice(profile: Profile, language: str) -> list[str]:
    """The steps of pasting: what to check, which old tags to remove, and where the new ones go."""
    say, old = wording(language), _audit(profile).old_tags
    inferred = [say.term(field, "pasting") for field, holds in _inferred(profile).items() if holds]
    tags = [_OLD_TAGS.get(name, f'<meta name="{name}">') for name in old if name != "json-ld"]
    owner = _to_publish(profile).organisation
    is_nameless = (owner.phones or profile.addresses) and not (owner.name or owner.legal_name)
    steps = {
        "empty": profile.reason_code == Message("needs-javascript"),
        "check": inferred,
        "nameless": is_nameless,
        "remove": tags,
        "json-ld": "json-ld" in old,
        "paste": True,
    }
    values = {"fields": ", ".join(inferred), "tags": ", ".join(tags)}
    return [say(f"pasting.{step}", **values) for step, is_needed in steps.items() if is_needed]


def _audit(profile: Profile) -> AuditSummary:
    return profile.audit or AuditSummary()


def _to_publish(profile: Profile) -> Profile:
    """With the audit's proposals, and without what only the old markup or a faulty link says."""
    audit, owner = _audit(profile), profile.organisation
    phones = [phone for phone in owner.phones if phone not in audit.unprinted]
    name = None if owner.name in audit.unprinted else owner.name
    addresses = _own_addresses(profile)
    return replace(
        profile,
        title=audit.title or profile.title,
        description=audit.description or profile.description,
        addresses=[each for each in addresses if each.role != "legal"] or addresses,
        keywords=[Keyword(text, 1.0) for text in audit.keywords]
        or [keyword for keyword in profile.keywords if keyword.text not in audit.unprinted],
        organisation=replace(owner, name=name, phones=phones[:1], emails=owner.emails[:1]),
    )


def _own_addresses(profile: Profile) -> list[SiteAddress]:
    """Each door once. One that is far from the site's place would, as markup, move the site there."""
    doors: dict[object, SiteAddress] = {}
    for each in profile.addresses:
        is_placed = any(_may_hold(place, each) for place in profile.places) or profile.scope == "multi"
        if is_placed and each.text not in _audit(profile).unprinted:
            # The town that stands for a suburb may lie in the next region.
            is_itself = any(each.region == place.region for place in gazetteer.lookup(each.city or ""))
            name = max((each.street or "-").lower().split(), key=len)[:4]
            door = each.geonameid, name, *re.findall(r"^\d+", each.house or "")
            doors.setdefault(door, each if is_itself else replace(each, region=None))
    return list(doors.values())


def _may_hold(place: SitePlace, address: SiteAddress) -> bool:
    if place.level != "city" or not address.geonameid:
        return True
    return gazetteer.distance_km(*map(gazetteer.place, (place.geonameid, address.geonameid))) <= _NEAR_KM


def _nodes(profile: Profile) -> list[Node]:
    """A point on a page is taken for the owner's door, so a town's centre is left out."""
    profile = _to_publish(profile)
    site, *owners = site_nodes(profile, _owner_type(profile))
    site.pop("name", None)  # search engines show it as the site's name, which a title is not
    site |= {"name": profile.organisation.name} if profile.organisation.name else {}
    for owner in owners:
        if _house(profile) and "address" in needs().get(str(owner["@type"]), ()):
            owner["geo"] = owner["location"][0]["geo"]
    return list(map(_without_centres, (site, *owners)))


def _without_centres(node: Node) -> Node:
    for place in (*node.get("spatialCoverage", ()), *node.get("areaServed", ())):
        del place["geo"]
    return node


def _owner_type(profile: Profile) -> str | list[str]:
    """A local business has a door. A museum or a church is a place to schema.org, and gets two types."""
    industry, owner = profile.industry, profile.organisation
    if not (owner.name or owner.legal_name):  # which every narrower type needs
        return _ORGANISATION
    kind = schema_type(industry if industry and industry.confidence >= _SURE_TRADE else None)
    if kind not in needs():
        return [_ORGANISATION, kind]
    has_door = any(address.street or address.house for address in profile.addresses)
    return kind if has_door or "address" not in needs()[kind] else _ORGANISATION


def _house(profile: Profile) -> SiteAddress | None:
    """The main address of a local site, if its own point is known."""
    main = profile.addresses[:1] if profile.scope == "local" else []
    return next((address for address in main if address.precision == "house"), None)


def _inferred(profile: Profile) -> dict[str, object]:
    audit, published = _audit(profile), _to_publish(profile)
    return {
        "title": audit.title,
        "description": audit.description,
        "name": published.organisation.name,
        "type": _owner_type(published) != _ORGANISATION,
        "phone": len(profile.organisation.phones) > 1,
        "town": "places" in profile.dated or any(address.city_inferred for address in published.addresses),
        "place": any(place.confidence < _SURE_PLACE for place in profile.places),
        "point": any(address.precision == "house" for address in published.addresses),
        "keywords": published.keywords and not audit.keywords,
    }


def _elements(tags: Iterable[tuple[str, str | None]]) -> Iterator[str]:
    return (f'<meta name="{name}" content="{escape(content)}">' for name, content in tags if content)


def _geo(profile: Profile) -> list[tuple[str, str]]:
    """These tags hold one place, so they would misdescribe a site in several regions."""
    if profile.scope != "local":
        return []
    place = profile.places[0]
    tags = [
        ("geo.placename", place_name(place, profile.language)),
        ("geo.region", place.region or place.country),
    ]
    if house := _house(profile):
        lat, lon = f"{house.lat:.5f}", f"{house.lon:.5f}"
        tags += [("geo.position", f"{lat};{lon}"), ("ICBM", f"{lat}, {lon}")]
    return tags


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
