"""The places that a site serves, which are not its offices."""

from collections.abc import Iterator

from sitelore.location.roles import PageRole
from sitelore.location.site import Site, Source
from sitelore.location.tally import Tally
from sitelore.model.clues import Cue, Usage
from sitelore.model.place import Form, Place
from sitelore.model.profile import SitePlace
from sitelore.places import gazetteer

_MAX_PLACES = 50
_CONFIDENCE = 0.5  # a site's own claim, which nothing checks


def area_served(site: Site, tally: Tally, seats: list[Place]) -> list[SitePlace]:
    served: dict[Place, Source] = {}
    for namesakes, source in _claims(site):
        if (place := tally.settle(namesakes)) not in seats and len(served) < _MAX_PLACES:
            served.setdefault(place, source)
    return [SitePlace.of(place, _CONFIDENCE, [source.evidence()]) for place, source in served.items()]


def _claims(site: Site) -> Iterator[tuple[tuple[int, ...], Source]]:
    for page, role in site.pages:
        for name in page.clues.names:
            listed = name.spot == "list"
            claimed = name.cues & Cue.SERVED or (listed and role == PageRole.DELIVERY)
            if claimed and name.form != Form.ADJECTIVE and (listed or name.usage != Usage.DOUBTFUL):
                yield name.places, Source("area served", name.quote, page)
    for entity in site.home.declared.entities:
        for area in entity.area_served if entity.is_owner else ():
            if places := gazetteer.lookup(area) or gazetteer.lookup_regions(area):
                yield tuple(place.geonameid for place in places), Source("markup", area, site.home)
