"""Tells a host name from a file name."""

import re

# Listed, since "ул.Ленина" and "г.Москва" have the form of a host too.
_CYRILLIC_ZONES = r"рф|рус|бел|укр|қаз|срб|мкд|мон|бг|ею|дети|онлайн|сайт|орг|ком|(?<=[\w-]{4}\.)москва"
_HOST = re.compile(
    rf"(?:(?:[^\W_][\w-]{{0,62}}\.){{1,12}}(?P<zone>[a-z]{{2,24}}|xn--[a-z\d-]{{2,59}}|{_CYRILLIC_ZONES})\.?"
    r"|localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]{2,45}\])(?::\d{1,5})?",
    re.IGNORECASE,
)
_FILE_ENDINGS = re.compile(
    r"w?arc|wacz|wet|wat|cdxj?|gz|tgz|bz|xz|zst|zip|rar|tar|[msx]?html?|mht|php|aspx?|jsp|js|css|xml|jsonl?|"
    r"txt|text|lst|list|[ct]sv|xl[a-z]{1,3}|ods|parquet|db|sqlite|log|pdf|docx?|rtf|jpe?g|png|gif|svg|webp|"
    r"old|bak|orig|tmp|files|min",
    re.IGNORECASE,
)


def looks_like_host(name: str) -> bool:
    """True for "example.ru", "окна.рф" and "localhost:8000"; False for "pages.warc.gz" and "v1.2"."""
    match = _HOST.fullmatch(name)
    return bool(match and not _FILE_ENDINGS.fullmatch(match["zone"] or ""))


def looks_like_site(text: str) -> bool:
    """True for an http or https URL, and for a host with or without a path."""
    return text.lower().startswith(("http://", "https://")) or looks_like_host(re.split("[/?#]", text)[0])
