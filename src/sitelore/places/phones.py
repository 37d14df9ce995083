"""Finds phone numbers in text, and tells where their codes belong.

A regular expression proposes runs of digits. Their shape decides which countries' plans are worth
asking phonenumbers about, and every answer is remembered, since a site repeats its numbers.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from types import ModuleType

from sitelore.language import wordlists
from sitelore.model.place import Area, Phone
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
_DIALLED_SHAPE = re.compile(
    r"\(\s?\d{2,6}\s?\)|\d{3}[-. ]\d{3}[-. ]\d{4}$|.*\d-\d\d-\d\d$|1[38]00 \d{3} \d{3}$"
)
_GLUED = re.compile(r"(?:[\w=#№]|\w[-/]|\d:)\Z")  # the rest of a part number, a link or a time
_NEXT_NUMBER = re.compile(r"(?<=\s)[(0](?:\D*\d){8}")
_NEIGHBOURS = (("RU", "UA", "BY"), ("US", "GB", "AU"), ("DE", "AT", "CH"))
_SHARES_PLAN_WITH = {"KZ": "RU", "CA": "US"}
# Beside the official one: the country code with no plus, and older ways of dialling.
_OTHER_PREFIXES = {"RU": ("7",), "UA": ("380",), "BY": ("80", "0", "375")}
_DIGIT_COUNTS = range(8, 16)
_LONGEST_RUN = 200  # characters; anything longer is a table of figures


def find_phones(text: str, country: str | None) -> list[Phone]:
    """The valid numbers in a text or a tel: target. `country` is the guess for those with no country code."""
    phones = []
    for run in _RUN.finditer(text):
        start, end = run.span()
        if end - start > _LONGEST_RUN:
            continue
        is_alone = len(text) < 40 and text.strip() == run[0]
        window = max(start - 24, 0)
        is_labelled = is_alone or _label().match(text[window:start][::-1]) is not None
        if not is_labelled and run[0][0] != "+" and "(" not in run[0] and _GLUED.search(text, window, start):
            continue
        for e164, first, last in _read_run(run[0], country, is_labelled):
            phones.append(Phone(e164, start + first, start + last))
    return phones


@lru_cache(maxsize=1 << 14)
def phone_area(e164: str) -> Area | None:
    """None for a toll-free or unknown number; for a mobile, the country alone."""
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
    if not (is_grouped or is_labelled or (len(digits) == 11 and digits.startswith(("89", "8800")))):
        return None
    looks_dialled = is_labelled or _DIALLED_SHAPE.match(written) is not None
    numbers = (_validated(code, national) for code, national in _readings(digits, country, looks_dialled))
    return next(filter(None, numbers), None)


def _international(digits: str) -> str | None:
    for size in (1, 2, 3):
        code, national = int(digits[:size]), digits[size:]
        if code in _library().COUNTRY_CODE_TO_REGION_CODE:
            return _validated(code, national) or _validated(code, national.removeprefix("0"))
    return None


def _readings(digits: str, country: str | None, looks_dialled: bool) -> Iterator[tuple[int, str]]:
    """Each (country code, national number) that the digits may stand for, likeliest first."""
    plans = _plans(country)
    for code, trunk_prefixes in plans:
        for prefix in trunk_prefixes:
            if digits.startswith(prefix):
                yield code, digits[len(prefix) :]
    if looks_dialled:
        yield from ((code, digits) for code, _ in plans[: 2 if country is None else 1])


@cache
def _plans(country: str | None) -> list[tuple[int, tuple[str, ...]]]:
    """For the country and its neighbours in language: the code, and what is dialled before a number."""
    home = _SHARES_PLAN_WITH.get(country or "", country)
    family = next((each for each in _NEIGHBOURS if home in each), ())
    plans = []
    for each in dict.fromkeys((home, *family) if home else ("US", "RU")):
        if metadata := _library().PhoneMetadata.metadata_for_region(each):
            official = metadata.national_prefix
            # Belarus dials 8 0, so abroad its bare 8 would only take what is Russia's.
            own = (official,) if official and (each != "BY" or home == "BY") else ()
            plans.append((metadata.country_code, (*_OTHER_PREFIXES.get(each, ()), *own)))
    return plans


@lru_cache(maxsize=1 << 15)
def _validated(code: int, national: str) -> str | None:
    if not national or national.startswith("00"):
        return None
    library = _library()
    number = library.PhoneNumber(code, int(national), italian_leading_zero=national[0] == "0" or None)
    return f"+{code}{national}" if library.is_valid_number(number) else None


@cache
def _label() -> re.Pattern[str]:
    """Spelled backwards, to be matched once from the number and not from every letter before it."""
    name = "places/phone_labels"
    labels = sorted(word for each in wordlists.languages_with(name) for word in wordlists.words(each, name))
    return re.compile(rf"[\s.:/-]*+(?:{'|'.join(label[::-1] for label in labels)})\b", re.IGNORECASE)


@cache
def _library() -> ModuleType:
    import phonenumbers  # late: a page without numbers need not pay for it

    return phonenumbers
