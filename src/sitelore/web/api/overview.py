from fastapi import APIRouter, Response

from sitelore.store.report import Report
from sitelore.web.api.replies import gives, reply
from sitelore.web.filters import Filtered
from sitelore.web.service import Served

router = APIRouter()


@router.get("/overview", responses=gives(Report))
def get_overview(service: Served, filters: Filtered) -> Response:
    """How many sites and pages each method has placed, by region and by industry."""
    return reply(service.report(filters.selection()))
