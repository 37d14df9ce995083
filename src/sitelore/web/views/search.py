from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Query, Request, Response

from sitelore.model.selection import Selection
from sitelore.places.resolve import UnknownPlaceError
from sitelore.web.rendering import render
from sitelore.web.service import Served
from sitelore.web.topics import common_keywords

router = APIRouter()
_HITS = 10


@router.get("/")
def search(
    request: Request,
    service: Served,
    q: str = "",
    near: str | None = None,
    page: Annotated[int, Query(ge=1, le=1000)] = 1,
) -> Response:
    kept = request.cookies.get("sitelore_near")
    typed = unquote(kept) if near is None and kept is not None else near
    try:
        place, problem = service.searcher_place(request, typed), None
    except UnknownPlaceError as error:
        place, problem = None, error
    values: dict[str, Any] = {"q": q, "typed": typed, "place": place, "problem": problem, "page": page}
    if q.strip():
        offset = (page - 1) * _HITS
        results = service.index.search(q, place, _HITS, offset)
        response = render(request, "results", results=results, offset=offset, **values)
    else:
        with service.open() as store:
            total, box = store.count(Selection()), store.map.extent()
            topics = common_keywords(store)
        response = render(request, "start", total=total, box=box, topics=topics, **values)
    if near is not None and not problem:
        response.set_cookie("sitelore_near", quote(near), httponly=True)  # until the browser is closed
    return response
