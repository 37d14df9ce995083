"""Reads dates and counts as logs, services and spreadsheets write them."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache, lru_cache

from sitelore import packs
from sitelore.language.spelling import fold
from sitelore.sources.tables import Cell, cell_text

# Not 26-05-01, whose year may stand at either end.
SLASHED_DATE = re.compile(r"(\d\d?)[/-](\d\d?)(?:/|-(?=\d{4}))(\d{4}|\d\d)\b")
_ENGLISH_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)(?:[-./](\d\d?)|$)")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\d\d|\d{4}|T\d+Z?)?$")  # GA4's date and dateHour
_DOTTED = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)\b")
_DAY_MONTH = re.compile(
    r"(?:[^\W\d]+,? )?(\d\d?)\.?[-/ ](?:de )?([^\W\d]{3,})\.?[-/, ]+(?:de )?(\d{4}|\d\d)\b"
)
_MONTH_DAY = re.compile(r"(?:[^\W\d]+,? )?([^\W\d]{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})\b")
_MONTH = re.compile(r"([^\W\d]{3,})\.?[-, ]+(?:de )?(\d{4})\b")
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3}){0,3}(?:\.\d+)?$")  # in seconds, down to nanoseconds
_SPREADSHEET_DAY = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?$")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+?\d\d?")
# What a dashboard shows: 9.5K, and 9,500 (95%).
_ROUNDED = re.compile(r"(\d{1,3}(?:[.,]\d\d?)?)\s?([kKM])")
_SHARE = re.compile(r"(?<=\w)\s?\([<\d.,\s]{1,9}%\)$")
_COUNT = re.compile(r"\+?([1-9]\d{0,2}([\s,.'’])\d{3}(?:\2\d{3}){0,2}|\d{1,12})(?:[.,]\d+)?")


def log_day(time: str | None) -> str | None:
    # Cut to the date where that is safe, so that the seconds do not defeat the cache.
    return time and _day_of_text(time[:11] if "/" in time[:3] or "-" in time[:5] else time)


@lru_cache(maxsize=4096)
def _day_of_text(text: str) -> str | None:
    return read_day(text)


def read_day(cell: Cell, day_comes_first: Callable[[], bool] | None = None) -> str | None:
    """The date that a cell starts with, as YYYY-MM-DD. Only the caller can tell what 01/02/2026 is."""
    try:
        day = cell if isinstance(cell, date) else _parse(cell_text(cell).lstrip("'["), day_comes_first)
    except (ValueError, KeyError):
        return None
    return day.isoformat()[:10] if day else None


def _parse(text: str, day_comes_first: Callable[[], bool] | None) -> date | None:
    if match := _YEAR_FIRST.match(text) or _PACKED.match(text):
        return _date(match[1], match[2], match[3] or "1")
    if match := _DOTTED.match(text) or _DAY_MONTH.match(text):
        return _date(match[3], match[2], match[1])
    if match := _MONTH_DAY.match(text):
        return _date(match[3], match[1], match[2])
    if match := _MONTH.match(text):
        return _date(match[2], match[1], "1")
    if day_comes_first and (match := SLASHED_DATE.match(text)):
        return _date(*(match.group(3, 2, 1) if day_comes_first() else match.group(3, 1, 2)))
    if match := _UNIX_TIME.match(text):
        return date(1970, 1, 1) + timedelta(seconds=int(match[1]))
    if match := _SPREADSHEET_DAY.match(text):
        return date(1899, 12, 30) + timedelta(days=int(match[1]))
    return None


def _date(year: str, month: str, day: str) -> date:
    number = int(month) if month.isdigit() else _month(fold(month))
    return date(int(year) + (2000 if len(year) == 2 else 0), number, int(day))


@lru_cache(maxsize=256)
def _month(name: str) -> int:
    """A month's name or its start, in any language whose tables are read."""
    if name in _ENGLISH_MONTHS:  # a log's, which should not wait for the calendars to load
        return _ENGLISH_MONTHS.index(name) + 1
    months = _months()
    (number,) = months.get(name) or {n for full in months if full.startswith(name) for n in months[full]}
    return number


@cache
def _months() -> dict[str, set[int]]:
    from babel import Locale

    months: dict[str, set[int]] = {}
    for language in packs.languages(having="visits/columns"):
        for widths in Locale.parse(language.code).months.values():
            for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
                months.setdefault(fold(name).rstrip("."), set()).add(number)
    return months


def read_count(cell: Cell) -> int | None:
    """People come in whole numbers, so 1,234 and 1.234 are both a thousand and more."""
    if isinstance(cell, str) and _EXPONENT.fullmatch(cell):
        cell = float(cell.replace(",", "."))
    if isinstance(cell, float):
        return round(cell) if 0 <= cell < 1e12 else None
    text = _SHARE.sub("", cell_text(cell).lstrip("'"))
    if text in ("", "-", "–", "—"):
        return 0
    if rounded := _ROUNDED.fullmatch(text):
        return round(float(rounded[1].replace(",", ".")) * (1_000_000 if rounded[2] == "M" else 1000))
    match = _COUNT.fullmatch(text)
    return int(re.sub(r"\D", "", match[1])) if match else None
