"""The verdict on a site. docs/profile.md describes each field."""

from typing import Any, Literal

from msgspec import Struct, field, json

from sitelore.model.audience import Audience
from sitelore.model.audit import AuditSummary, DeclaredKeywords, Finding
from sitelore.model.evidence import Evidence as Evidence
from sitelore.model.history import Period
from sitelore.model.industry import Industry
from sitelore.model.keywords import Keyword
from sitelore.model.message import Message
from sitelore.model.outcome import Outcome
from sitelore.model.owner import Organisation
from sitelore.model.place import Level, Place

Scope = Literal["local", "multi", "none"]
Method = Literal["content", "visits", "both", "correction"]
Role = Literal["office", "legal", "branch"]
Precision = Literal["house", "street", "city", "region"]
StreetCheck = Literal["house found", "street only", "not found", "area not covered"]


class SitePlace(Struct, kw_only=True):
    name: str
    level: Level
    geonameid: int
    region: str | None
    country: str
    lat: float
    lon: float
    precision: Precision = "city"
    confidence: float = 0.0
    method: Method = "content"
    evidence: list[Evidence] = []

    @classmethod
    def of(
        cls, place: Place, confidence: float, evidence: list[Evidence], method: Method = "content"
    ) -> "SitePlace":
        return cls(
            name=place.name,
            level=place.level,
            geonameid=place.geonameid,
            region=place.region,
            country=place.country,
            lat=place.lat,
            lon=place.lon,
            precision=place.level,
            confidence=round(confidence, 2),
            method=method,
            evidence=evidence,
        )


class SiteAddress(Struct, kw_only=True):
    """One of the owner's own addresses."""

    city: str | None
    street: str | None
    house: str | None
    street_type: str | None = None
    building: str | None = None
    unit: str | None = None
    postcode: str | None = None
    region: str | None = None  # ISO 3166-2
    country: str | None = None
    geonameid: int | None = None
    city_inferred: bool = False  # the page prints no town for it, so it has the site's main one
    role: Role = "office"
    phone: str | None = None  # this office's own, in E.164
    text: str = ""  # as the page prints it
    url: str = ""
    lat: float | None = None
    lon: float | None = None
    precision: Precision | None = None
    street_check: StreetCheck | None = None  # None without a street database


class Correction(Struct, frozen=True):
    """A user's word on where a site belongs. It overrules all evidence."""

    geonameid: int | None  # None: the site belongs nowhere
    date: str = ""


class Profile(Struct, kw_only=True):
    site: str
    scope: Scope = "none"
    reason: str | None = None  # why there is no place
    reason_code: Message | None = None
    places: list[SitePlace] = []  # the main one first
    addresses: list[SiteAddress] = []
    area_served: list[SitePlace] = []
    url: str | None = None  # of the home page
    title: str | None = None
    description: str | None = None
    language: str | None = None
    organisation: Organisation = field(default_factory=Organisation)
    industry: Industry | None = None
    audience: Audience | None = None
    keywords: list[Keyword] = []
    declared_keywords: DeclaredKeywords = field(default_factory=DeclaredKeywords)
    findings: list[Finding] = []
    audit: AuditSummary | None = None  # None if its pages were not audited
    notes: list[str] = []  # what qualifies the answer, such as a conflict between the two methods
    note_codes: list[Message] = []
    outcome: Outcome | None = None  # of the last live fetch
    aliases: list[str] = []  # hosts that redirect here
    pages: int = 0
    captured: str | None = None  # the date of the newest page
    dated: dict[str, str] = {}  # the fields that an earlier look at the site answered, with its date
    period: Period | None = None  # only in a history

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, dicts and values: what `--format jsonl` prints."""
        plain: dict[str, Any] = json.decode(json.encode(self))
        return plain
