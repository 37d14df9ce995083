"""What an audit reports."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "notice"]


class DeclaredKeywords(Struct, kw_only=True):
    verdict: Literal["absent", "supported", "partial", "misleading"] = "absent"
    supported: list[str] = []
    unsupported: list[str] = []


class Finding(Struct, frozen=True, kw_only=True):
    code: str
    severity: Severity
    url: str
    evidence: str
    fix: str
