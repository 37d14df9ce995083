from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from sitelore.web import atlas
from sitelore.web.api.replies import gives, reply

router = APIRouter()
Language = Annotated[Literal["en", "ru"], Query(description="The language of place names.")]


class Suggestions(Struct):
    places: list[atlas.Suggestion]


@router.get("/places", responses=gives(Suggestions))
def suggest_places(
    q: Annotated[str, Query(max_length=200, description="The first three or more letters of a name.")],
    lang: Language = "en",
) -> Response:
    """Cities and regions to offer while a name is typed."""
    return reply(Suggestions(atlas.suggestions(q, lang)))
