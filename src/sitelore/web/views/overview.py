from fastapi import APIRouter, Request, Response

from sitelore.store.report import MULTI_REGION
from sitelore.web.rendering import render
from sitelore.web.service import Served

router = APIRouter()


@router.get("/overview")
def overview(request: Request, service: Served) -> Response:
    with service.open() as store:
        box = store.map.extent()
    return render(request, "overview", report=service.report(), box=box, multi_region=MULTI_REGION)
