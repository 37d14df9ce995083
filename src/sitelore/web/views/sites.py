from functools import partial

from fastapi import APIRouter, Request, Response

from sitelore.export import FORMATS
from sitelore.model.errors import SiteloreError
from sitelore.store.selection import seen_from
from sitelore.web.filters import Filtered, Filters
from sitelore.web.public import concealed
from sitelore.web.rendering import paged, render
from sitelore.web.service import Served

router = APIRouter()
_ROWS = 50


@router.get("/sites")
def sites(request: Request, service: Served, filters: Filtered, page: int = 1) -> Response:
    with service.open() as store:
        show = partial(render, request, "sites", filters=filters, divisions=store.map.divisions())
        try:
            chosen = filters.selection()
        except SiteloreError as error:
            return show(status=400, problem=error)
        total = store.count(chosen)
        page, pages = paged(page, total, _ROWS)
        rows = [
            concealed(seen_from(each, chosen)) for each in store.select(chosen, _ROWS, (page - 1) * _ROWS)
        ]
    is_filtered = filters != Filters()
    return show(
        problem=None, is_filtered=is_filtered, total=total, rows=rows, page=page, pages=pages, formats=FORMATS
    )
