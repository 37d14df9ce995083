"""Finds company and tax numbers by their labels. Each country's pack lists its schemes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from msgspec import Struct
from msgspec.structs import replace

from sitelore import packs
from sitelore.language.legal_forms import any_of
from sitelore.places import tables

_SIGNS = r"[\W_]{0,12}+"
_LABEL_JOINT = re.compile(r"\.?\s{0,2}(?:[/\\,\n]|[^\W\d] )\s{0,2}")  # "ИНН/КПП", "C.F. e P.IVA"
_GAP = re.compile(_SIGNS)
_GAP_WORD = re.compile(rf"[^\W\d]{{1,25}}+{_SIGNS}")
_MAX_GAP_WORDS = 6  # as in "RCS de Saint-Malo sous le numéro"
_GROUP = re.compile(r"[0-9A-Z]++(?:[a-z](?!\w))?(?![^\W\d])|(?<=\d )[a-z](?!\w)")
_GROUP_JOINTS = (" ", ".", "-", "/", "–", "‑")
_MAX_GROUPS = 8
_SURE_DIGITS = 7  # a shorter number must follow its label at once
_DIGITS_BEFORE = re.compile(r"\d[\d .]{7,20}$")
_LOOK_BACK = 22


class Scheme(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a country's identifiers.toml."""

    labels: tuple[str, ...]  # as pages print them, the usual one first
    pattern: str  # without spaces, signs and the country's code; a group marks the part to keep
    check: str = ""  # the module of python-stdnum that validates it
    prefix: str = ""  # put before the value
    labels_after: tuple[str, ...] = ()  # those of the labels that may also follow it: "123 456 782 RCS Lille"
    names_court: bool = False  # a word may stand before it, short as it is: "HRB Ulm 1234"
    is_vat: bool = False  # the country's code before it is label enough
    is_tax: bool = False  # the firm's number with the tax office, where that is not its VAT number
    is_unique: bool = True  # False for a number that many firms share
    region_table: str = ""  # where two of its digits name a region
    region_at: int = 0


class Registration(Struct, frozen=True, gc=False):
    scheme: str  # such as "ru.inn"
    number: str
    start: int
    end: int
    is_valid: bool = True
    region: str | None = None  # ISO 3166-2 code of the office that issued it
    label_start: int = 0

    @property
    def kind(self) -> str:
        """The scheme without its country: "inn"."""
        return self.scheme.partition(".")[2]


@cache
def schemes(country: str) -> dict[str, Scheme]:
    listed = packs.country(country).settings("identifiers", dict[str, Scheme]) or {}
    return {f"{country.lower()}.{name}": scheme for name, scheme in listed.items()}


def scheme_named(name: str) -> Scheme:
    return schemes(name[:2].upper())[name]


def find_registrations(text: str) -> list[Registration]:
    """The labelled ИНН, КПП, ОГРН and ОГРНИП whose check digits hold: the numbers that tell a region."""
    found = find_company_numbers(text, ("RU",))
    return [each for each in found if each.is_valid and scheme_named(each.scheme).region_table]


def find_company_numbers(text: str, countries: tuple[str, ...]) -> list[Registration]:
    """The labelled numbers of these countries, the likeliest country first, and any labelled VAT number.

    A misprinted one is among them, with `is_valid` false.
    """
    found: list[Registration] = []
    labels, names = _labels(countries)
    position = 0
    while names and (label := labels.search(text, position)):
        start, position = label.span()
        if text[start - 1 : start].isalpha():
            continue
        if label[0] not in names:  # a country's code
            number = _read(text, start, _vat_schemes(label[0]))
            if number and number.is_valid:
                found.append(replace(number, label_start=start))
                position = number.end
            continue
        if number := _before_label(text, label, names[label[0]], found[-1].end if found else 0):
            found.append(number)
            continue
        row = [label[0]]  # "ИНН/КПП a/b" gives two numbers
        while (joint := _LABEL_JOINT.match(text, position)) and (more := labels.match(text, joint.end())):
            if more[0] not in names:
                break
            row.append(more[0])
            position = more.end()
        while row and (number := _after_label(text, position, [names[each] for each in row], labels)):
            found.append(replace(number, label_start=start))
            position = number.end
            del row[0]
    return found


def read_tax_id(written: str, countries: tuple[str, ...]) -> Registration | None:
    """A number from markup, where no label says which it is: its check digits must."""
    checked = [name for country in countries[:1] for name, scheme in schemes(country).items() if scheme.check]
    number = _read(written, 0, _vat_schemes(written[:2]) + checked)
    return number if number and number.is_valid else None


@cache
def _labels(countries: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    """A pattern for labels, and the schemes that each label may stand for."""
    names = defaultdict(list)
    for country in countries:
        for name, scheme in schemes(country).items():
            for label in {spelling for each in scheme.labels for spelling in _spellings(each)}:
                names[label].append(name)
    codes = [country for country in countries if _vat_schemes(country)]
    # Any order of the same countries gives the same pattern, which `re` compiles once.
    # E and U may follow a country's code, as in CHE and ATU.
    return re.compile(rf"(?:{any_of((*names, *codes))})(?![^\W\dEU])"), dict(names)


def _spellings(label: str) -> set[str]:
    """Small first letters are not added: they would slow the search, so a pack lists those that occur."""
    cases = {label, label.upper(), label[0].upper() + label[1:], label.title() if label.islower() else label}
    return cases | {each.replace("'", "’") for each in cases}


def _before_label(text: str, label: re.Match[str], names: list[str], taken: int) -> Registration | None:
    names = [name for name in names if label[0] in scheme_named(name).labels_after]
    digits = (
        _DIGITS_BEFORE.search(text, max(taken, label.start() - _LOOK_BACK), label.start()) if names else None
    )
    number = digits and _read(text, digits.start(), names)
    return replace(number, label_start=number.start) if number and number.is_valid else None


def _vat_schemes(country: str) -> list[str]:
    return [name for name, scheme in schemes(country).items() if scheme.is_vat]


def _after_label(
    text: str, position: int, row: list[list[str]], labels: re.Pattern[str]
) -> Registration | None:
    """The number of the row's first label; or of a later one, where one number stands for them all."""
    names = [name for each in row for name in each]
    position = _GAP.match(text, position).end()  # type: ignore[union-attr]
    for gap in range(_MAX_GAP_WORDS + 1):
        foreign = (
            _vat_schemes(text[position : position + 2]) if text[position : position + 2].isupper() else []
        )
        if number := _read(text, position, foreign + names):
            is_next = gap <= scheme_named(number.scheme).names_court
            is_sure = is_next or (number.is_valid and _digits(number.number) >= _SURE_DIGITS)
            return number if is_sure else None
        if labels.match(text, position) or not (word := _GAP_WORD.match(text, position)):
            break
        position = word.end()
    return None


def _read(text: str, start: int, names: list[str]) -> Registration | None:
    """The number that starts here, by the first scheme that finds it valid; or else as a misprint."""
    extents = [(written, end) for written, end in _extents(text, start) if _digits(written)]
    misprint = None
    for name in names:
        scheme = scheme_named(name)
        for written, end in reversed(extents):
            if match := re.fullmatch(scheme.pattern, written.removeprefix(name[:2].upper())):
                body = match[match.lastindex or 0]
                if len(set(body)) == 1 and len(body) >= _SURE_DIGITS:
                    return None  # a template's 0000000000
                number = scheme.prefix + body
                if not scheme.check or import_module(f"stdnum.{scheme.check}").is_valid(number):
                    return Registration(name, number, start, end, region=_region(scheme, body))
                misprint = misprint or Registration(name, number, start, end, is_valid=False)
    if not misprint and extents and names and scheme_named(names[0]).check:  # a digit too few or too many
        written, end = extents[0]
        if written.isdigit() and len(written) >= _SURE_DIGITS:
            return Registration(names[0], written, start, end, is_valid=False)
    return misprint


def _extents(text: str, position: int) -> Iterator[tuple[str, int]]:
    """Each stretch of groups from here that could be one number: its letters and digits, and its end."""
    written = ""
    for _ in range(_MAX_GROUPS):
        if not (group := _GROUP.match(text, position)):
            return
        written += group[0]
        yield written, group.end()
        if not text.startswith(_GROUP_JOINTS, group.end()):
            return
        position = group.end() + 1


def _digits(written: str) -> int:
    return sum(map(str.isdigit, written))


def _region(scheme: Scheme, digits: str) -> str | None:
    code = digits[scheme.region_at : scheme.region_at + 2]
    return next(iter(tables.fields(scheme.region_table, code)), None) if scheme.region_table else None
