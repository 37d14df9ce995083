"""Checks what a site declares against what it shows."""

from sitelore.audit.page import examine
from sitelore.audit.rules import audit_site, has_finding
from sitelore.audit.support import supported_keywords
from sitelore.audit.wording import LANGUAGES, describe, labels

__all__ = ["LANGUAGES", "audit_site", "describe", "examine", "has_finding", "labels", "supported_keywords"]
