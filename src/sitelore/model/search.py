"""What a search returns. docs/search.md describes each field."""

from typing import Literal

from msgspec import Struct

from sitelore.model.place import Place
from sitelore.model.profile import Scope, SitePlace

# How a site stands to the searcher's place: in that city, in its region, with a branch in either,
# or only with a page that mentions the place which the query names.
Nearness = Literal["city", "region", "branch", "mention"]
Field = Literal["title", "keywords", "text"]


class Why(Struct, kw_only=True):
    """Why a hit ranks where it does."""

    fields: list[Field]  # where the query's words were found
    missing: list[str] = []  # the query's words that the page lacks
    nearness: Nearness | None = None  # None where the site is not near, or too weak a match to rise
    text: str = ""  # all of that as an English sentence


class Hit(Struct, kw_only=True):
    url: str
    site: str
    title: str
    snippet: str  # plain text
    highlights: list[tuple[int, int]]  # the start and end of each query word in it, in code points
    score: float  # falls down the list; comparable within one search
    scope: Scope
    place: SitePlace | None  # of the site's places the nearest to the searcher, else its main one
    why: Why
    date: str = ""  # of the page's capture
    is_earlier: bool = (
        False  # it is from an earlier look at the site, since no page of the newest one matches
    )


class Results(Struct, kw_only=True):
    hits: list[Hit]
    near: Place | None = None  # the place that was used
    near_from_query: bool = False
    more: bool = False  # whether a greater offset gives further hits
