"""The query parameters that choose sites, for the list and for its download."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Query

from sitelore.export.filters import parse_selection
from sitelore.model.selection import Selection

Industry = Annotated[str, Query(max_length=200, description="A NACE division or section, or a trade.")]


@dataclass
class Filters:
    """A blank value sets no condition, since that is how a form sends an empty field."""

    name: Annotated[str, Query(description="A URL, or a part of a site's or its owner's name.")] = ""
    place: Annotated[str, Query(description="A city or region: a name, ISO code or GeoNames id.")] = ""
    country: Annotated[str, Query(description="A name or a two-letter code.")] = ""
    industry: Industry = ""
    scope: Annotated[Literal["", "local", "multi", "none"], Query(description="Only this scope.")] = ""
    min_confidence: Annotated[float, Query(ge=0, le=1, description="Drops less sure places.")] = 0
    changed_since: Annotated[str, Query(description="An ISO 8601 date or time, UTC by default.")] = ""

    def selection(self) -> Selection:
        return parse_selection(
            name=self.name,
            place=self.place.strip() or None,
            country=self.country.strip() or None,
            industry=self.industry.strip() or None,
            scope=self.scope or None,
            min_confidence=self.min_confidence,
            changed_since=self.changed_since.strip() or None,
        )


Filtered = Annotated[Filters, Depends()]
