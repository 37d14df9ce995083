from contextlib import suppress
from math import isfinite
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from msgspec import Struct

from sitelore.industry import title
from sitelore.language.wording import DEFAULT_LANGUAGE
from sitelore.store.map import Box, Cluster
from sitelore.store.selection import require_divisions
from sitelore.web import atlas
from sitelore.web.api.places import Language
from sitelore.web.api.replies import gives, reply
from sitelore.web.filters import Industry
from sitelore.web.public import public_name
from sitelore.web.refusal import RefusalError
from sitelore.web.service import Served

router = APIRouter(prefix="/map")
_MAX_CLUSTERS = 2000  # more than any screen holds


class Clusters(Struct):
    clusters: list[Cluster]
    names: dict[int, str]  # of their places


class Names(Struct):
    sites: list[str]
    industries: dict[str, str]  # the title of each one's, where it is known


class Cities(Struct):
    cities: list[atlas.City]
    centre: str  # where the middle of the viewport is, in words


async def _box(bbox: Annotated[str, Query(description="West,south,east,north in degrees.")]) -> Box:
    with suppress(TypeError, ValueError):
        if all(map(isfinite, box := Box(*map(float, bbox.split(","))))):
            return box
    raise RefusalError(422, "bad-value", name="bbox")


def _divisions(industry: Industry = "") -> tuple[str, ...]:
    return require_divisions(industry) if industry else ()


View = Annotated[Box, Depends(_box)]
Divisions = Annotated[tuple[str, ...], Depends(_divisions)]


@router.get("/clusters", responses=gives(Clusters))
def get_clusters(
    service: Served,
    view: View,
    divisions: Divisions,
    zoom: Annotated[int, Query(ge=0, le=19, description="As for web map tiles.")],
    lang: Language = DEFAULT_LANGUAGE,
) -> Response:
    """The places of the sites in a viewport, merged where their markers would touch. Largest first."""
    with service.open() as store:
        found = store.map.clusters(view, zoom, divisions)[:_MAX_CLUSTERS]
    return reply(Clusters(found, {each.geonameid: atlas.name(each.geonameid, lang) for each in found}))


@router.get("/sites", responses=gives(Names))
def get_sites_in_box(
    service: Served,
    box: View,
    divisions: Divisions,
    limit: Annotated[int, Query(ge=1, le=1000)] = 8,
    lang: Language = DEFAULT_LANGUAGE,
) -> Response:
    """The sites that have a place in a box, such as a cluster's, by name."""
    with service.open() as store:
        profiles = list(store.profiles(store.map.sites_in(box, limit, divisions)))
    titles = {public_name(each.site): title(each.industry.code, lang) for each in profiles if each.industry}
    return reply(Names([public_name(each.site) for each in profiles], titles))


@router.get("/cities", responses=gives(Cities))
def get_cities(view: View, lang: Language = DEFAULT_LANGUAGE) -> Response:
    """The largest cities in a viewport, to label the map with."""
    return reply(Cities(atlas.cities_in(view, lang), atlas.centre_of(view, lang)))
