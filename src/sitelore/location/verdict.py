"""The verdict on where a site belongs, as a profile tells it, and what may amend it afterwards."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sitelore.language.phrasebook import phrasebook
from sitelore.language.wording import with_reason, worded_evidence
from sitelore.location.clues import PARKING_PAGE
from sitelore.location.ownership import Premises, find_premises
from sitelore.location.roles import PageRole
from sitelore.location.seats import Seat, find_seats, scope_of
from sitelore.location.site import Site, Source
from sitelore.location.tally import Tally
from sitelore.model.clues import Cue, Usage
from sitelore.model.document import EMPTY_PAGE
from sitelore.model.message import Message
from sitelore.model.place import Form, Place
from sitelore.model.profile import Correction, Profile, SiteAddress, SitePlace
from sitelore.places import gazetteer
from sitelore.scoring import Scorer, chance, read_scorers

WEIGHTS = Path(__file__).with_name("weights.toml")
_MAX_EVIDENCE = 6
_HIGHEST_CONFIDENCE = 0.99
_TOWNS_OF_A_REGION = 4
_PRINTED_PARTS = ("city", "street", "house", "street_type", "building", "unit", "postcode")
_MAX_SERVED = 50
_SERVED_CONFIDENCE = 0.5  # a site's own claim, which nothing checks
_WORTH_NAMING = 0.25  # the chance of a place that a refusal names


class Weighing(NamedTuple):
    """All that was scored on the way to a verdict. `scorers[...].parts(features)` explains a score."""

    scorers: dict[str, Scorer]
    premises: list[Premises]  # by "address"
    seats: list[Seat]  # by "seat"
    tally: Tally


def weigh(site: Site, scorers: dict[str, Scorer] | None = None) -> Weighing:
    scorers = scorers or read_scorers(WEIGHTS)
    premises = find_premises(site, scorers["address"])
    tally = Tally(site, premises)
    return Weighing(scorers, premises, find_seats(site, premises, tally, scorers["seat"]), tally)


def locate(site: Site, scorers: dict[str, Scorer] | None = None) -> Profile:
    """A profile from the site's pages alone."""
    profile = Profile(
        site=site.name,
        url=site.home.url,
        title=site.home.declared.title or None,
        description=site.home.declared.description or None,
        language=site.language or None,
    )
    if is_parked(site):
        return with_reason(profile, Message("parked"))
    scorers, premises, seats, tally = weigh(site, scorers)
    offices = [seat for seat in seats if seat.is_office]
    profile.area_served = _area_served(site, tally, [seat.place for seat in offices])
    if not offices:
        return with_reason(profile, _why_none(site, premises, seats))
    registered = [seat for seat in seats if seat.is_formal and not seat.is_weighed]
    profile.addresses = [address for seat in offices + registered for address in _addresses(seat)]
    profile.places = _places(offices, scorers["seat"])
    profile.scope = scope_of(profile.places)
    return profile


def is_parked(site: Site) -> bool:
    if any(page.length > PARKING_PAGE for page, _ in site.pages):
        return False
    # A host's own site may sell domains under its heading, but then it says where it is.
    notice = "" if any(page.clues.addresses for page, _ in site.pages) else site.home.clues.notice
    said = f"{site.home.declared.title} {site.home.declared.description} {notice}".lower()
    return bool(phrasebook("location/parked", site.home.language).labels(said.replace(site.name, "domain")))


def apply_correction(profile: Profile, correction: Correction) -> Profile:
    """The user's place instead of the evidence's. An address keeps the town that the pages print for it."""
    place = None if correction.geonameid is None else gazetteer.place(correction.geonameid)
    addresses = [
        _in_place(replace(each, city=None, street_check=None), place, profile.language or "")
        if each.city_inferred and each.geonameid != correction.geonameid
        else each
        for each in profile.addresses
    ]
    profile = replace(profile, addresses=addresses)
    if not place:
        return with_reason(replace(profile, scope="none", places=[]), Message("cleared"))
    evidence = worded_evidence("correction", Message("corrected"), correction.date)
    places = [SitePlace.of(place, 1.0, [evidence], "correction")]
    return with_reason(replace(profile, scope="local", places=places), None)


def _places(offices: list[Seat], scorer: Scorer) -> list[SitePlace]:
    """Branches in many towns of one region are told as that region. Their addresses all stay."""
    places = []
    for seat in offices:
        evidence = [source.evidence() for source in seat.sources(scorer)[:_MAX_EVIDENCE]]
        places.append(SitePlace.of(seat.place, min(chance(seat.score), _HIGHEST_CONFIDENCE), evidence))
    by_region: defaultdict[str | None, list[SitePlace]] = defaultdict(list)
    for place in places[1:]:
        by_region[place.region].append(place)
    for code, towns in by_region.items():
        if len(towns) > _TOWNS_OF_A_REGION and code and (region := gazetteer.region(code)):
            evidence = [town.evidence[0] for town in towns[:_MAX_EVIDENCE]]
            places = [place for place in places if place not in towns]
            places.append(SitePlace.of(region, max(town.confidence for town in towns), evidence))
    return places


def _addresses(seat: Seat) -> Iterator[SiteAddress]:
    """The main office first. An address that lacks a part is left out if a fuller one may be the same."""
    full = [each for each in seat.premises if each.address.street and each.address.house]
    streets = {each.address.street for each in full}
    partial = [each for each in seat.premises if each not in full and each.address.street not in streets]
    kept = full + [each for each in partial if each.address.street or not full]
    kept.sort(key=lambda p: (not p.address.house, p.role != "office", not p.cues & Cue.HEAD_OFFICE))
    for premises in kept:
        address = premises.address
        source = next(each.source for each in premises.sightings if each.address is address)
        parts = {name: getattr(address, name) for name in _PRINTED_PARTS}
        as_printed = SiteAddress(**parts, role=premises.role, text=source.quote, url=source.page.url)
        as_printed.city_inferred = not (address.city or premises.places)
        yield _in_place(as_printed, seat.place, source.page.language)


def _in_place(address: SiteAddress, place: Place | None, language: str) -> SiteAddress:
    if not place:
        return replace(address, region=None, country=None, geonameid=None, lat=None, lon=None, precision=None)
    return replace(
        address,
        city=address.city or (gazetteer.name_in(place, language) if place.level == "city" else None),
        region=place.region,
        country=place.country,
        geonameid=place.geonameid,
        lat=place.lat,
        lon=place.lon,
        precision=place.level,
    )


def _area_served(site: Site, tally: Tally, seats: list[Place]) -> list[SitePlace]:
    served: dict[Place, Source] = {}
    for namesakes, source in _claims_to_serve(site):
        if (place := tally.settle(namesakes)) not in seats and len(served) < _MAX_SERVED:
            served.setdefault(place, source)
    return [SitePlace.of(place, _SERVED_CONFIDENCE, [source.evidence()]) for place, source in served.items()]


def _claims_to_serve(site: Site) -> Iterator[tuple[tuple[int, ...], Source]]:
    for page, role in site.pages:
        for name in page.clues.names:
            listed = name.spot == "list"
            claimed = name.cues & Cue.SERVED or (listed and role == PageRole.DELIVERY)
            if claimed and name.form != Form.ADJECTIVE and (listed or name.usage != Usage.DOUBTFUL):
                yield name.places, Source("area served", name.quote, page, name.block)
    for entity in site.home.declared.entities:
        for area in entity.area_served if entity.is_owner else ():
            if places := gazetteer.lookup(area) or gazetteer.lookup_regions(area):
                yield tuple(place.geonameid for place in places), Source("markup", area, site.home)


def _why_none(site: Site, premises: list[Premises], seats: list[Seat]) -> Message:
    has_scripts = any(page.has_scripts for page, _ in site.pages)
    if all(page.length < EMPTY_PAGE for page, _ in site.pages):
        return Message("needs-javascript" if has_scripts else "no-text")
    if own := next((each for each in premises if each.is_own and not each.places), None):
        return Message.of("no-city", address=own.source.quote)
    if names := [seat.place.name for seat in seats[:3] if chance(seat.score) >= _WORTH_NAMING]:
        return Message.of("weak-evidence", places=names)
    return Message("addresses-of-others" if premises else "no-evidence")


def at_least(profile: Profile, minimum: float) -> Profile:
    """The profile without the places that are less sure than `minimum`: fewer answers, more of them right."""
    places = [place for place in profile.places if place.confidence >= minimum]
    if len(places) == len(profile.places):
        return profile
    best = profile.places[0]
    reason = Message.of("low-confidence", place=best.name, confidence=best.confidence, minimum=minimum)
    return with_reason(replace(profile, places=places, scope=scope_of(places)), None if places else reason)
