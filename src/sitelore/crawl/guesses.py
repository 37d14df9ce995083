"""Guesses the contact page of a site whose menu is made by scripts or plug-ins."""

import re
from collections import Counter

from sitelore.language.wordlists import entries
from sitelore.model.facts import PageFacts

_ENDING = re.compile(r"\.(?:html?|php|aspx)$")


def customary_paths(home: PageFacts) -> list[str]:
    """The likeliest first, and before all those with the ending that the site's own links have."""
    listed = entries(home.language, "crawl/contact_paths") or entries("en", "crawl/contact_paths")
    endings = Counter(_ending(link.url) for link in home.links)
    return sorted((path for path, *_ in listed), key=lambda path: -endings[_ending(path)])


def _ending(url: str) -> str:
    match = _ENDING.search(url)
    return match[0] if match else ""
