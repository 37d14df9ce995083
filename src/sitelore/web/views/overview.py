from fastapi import APIRouter, Request, Response

from sitelore.store.report import MULTI_REGION
from sitelore.web.filters import Filtered, Filters
from sitelore.web.rendering import render
from sitelore.web.service import Served

router = APIRouter()


@router.get("/overview")
def overview(request: Request, service: Served, filters: Filtered) -> Response:
    with service.open() as store:
        box, divisions = store.map.extent(), store.map.divisions()
    report, is_filtered = service.report(filters.selection()), filters != Filters()
    return render(
        request,
        "overview",
        report=report,
        is_filtered=is_filtered,
        multi_region=MULTI_REGION,
        box=box,
        divisions=divisions,
        filters=filters,
    )
