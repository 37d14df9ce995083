"""Guesses the contact page of a site whose menu is made by scripts or plug-ins."""

import re
from collections import Counter

from sitelore import packs
from sitelore.model.facts import PageFacts

_ENDING = re.compile(r"\.(?:html?|php|aspx)$")


def customary_paths(home: PageFacts) -> list[str]:
    """The likeliest first, and before all those with the ending that the site's own links have."""
    language = home.language if packs.language(home.language).name else packs.COMMON_LANGUAGE
    listed = packs.entries("crawl/contact_paths", language=language)
    endings = Counter(_ending(link.url) for link in home.links)
    return sorted(dict.fromkeys(path for path, *_ in listed), key=lambda path: -endings[_ending(path)])


def _ending(url: str) -> str:
    match = _ENDING.search(url)
    return match[0] if match else ""
