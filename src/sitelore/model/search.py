"""What a search returns. docs/search.md describes each field."""

from typing import Literal

from msgspec import Struct

from sitelore.model.industry import Industry
from sitelore.model.place import Place
from sitelore.model.profile import Scope, SitePlace

# How a site stands to the searcher's place: in that city, in its region, close by across the region's border,
# with a branch in any of these, or only with a page that mentions the place which the query names.
Nearness = Literal["city", "region", "nearby", "branch", "mention"]
Standing = Literal["first", "lower", "none"]  # of the sites in and around that place, among the results
Field = Literal["title", "keywords", "text", "industry"]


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
    distance_km: int | None = None  # from the searcher's city to that one
    industry: Industry | None = None
    why: Why
    date: str = ""  # of the page's capture
    is_earlier: bool = False  # it is from an earlier look, since no page of the newest one matches


class Results(Struct, kw_only=True):
    hits: list[Hit]
    more: bool = False  # whether a greater offset gives further hits
    corrected: str | None = None  # the query that was searched, where it is not the one that was typed
    near: Place | None = None  # the place that was used
    near_from_query: bool = False
    near_is_corrected: bool = False  # it was mistyped
    namesakes: list[Place] = []  # the likeliest other places that could have been meant
    local: Standing = "none"
