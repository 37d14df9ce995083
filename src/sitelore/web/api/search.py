from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sitelore.model.search import Results
from sitelore.web.api.replies import gives, reply
from sitelore.web.service import Served

router = APIRouter()
_NEAR = "The searcher's city or region. Blank for none. By default, that of the IP address."


@router.get("/search", responses=gives(Results))
def search(
    request: Request,
    service: Served,
    q: Annotated[str, Query(description="The words to find. They may name a city.")],
    near: Annotated[str | None, Query(description=_NEAR)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The best page of each site that matches, with the sites near the searcher first."""
    return reply(service.index.search(q, service.searcher_place(request, near), limit, offset))
