"""A profile as one row of a table, for CSV and spreadsheets."""

import re
from typing import TypeVar

from sitelore.model.owner import Identifier
from sitelore.model.profile import Profile

Cell = str | int | float | None
Value = TypeVar("Value")

COLUMNS = (
    "site", "scope", "city", "region", "country", "geonameid", "lat", "lon", "confidence", "method",
    "other_places", "address", "name", "phone", "email", "inn", "ogrn", "title", "language", "keywords",
    "declared_keywords", "evidence", "evidence_url", "reason", "pages", "captured",
    "legal_name", "identifiers", "social", "industry", "industry_section", "industry_title",
    "industry_confidence", "place_as_of",
)  # fmt: skip
_KEYWORDS = 10
_NEGATIVE_NUMBER = re.compile(r"-\d[\d.,]*")


def profile_row(profile: Profile) -> dict[str, Cell]:
    owner = profile.organisation
    row: dict[str, Cell] = dict.fromkeys(COLUMNS)
    row.update(
        site=profile.site,
        scope=profile.scope,
        other_places="; ".join(place.name for place in profile.places[1:]) or None,
        address=profile.addresses[0].text if profile.addresses else None,
        name=owner.name,
        legal_name=owner.legal_name,
        identifiers=listed_identifiers(owner.identifiers) or None,
        social="; ".join(each.url for each in owner.social) or None,
        phone=next(iter(owner.phones), None),
        email=next(iter(owner.emails), None),
        inn=owner.inn,
        ogrn=owner.ogrn,
        title=profile.title,
        language=profile.language,
        keywords="; ".join(keyword.text for keyword in profile.keywords[:_KEYWORDS]) or None,
        declared_keywords=profile.declared_keywords.verdict,
        reason=profile.reason,
        pages=profile.pages,
        captured=profile.captured,
        place_as_of=profile.dated.get("places"),
    )
    if industry := profile.industry:
        row.update(
            industry=industry.code,
            industry_section=industry.section,
            industry_title=industry.title,
            industry_confidence=industry.confidence,
        )
    for place in profile.places[:1]:
        row.update(
            city=place.name if place.level == "city" else None,
            region=place.region,
            country=place.country,
            geonameid=place.geonameid,
            lat=place.lat,
            lon=place.lon,
            confidence=place.confidence,
            method=place.method,
        )
        for evidence in place.evidence[:1]:
            row.update(evidence=evidence.quote, evidence_url=evidence.url or None)
    return row


def listed_identifiers(identifiers: list[Identifier]) -> str:
    """Each with its label, which also keeps a spreadsheet from reading it as a number."""
    return "; ".join(
        each.value if each.value.startswith(each.label) else f"{each.label} {each.value}"
        for each in identifiers
    )


def as_text(cell: Value) -> Value | str:
    """The cell, with an apostrophe before any text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str) or _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
