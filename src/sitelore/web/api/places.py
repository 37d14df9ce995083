from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from sitelore.language.wording import DEFAULT_LANGUAGE
from sitelore.web import atlas
from sitelore.web.api.replies import gives, reply

router = APIRouter()
Language = Annotated[str, Query(pattern="^[a-z]{2}$", description="The language of names.")]


class Suggestions(Struct):
    places: list[atlas.Suggestion]


@router.get("/places", responses=gives(Suggestions))
def suggest_places(
    q: Annotated[str, Query(max_length=200, description="The first three or more letters of a name.")],
    lang: Language = DEFAULT_LANGUAGE,
) -> Response:
    """Cities and regions to offer while a name is typed."""
    return reply(Suggestions(atlas.suggestions(q, lang)))
