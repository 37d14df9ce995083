"""A sheet of sites for a user to label."""

import csv
from collections.abc import Iterable
from io import StringIO

from sitelore.export.rows import as_text
from sitelore.model.profile import Profile


def label_sheet(profiles: Iterable[Profile]) -> str:
    """CSV with an empty column for the place. The verdicts are left out, so that they sway no label."""
    text = StringIO()
    rows = (map(as_text, (profile.site, "", profile.url, profile.title)) for profile in profiles)
    csv.writer(text).writerows([("site", "place", "url", "title"), *rows])
    return text.getvalue()
