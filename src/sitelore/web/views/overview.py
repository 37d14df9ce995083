from fastapi import APIRouter, Request, Response

from sitelore.store.map import extent
from sitelore.store.report import MULTI_REGION, build_report
from sitelore.web.rendering import render
from sitelore.web.service import Served

router = APIRouter()


@router.get("/overview")
def overview(request: Request, service: Served) -> Response:
    with service.open() as store:
        report, box = build_report(store.connection), extent(store.connection)
    return render(request, "overview", report=report, box=box, multi_region=MULTI_REGION)
