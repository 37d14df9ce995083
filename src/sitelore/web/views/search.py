from functools import partial
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Query, Request, Response

from sitelore.model.selection import Selection
from sitelore.places.resolve import UnknownPlaceError
from sitelore.search.index import MAX_RESULTS
from sitelore.web.public import concealed
from sitelore.web.rendering import language_of, paged, render
from sitelore.web.service import Served
from sitelore.web.topics import sought_after

router = APIRouter()
_HITS = 10


@router.get("/")
def search(
    request: Request,
    service: Served,
    q: str = "",
    near: str | None = None,
    industry: Annotated[str, Query(max_length=200)] = "",
    only_here: bool = False,
    as_typed: bool = False,
    place_in_query: bool = True,
    page: int = 1,
) -> Response:
    kept = request.cookies.get("sitelore_near")
    typed = unquote(kept) if near is None and kept is not None else near
    place, problem = service.searcher_place(request, typed), None
    with service.open() as store:
        box = None if q.strip() else store.map.extent()
        form: dict[str, Any] = {
            "q": q,
            "typed": typed,
            "place": place,
            "industry": industry,
            "only_here": only_here,
        }
        show = partial(render, request, divisions=store.map.divisions(), box=box, **form)
        if not (q.strip() or (near or "").strip() or industry):
            topics = sought_after(store, language_of(request))
            response = show("start", total=store.count(Selection()), topics=topics, problem=None)
        else:
            page, _ = paged(page, MAX_RESULTS, _HITS)
            offset = (page - 1) * _HITS
            find = partial(
                service.index.search,
                limit=_HITS,
                offset=offset,
                only_here=only_here,
                industry=industry,
                as_typed=as_typed,
                place_in_query=place_in_query,
            )
            try:
                results = find(q, place)
            except UnknownPlaceError as error:
                results, problem = find(q), error
            response = show("results", results=concealed(results), offset=offset, page=page, problem=problem)
    if near is not None and not problem:
        response.set_cookie("sitelore_near", quote(near), httponly=True)  # until the browser is closed
    return response
