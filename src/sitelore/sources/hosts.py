"""Tells a host name from a file name."""

import re

from sitelore import packs

_HOST = re.compile(
    r"(?:(?P<label>[^\W_][\w-]{0,62}\.){1,12}(?P<zone>[^\W\d_]{2,24}|xn--[a-z\d-]{2,59})\.?"
    r"|localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]{2,45}\])(?::\d{1,5})?",
    re.IGNORECASE,
)
_FILE_ENDINGS = re.compile(
    r"w?arc|wacz|wet|wat|cdxj?|gz|tgz|bz|xz|zst|zip|rar|tar|[msx]?html?|mht|php|aspx?|jsp|js|css|xml|jsonl?|"
    r"txt|text|lst|list|[ct]sv|xl[a-z]{1,3}|ods|parquet|db|sqlite|log|pdf|docx?|rtf|jpe?g|png|gif|svg|webp|"
    r"old|bak|orig|tmp|files|min",
    re.IGNORECASE,
)
_LONGEST_ABBREVIATION = 4  # with its dot


def looks_like_host(name: str) -> bool:
    """True for "example.ru", "окна.рф" and "localhost:8000"; False for "pages.warc.gz" and "v1.2"."""
    match = _HOST.fullmatch(name)
    if not match or (zone := (match["zone"] or "").lower()).isascii():
        return bool(match and not _FILE_ENDINGS.fullmatch(zone))
    # Other zones are listed, since an abbreviation and a name without a space look like a host too.
    kinds = ("zone", "town") if len(match["label"]) > _LONGEST_ABBREVIATION else ("zone",)
    return any(zone in packs.labelled("crawl/zones", kind, language=None) for kind in kinds)


def looks_like_site(text: str) -> bool:
    """True for an http or https URL, and for a host with or without a path."""
    return text.lower().startswith(("http://", "https://")) or looks_like_host(re.split("[/?#]", text)[0])
