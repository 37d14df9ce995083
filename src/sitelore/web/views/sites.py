from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from sitelore.export import FORMATS
from sitelore.model.errors import SiteloreError
from sitelore.web.filters import Filtered, Filters
from sitelore.web.rendering import render
from sitelore.web.service import Served

router = APIRouter()
_ROWS = 50


@router.get("/sites")
def sites(
    request: Request, service: Served, filters: Filtered, page: Annotated[int, Query(ge=1, le=10**7)] = 1
) -> Response:
    try:
        chosen = filters.selection()
    except SiteloreError as error:
        return render(request, "sites", status=400, filters=filters, problem=error)
    with service.open() as store:
        total = store.count(chosen)
        pages = max(1, -(-total // _ROWS))
        page = min(page, pages)
        rows = list(store.select(chosen, _ROWS, (page - 1) * _ROWS))
    listing: dict[str, Any] = {"total": total, "rows": rows, "page": page, "pages": pages, "formats": FORMATS}
    return render(
        request, "sites", filters=filters, problem=None, is_filtered=filters != Filters(), **listing
    )
