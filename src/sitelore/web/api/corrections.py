from datetime import date

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sitelore.model.profile import Correction, Profile
from sitelore.places.resolve import resolve_place
from sitelore.web.api.replies import WRITES, gives, reply
from sitelore.web.service import Served, stored_profile

router = APIRouter(dependencies=WRITES, responses=gives(Profile))


class NewPlace(BaseModel):
    place: str | None = Field(max_length=200, examples=["Самара"])


@router.put("/corrections/{site:path}")
def correct_site(service: Served, site: str, new: NewPlace) -> Response:
    """Sets the site's place, or with null says that it has none. This outlasts every rescan."""
    geonameid = None if new.place is None else resolve_place(new.place).geonameid
    with service.open() as store:
        key = stored_profile(store, site).site
        return reply(store.correct(key, Correction(geonameid, date.today().isoformat())))


@router.delete("/corrections/{site:path}")
def undo_correction(service: Served, site: str) -> Response:
    """Goes back to what the evidence says."""
    with service.open() as store:
        return reply(store.correct(stored_profile(store, site).site, None))
