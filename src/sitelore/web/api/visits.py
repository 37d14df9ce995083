from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sitelore.model.profile import Profile
from sitelore.model.visits import Rule
from sitelore.sources.visits import Geolocator, read_visits
from sitelore.web.api.replies import WRITES, gives, reply
from sitelore.web.api.uploads import AS_BODY, Uploaded
from sitelore.web.refusal import BadUploadError, RefusalError, reading_upload
from sitelore.web.service import Served, stored_profile

router = APIRouter(dependencies=WRITES)
_COUNT = "A table's column of visitors, or 'rows' if a row is one visit."


@router.post("/visits/{site:path}", responses=gives(Profile), openapi_extra=AS_BODY)
def add_visits(
    request: Request,
    service: Served,
    site: str,
    upload: Uploaded,
    count: Annotated[str, Query(description=_COUNT)] = "",
) -> Response:
    """Takes a server log or an analytics export for a site. Counts are kept, and the file is not."""
    with service.open() as store:
        profile = stored_profile(store, site)
        geolocator = Geolocator(request.app.state.settings.geo_db)
        try:
            with reading_upload(*upload):
                found = read_visits(upload.path, geolocator, profile.site, None, count or None)
        except BadUploadError as error:  # what is wrong with the file itself has a code
            raise error if error.message or service.geo else RefusalError(400, "no-geo-db") from None
        if {profile.site, *profile.aliases}.isdisjoint(found.sites):
            raise RefusalError(400, "no-visits", file=upload.name)
        store.add_visits(found, Rule())
        store.update_baseline()
        store.refresh()
        return reply(store.require(profile.site))
