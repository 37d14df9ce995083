"""Finds phone numbers in text, and tells where their codes belong.

A regular expression proposes runs of digits. Their shape decides which countries' plans are worth
asking phonenumbers about, and every answer is remembered, since a site repeats its numbers.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from types import ModuleType

from msgspec import Struct

from sitelore import packs
from sitelore.language.legal_forms import any_of
from sitelore.model.place import Area
from sitelore.places.areas import area_by_prefix

_GAP = r"[ \u00a0\u2009\u202f().\-‐‑‒–—−/]"
_RUN = re.compile(rf"[+(0-9](?:{_GAP}{{0,4}}+[0-9]){{7,}}+")
_GROUP = re.compile(r"(?:\+\s?)?(?:\(\s?)?([0-9]+)")
_DATE = re.compile(
    r"(?<![\d./-])(?:[0-3]?\d([./-])[01]?\d\1(?:19|20)\d\d(?!\d)"  # 1.2.2020
    r"|[0-3]\d\.[01]\d\.(?:\d\d)?(?!\S)"  # 01.02.20
    r"|[0-2]\d\.[0-5]\d\s?[-–]\s?[0-2]\d\.[0-5]\d)"  # opening hours
)
_ACCOUNT = re.compile(r"(?:\d{4} ){3}\d{4}")
_DIALLED_SHAPE = re.compile(r"\(\s?\d{2,6}\s?\)|\d{3}[-. ]\d{3}[-. ]\d{4}$|.*\d-\d\d-\d\d$")
_GLUED = re.compile(r"(?:[\w=#№]|\w[-/]|\d:)\Z")  # the rest of a part number, a link or a time
_NEXT_NUMBER = re.compile(r"(?<=\s)[(0](?:\D*\d){8}")
_DIGIT_COUNTS = range(8, 16)
_LONGEST_RUN = 200  # characters; anything longer is a table of figures


class Dialling(Struct, frozen=True, forbid_unknown_fields=True):
    """A country's phones.toml: what its pages do that the official numbering plan does not say."""

    neighbours: tuple[str, ...] = ()  # whose numbers turn up without a country code, the likeliest first
    prefixes: tuple[str, ...] = ()  # what is written before a number, where the trunk prefix is not all
    prefixes_abroad: tuple[str, ...] = ()  # those of them that tell it on a neighbour's page
    bare: str = "(?!)"  # the pattern of a number that needs no label to be taken for a phone
    mobile_area_digits: int = 0  # where mobiles bear their home's area code: its length
    kept_on_moving: bool = False  # people take a landline's number to another region


class Phone(Struct, frozen=True, gc=False):
    e164: str
    start: int
    end: int
    is_fax: bool = False


def find_phones(text: str, country: str | None, language: str | None = None) -> list[Phone]:
    """The valid numbers in a text or a tel: target. `country` is the guess for those with no country code."""
    phones = []
    for run in _RUN.finditer(text):
        start, end = run.span()
        if end - start > _LONGEST_RUN:
            continue
        is_alone = len(text) < 40 and text.strip() == run[0]
        window = max(start - 24, 0)
        label = _label(language).match(text[window:start][::-1])
        is_labelled = is_alone or label is not None
        if not is_labelled and run[0][0] != "+" and "(" not in run[0] and _GLUED.search(text, window, start):
            continue
        for e164, first, last in _read_run(run[0], country, is_labelled):
            phones.append(Phone(e164, start + first, start + last, bool(label and label.lastgroup)))
    return phones


@lru_cache(maxsize=1 << 14)
def phone_area(e164: str) -> Area | None:
    """None for a toll-free or unknown number; for most mobiles, the country alone."""
    library = _library()
    try:
        number = library.parse(e164)
    except library.NumberParseException:
        return None
    kind, kinds = library.number_type(number), library.PhoneNumberType
    country = library.region_code_for_number(number)
    if kind in (kinds.FIXED_LINE, kinds.FIXED_LINE_OR_MOBILE):
        digits = f"{number.country_code}{library.national_significant_number(number)}"
        return area_by_prefix("phones", digits) or Area(country)
    if kind == kinds.MOBILE and len(country) == 2 and (size := dialling(country).mobile_area_digits):
        code = f"{number.country_code}{library.national_significant_number(number)[:size]}"
        return Area(country, area.regions if (area := area_by_prefix("phones", code)) else ())
    return Area(country) if kind in (kinds.MOBILE, kinds.VOIP, kinds.UAN) and len(country) == 2 else None


@lru_cache(maxsize=1 << 15)
def _read_run(run: str, country: str | None, is_labelled: bool) -> tuple[tuple[str, int, int], ...]:
    """The numbers in a run, which may hold several, or a house number and then a phone."""
    if run[0] != "+" and _ACCOUNT.search(run):
        return ()
    run = _DATE.sub(lambda date: "x" * len(date[0]), run)
    groups = list(_GROUP.finditer(run))
    found: list[tuple[str, int, int]] = []
    position = 0
    for index, group in enumerate(groups):
        start = group.start()
        if start < position or (start and not _is_break(run, start)):
            continue
        has_label = is_labelled and (not start or bool(found))
        for digits, end in _extents(run, groups[index : index + 8]):
            if e164 := _read_number(run[start:end], digits, country, has_label):
                found.append((e164, start, end))
                position = end
                break
    return tuple(found)


def _is_break(run: str, position: int) -> bool:
    return position == len(run) or any(
        char.isspace() or char in "/(" for char in run[position - 1 : position + 1]
    )


def _extents(run: str, groups: list[re.Match[str]]) -> list[tuple[str, int]]:
    """The digits and the end of each stretch that could be one number, longest first."""
    extents = []
    digits = ""
    for index, group in enumerate(groups):
        if index and group[0] == "(0" and run[group.end() :].startswith(")"):
            continue  # +49 (0)30
        if "x" in run[groups[0].start() : group.start()]:
            break  # a date
        if len(digits) >= 9 and _NEXT_NUMBER.match(run, group.start()):
            break
        digits += group[1]
        if len(digits) in _DIGIT_COUNTS and _is_break(run, group.end()):
            extents.append((digits, group.end()))
    return extents[::-1]


def _read_number(written: str, digits: str, country: str | None, is_labelled: bool) -> str | None:
    is_grouped = len(written) > len(digits)
    if written[0] == "+":
        return _international(digits)
    if digits.startswith("00") and (is_grouped or is_labelled):
        return _international(digits[2:])
    if len(digits) == _DIGIT_COUNTS.start and not is_labelled:
        return None
    is_marked = is_labelled or any(re.fullmatch(dialling(each).bare, written) for each in _homes(country))
    if not (is_grouped or is_marked):
        return None
    looks_dialled = is_marked or _DIALLED_SHAPE.match(written) is not None
    numbers = (
        _validated(code, national) for code, national in _readings(written, digits, country, looks_dialled)
    )
    return next(filter(None, numbers), None)


def _international(digits: str) -> str | None:
    for size in (1, 2, 3):
        code, national = int(digits[:size]), digits[size:]
        if code in _library().COUNTRY_CODE_TO_REGION_CODE:
            return _validated(code, national) or _validated(code, national.removeprefix("0"))
    return None


def _readings(
    written: str, digits: str, country: str | None, looks_dialled: bool
) -> Iterator[tuple[int, str]]:
    """Each (country code, national number) that the digits may stand for, likeliest first."""
    plans = _plans(country)
    for code, trunk_prefixes in plans:
        for prefix in trunk_prefixes:
            if digits.startswith(prefix):
                yield code, digits[len(prefix) :]
    if looks_dialled:
        # Without a prefix, only an area code in brackets is sign enough of a neighbour's number.
        yield from (
            (code, digits) for code, _ in plans[: None if written[0] == "(" else len(_homes(country))]
        )


@cache
def dialling(country: str) -> Dialling:
    return packs.country(country).settings("phones", Dialling) or Dialling()


@cache
def _homes(country: str | None) -> tuple[str, ...]:
    """Where nothing tells the country, it may be the first one of any script's main language."""
    return (country,) if country else tuple(each.countries[0] for each in packs.languages() if each.is_main)


@cache
def _plans(country: str | None) -> list[tuple[int, tuple[str, ...]]]:
    """For the country and its neighbours: the code, and what is dialled before a number."""
    plans = []
    for each in (*_homes(country), *dialling(country or "").neighbours):
        if metadata := _library().PhoneMetadata.metadata_for_region(each):
            prefixes = (each != country and dialling(each).prefixes_abroad) or dialling(each).prefixes
            plans.append((metadata.country_code, prefixes or tuple(filter(None, [metadata.national_prefix]))))
    return plans


@lru_cache(maxsize=1 << 15)
def _validated(code: int, national: str) -> str | None:
    if not national or national.startswith("00"):
        return None
    library = _library()
    number = library.PhoneNumber(code, int(national), italian_leading_zero=national[0] == "0" or None)
    return f"+{code}{national}" if library.is_valid_number(number) else None


@cache
def _label(language: str | None) -> re.Pattern[str]:
    """Spelled backwards, to be matched once from the number and not from every letter before it."""
    phone, fax = (
        any_of(word[::-1] for word in packs.labelled("places/phone_labels", label, language=language))
        for label in ("phone", "fax")
    )
    gap = r"[\s._:/-]*+"
    # A line that is both, as "Tel./fax" is, counts as a phone.
    return re.compile(
        rf"{gap}(?:(?:{phone})\b|(?:{fax})\b(?:[ .,/\\&-]*+(?:{phone})\b|(?P<fax>)))", re.IGNORECASE
    )


@cache
def _library() -> ModuleType:
    import phonenumbers  # late: a page without numbers need not pay for it

    return phonenumbers
