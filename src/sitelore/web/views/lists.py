from fastapi import APIRouter, Request, Response

from sitelore.export.agreement import FIELDS
from sitelore.web.api.lists import Kind
from sitelore.web.lists import MAX_SITES
from sitelore.web.rendering import paged, render
from sitelore.web.service import Served

router = APIRouter()
_ROWS = 50


@router.get("/lists")
def lists(request: Request) -> Response:
    return render(request, "lists", max_sites=MAX_SITES)


@router.get("/lists/{id}")
def one_list(request: Request, service: Served, id: str, kind: Kind | None = None, page: int = 1) -> Response:
    check = service.lists.get(id)
    rows = service.lists.rows(check, kind) if check.result and check.state in ("done", "stopped") else []
    page, pages = paged(page, len(rows), _ROWS)
    shown = rows[(page - 1) * _ROWS :][:_ROWS]
    return render(request, "list", check=check, fields=FIELDS, kind=kind, rows=shown, page=page, pages=pages)
