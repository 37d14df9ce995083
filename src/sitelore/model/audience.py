"""Where a site's visitors are. docs/visits.md describes each field."""

from typing import Literal

from msgspec import Struct

from sitelore.model.message import Message
from sitelore.model.place import Place

RuleName = Literal["estimate", "paper"]
BaselineName = Literal["measured", "shipped", "own"]


class Bar(Struct, frozen=True, gc=False):
    """One area of the histogram."""

    area: str  # ISO 3166-2; a city's name where regions are too coarse to tell anything
    name: str
    visitors: int
    share: float  # of all placed visitors
    baseline: float  # the share that a nationwide site would have
    normalised: float  # share / baseline


class Audience(Struct, kw_only=True):
    place: Place | None = None
    confidence: float = 0.0
    reason: str | None = None  # why there is no place
    reason_code: Message | None = None
    weak: bool = False  # too few dates to tell a steady audience from a spike
    rule: RuleName = "estimate"
    baseline: BaselineName = "shipped"
    visitors: int = 0  # the sum of each day's placed visitors
    unplaced: int = 0
    vote: float = 0.0  # the part of the segments that the leading area won
    histogram: list[Bar] = []  # the leading area, then the largest of the others
    winners: dict[str, str] = {}  # a segment's first day -> the area that won it
