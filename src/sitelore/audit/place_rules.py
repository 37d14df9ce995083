"""Rules that compare tags, markup and phones with the address that the site prints."""

from collections.abc import Iterable, Iterator

from sitelore.audit.declared import THIN_PAGE
from sitelore.audit.site import Fault, Site, listing
from sitelore.audit.support import absent, keyword_words
from sitelore.language.spelling import fold
from sitelore.model.document import Declared, Entity
from sitelore.model.facts import PageFacts
from sitelore.model.place import Place
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.mentions import find_mentions
from sitelore.places.phones import phone_area

_NEAR_KM = 50
_KEPT_ON_MOVING = "+1"  # North Americans take their numbers with them
_SYNTAXES = {"json-ld": "JSON-LD", "microdata": "Microdata", "hcard": "hCard"}


def geo_tag_conflict(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        declared = page.declared
        if (
            not (declared.geo_placename or declared.geo_region or declared.geo_point)
            or not site.printed_places
        ):
            continue
        if wrong := dict(_wrong_geo_tags(declared, page.language, site.possible_places)):
            yield (
                page,
                {"tag": ", ".join(wrong), "declared": "; ".join(wrong.values()), "place": _where(site)},
            )


def markup_conflict(site: Site) -> Iterator[Fault]:
    """Markup may list branches that the text does not, so one entity that agrees is enough."""
    for page in site.pages:
        entities = [
            entity
            for entity in page.declared.entities
            if entity.is_owner and (entity.locality or entity.street or entity.point)
        ]
        if entities and site.printed_places:
            wrong = [_contradiction(entity, page, site) for entity in entities]
            if all(wrong):
                printed = site.profile.addresses
                text = next((a.text for a in printed if a.geonameid == site.printed_places[0].geonameid), "")
                yield page, {"syntax": _SYNTAXES[entities[0].syntax], "declared": wrong[0], "address": text}


def phone_conflict(site: Site) -> Iterator[Fault]:
    """A number in the capital beside a local one is common, so every landline must disagree."""
    phones = [phone for phone in site.profile.organisation.phones if not phone.startswith(_KEPT_ON_MOVING)]
    if not (phones and site.printed_places):
        return
    areas = {phone: area for phone in phones if (area := phone_area(phone)) and area.regions}
    regions = [region for area in areas.values() for region in map(gazetteer.region, area.regions) if region]
    cities = [gazetteer.place(area.city) for area in areas.values() if area.city]
    if regions and not _any_agrees([*regions, *cities], site.possible_places):
        phone, area = next(iter(areas.items()))
        declared = site.name_of(gazetteer.place(area.city) if area.city else regions[0])
        for page in site.pages:
            if any(code.value == phone for code in page.clues.codes):
                yield page, {"phone": phone, "declared": declared, "place": _where(site)}


def no_address(site: Site) -> Iterator[Fault]:
    if any(address.street or address.house for address in site.profile.addresses) or site.may_hide_contacts:
        return
    # An address that was taken for somebody else's may yet be the owner's.
    has_any = any(
        clue.address.house or clue.address.po_box for page in site.pages for clue in page.clues.addresses
    )
    if not has_any and any(page.length >= THIN_PAGE or not page.has_scripts for page in site.pages):
        yield site.home, {}


def _wrong_geo_tags(declared: Declared, language: str, own: list[Place]) -> Iterator[tuple[str, str]]:
    if _names_another_place(declared.geo_placename, language, own):
        yield "geo.placename", declared.geo_placename[:100]
    code = declared.geo_region.upper()
    region = gazetteer.region(code)
    is_country = len(code) == 2 and not any(place.region == f"{place.country}-{code}" for place in own)
    if (region and not _any_agrees([region], own)) or (is_country and all(p.country != code for p in own)):
        yield "geo.region", declared.geo_region
    if declared.geo_point and _is_far(declared.geo_point, own):
        yield "geo.position", _coordinates(declared.geo_point)


def _contradiction(entity: Entity, page: PageFacts, site: Site) -> str:
    """What the entity says that the printed addresses do not."""
    own = site.possible_places
    if _names_another_place(entity.locality, page.language, own) or _names_another_street(entity, page, site):
        return ", ".join(filter(None, (entity.locality, entity.street)))
    return _coordinates(entity.point) if entity.point and _is_far(entity.point, own) else ""


def _names_another_street(entity: Entity, page: PageFacts, site: Site) -> bool:
    if entity.syntax != "json-ld" or not any(clue.address.house for clue in page.clues.addresses):
        return False  # the other two syntaxes mark up the printed text itself
    printed = fold(" ".join(clue.quote for each in site.pages for clue in each.clues.addresses))
    words = {key: word for key, word in keyword_words(entity.street, page.language).items() if len(word) > 3}
    is_transliterated = entity.street.isascii() != printed.isascii()
    return bool(words) and not is_transliterated and len(absent(words, printed, page.language)) == len(words)


def _names_another_place(name: str, language: str, own: list[Place]) -> bool:
    """An unknown name contradicts nothing, and any namesake may be the one meant."""
    places = [*gazetteer.lookup(name), *gazetteer.lookup_regions(name)]
    if not places:
        places = [
            gazetteer.place(each) for found in find_mentions(name[:200], language) for each in found.places
        ]
    is_own_country = gazetteer.lookup_country(name) in {place.country for place in own}
    return bool(places) and not is_own_country and not _any_agrees(places, own)


def _any_agrees(places: Iterable[Place], own: list[Place]) -> bool:
    regions = set(map(_region, own))
    return any(
        _region(place) in regions or any(gazetteer.distance_km(place, each) <= _NEAR_KM for each in own)
        for place in places
    )


def _region(place: Place) -> str:
    return gazetteer.wider_region(place.region) if place.region else place.country


def _is_far(point: tuple[float, float], own: list[Place]) -> bool:
    if any(great_circle_km(*point, place.lat, place.lon) <= _NEAR_KM for place in own):
        return False
    there = gazetteer.nearest(*point)
    return not (there and _any_agrees([there], own))


def _coordinates(point: tuple[float, float]) -> str:
    return f"{point[0]:g}, {point[1]:g}"


def _where(site: Site) -> str:
    return listing([site.name_of(place) for place in site.printed_places])
