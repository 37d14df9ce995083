"""A profile as one row of a table, for CSV and spreadsheets."""

from sitelore.model.profile import Profile

Cell = str | int | float | None

COLUMNS = (
    "site", "scope", "city", "region", "country", "geonameid", "lat", "lon", "confidence", "method",
    "other_places", "address", "name", "phone", "email", "inn", "ogrn", "title", "language", "keywords",
    "declared_keywords", "evidence", "evidence_url", "reason", "pages", "captured",
)  # fmt: skip
_KEYWORDS = 10


def profile_row(profile: Profile) -> dict[str, Cell]:
    owner = profile.organisation
    row: dict[str, Cell] = dict.fromkeys(COLUMNS)
    row.update(
        site=profile.site,
        scope=profile.scope,
        other_places="; ".join(place.name for place in profile.places[1:]) or None,
        address=profile.addresses[0].text if profile.addresses else None,
        name=owner.name,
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


def as_text(cell: object) -> object:
    """The cell, with an apostrophe before any text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
