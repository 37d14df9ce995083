"""Checks what a site declares against what it shows."""

from sitelore.audit.json_ld import needs
from sitelore.audit.page import examine
from sitelore.audit.proposals import proposals_by_code
from sitelore.audit.rules import Look, audit_site, has_finding
from sitelore.audit.support import supported_keywords
from sitelore.audit.wording import LANGUAGES, coverage, describe, labels

__all__ = [
    "LANGUAGES",
    "Look",
    "audit_site",
    "coverage",
    "describe",
    "examine",
    "has_finding",
    "labels",
    "needs",
    "proposals_by_code",
    "supported_keywords",
]
