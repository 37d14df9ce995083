from contextlib import suppress
from math import isfinite
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from msgspec import Struct

from sitelore.store.map import Box, Cluster
from sitelore.web import atlas
from sitelore.web.api.places import Language
from sitelore.web.api.replies import gives, reply
from sitelore.web.service import Served

router = APIRouter(prefix="/map")
_MAX_CLUSTERS = 2000  # more than any screen holds


class Clusters(Struct):
    clusters: list[Cluster]
    names: dict[int, str]  # of their places


class Names(Struct):
    sites: list[str]


class Cities(Struct):
    cities: list[atlas.City]


async def _box(bbox: Annotated[str, Query(description="West,south,east,north in degrees.")]) -> Box:
    with suppress(TypeError, ValueError):
        if all(map(isfinite, box := Box(*map(float, bbox.split(","))))):
            return box
    raise HTTPException(422, "bbox: give four numbers, as in 49,52.5,51,54")


View = Annotated[Box, Depends(_box)]


@router.get("/clusters", responses=gives(Clusters))
def get_clusters(
    service: Served,
    view: View,
    zoom: Annotated[int, Query(ge=0, le=19, description="As for web map tiles.")],
    lang: Language = "en",
) -> Response:
    """The places of the sites in a viewport, merged where their markers would touch. Largest first."""
    with service.open() as store:
        found = store.map.clusters(view, zoom)[:_MAX_CLUSTERS]
    return reply(Clusters(found, {each.geonameid: atlas.name(each.geonameid, lang) for each in found}))


@router.get("/sites", responses=gives(Names))
def get_sites_in_box(service: Served, box: View, limit: Annotated[int, Query(ge=1, le=1000)] = 8) -> Response:
    """The sites that have a place in a box, such as a cluster's, by name."""
    with service.open() as store:
        return reply(Names(store.map.sites_in(box, limit)))


@router.get("/cities", responses=gives(Cities))
def get_cities(view: View, lang: Language = "en") -> Response:
    """The largest cities in a viewport, to label the map with."""
    return reply(Cities(atlas.cities_in(view, lang)))
