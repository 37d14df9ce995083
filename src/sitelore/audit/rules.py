"""Audits a site."""

from collections.abc import Sequence

from sitelore.audit.support import supported_keywords
from sitelore.model.audit import DeclaredKeywords
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Profile


def audit_site(profile: Profile, pages: Sequence[PageFacts]) -> Profile:
    """Fills in the verdict on the keywords tag and the findings. `pages` has the home page first."""
    if page := next((page for page in pages if page.declared.keywords), None):
        supported = supported_keywords(page)
        unsupported = [keyword for keyword in page.declared.keywords if keyword not in supported]
        profile.declared_keywords = DeclaredKeywords(
            verdict="misleading" if not supported else "partial" if unsupported else "supported",
            supported=supported,
            unsupported=unsupported,
        )
    return profile
