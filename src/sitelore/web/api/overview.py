from fastapi import APIRouter, Response

from sitelore.store.report import Report
from sitelore.web.api.replies import gives, reply
from sitelore.web.service import Served

router = APIRouter()


@router.get("/overview", responses=gives(Report))
def get_overview(service: Served) -> Response:
    """How many sites and pages each method has placed, and in which regions."""
    return reply(service.report())
