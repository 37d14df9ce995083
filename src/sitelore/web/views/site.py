from fastapi import APIRouter, Request, Response

from sitelore.export.tags import head_html
from sitelore.web.public import concealed, find_profile
from sitelore.web.rendering import render
from sitelore.web.service import Served

router = APIRouter()


@router.get("/sites/{site:path}")
def site(request: Request, service: Served, site: str) -> Response:
    with service.open() as store:
        if not (profile := find_profile(store, site)):
            return render(request, "unknown_site", status=404, site=site)
        correction = store.correction(profile.site)
        history = list(map(concealed, store.history(profile.site)))
    profile = concealed(profile)
    return render(
        request,
        "site",
        profile=profile,
        correction=correction,
        history=history,
        tags=head_html(profile),
    )
