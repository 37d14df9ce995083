from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sitelore.model.search import Results
from sitelore.web.api.replies import gives, reply
from sitelore.web.filters import Industry
from sitelore.web.service import Served

router = APIRouter()
_NEAR = "The searcher's city, region or postcode. Blank for none. By default, that of the IP address."


@router.get("/search", responses=gives(Results))
def search(
    request: Request,
    service: Served,
    q: Annotated[str, Query(description="The words to find. They may name a city.")],
    near: Annotated[str | None, Query(description=_NEAR)] = None,
    only_here: Annotated[bool, Query(description="Only the sites in or beside that place.")] = False,
    industry: Industry = "",
    as_typed: Annotated[bool, Query(description="Leaves the spelling as it is.")] = False,
    place_in_query: Annotated[bool, Query(description="Whether the words may name the place.")] = True,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The best page of each site that matches, with the sites near the searcher first."""
    place = service.searcher_place(request, near)
    options = {"only_here": only_here, "as_typed": as_typed, "place_in_query": place_in_query}
    return reply(service.index.search(q, place, limit, offset, industry=industry, **options))
