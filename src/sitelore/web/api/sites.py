from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct
from msgspec.structs import replace
from pydantic import BaseModel, Field, StringConstraints

from sitelore.document.urls import site_key
from sitelore.export.tags import json_ld, meta_tags
from sitelore.model.profile import Profile, Scope, SitePlace
from sitelore.web.api.replies import WRITES, gives, reply
from sitelore.web.filters import Filtered
from sitelore.web.public import concealed, find_profile
from sitelore.web.service import Served, stored_profile

router = APIRouter()
MAX_HOSTS = 10_000


class SiteList(Struct):
    total: int
    sites: list[Profile]


class Hosts(BaseModel):
    hosts: list[Annotated[str, StringConstraints(max_length=2000)]] = Field(
        max_length=MAX_HOSTS, examples=[["okna-volga.example", "https://www.teplodom.example/about"]]
    )


class HostPlaces(Struct):
    host: str  # as it was asked
    site: str | None = None  # None if the store lacks it
    scope: Scope | None = None
    reason: str | None = None
    places: list[SitePlace] = []


class Lookup(Struct):
    results: list[HostPlaces]


class History(Struct):
    periods: list[Profile]


class Tags(Struct):
    meta: str
    json_ld: str


@router.get("/sites", responses=gives(SiteList))
def list_sites(
    service: Served,
    filters: Filtered,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    """The profiles that pass the filters, by name."""
    chosen = filters.selection()
    with service.open() as store:
        profiles = list(store.select(chosen, limit, offset))
        return reply(SiteList(store.count(chosen), profiles))


@router.get("/sites/{site:path}", responses=gives(Profile))
def get_site(service: Served, site: str) -> Response:
    """One profile. A site is named by its host, by an alias, or by any URL on it."""
    with service.open() as store:
        return reply(stored_profile(store, site))


@router.delete("/sites/{site:path}", status_code=204, dependencies=WRITES, response_description="Nothing")
def forget_site(service: Served, site: str) -> None:
    """Removes all that is known of a site, as `sitelore forget` does. An alias takes only itself."""
    with service.open() as store:
        profile = stored_profile(store, site)
        store.forget(site if site_key(site) in profile.aliases else profile.site)


@router.get("/history/{site:path}", responses=gives(History))
def get_history(service: Served, site: str) -> Response:
    """A profile for each period in which nothing changed, oldest first."""
    with service.open() as store:
        return reply(History(store.history(stored_profile(store, site).site)))


@router.post("/lookup", responses=gives(Lookup))
def look_up_hosts(service: Served, asked: Hosts) -> Response:
    """The places of up to 10,000 hosts or URLs, in their order, without evidence. It needs no token."""
    with service.open() as store:
        return reply(Lookup([_host_places(host, find_profile(store, host)) for host in asked.hosts]))


@router.get("/tags/{site:path}", responses=gives(Tags))
def get_tags(service: Served, site: str) -> Response:
    """The meta tags and the JSON-LD to paste into the site's home page."""
    with service.open() as store:
        profile = concealed(stored_profile(store, site))
    return reply(Tags(meta_tags(profile), json_ld(profile)))


def _host_places(host: str, profile: Profile | None) -> HostPlaces:
    if not profile:
        return HostPlaces(host)
    places = [replace(place, evidence=[]) for place in profile.places]
    return HostPlaces(host, profile.site, profile.scope, profile.reason, places)
