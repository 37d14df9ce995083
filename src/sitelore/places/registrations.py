"""Finds Russian tax and company numbers: ИНН, КПП, ОГРН and ОГРНИП."""

import re
from typing import Literal

from sitelore.model.place import Registration
from sitelore.places import tables

_Kind = Literal["inn", "kpp", "ogrn"]

_KINDS: dict[str, _Kind] = {"ИНН": "inn", "КПП": "kpp", "ОГР": "ogrn"}
_LABEL = re.compile(r"ИНН|КПП|ОГРН(?:\s?ИП)?|Инн|Кпп|Огрн(?:ип)?|инн|кпп|огрн(?:ип)?")
_MORE_LABELS = re.compile(rf"(?:\s{{0,2}}[/\\,и]\s{{0,2}}(?:{_LABEL.pattern})){{0,2}}")
# Between a label and its number: signs, and at most a couple of words such as "организации".
_NUMBER = re.compile(
    r"\W{0,12}+(?:(?!ИНН|КПП|ОГРН|БИК|ОКПО)[^\W\d]{1,20}+\W{1,12}+){0,2}"
    r"([0-9]{9,15}+|[0-9]{1,4}(?: [0-9]{2,6}){1,4})(?![0-9])"
)
_DIGITS = re.compile("[0-9][0-9 ]{8}")
_INN_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)


def find_registrations(text: str) -> list[Registration]:
    """The labelled numbers whose check digits hold. "ИНН/КПП a/b" gives two."""
    found: list[Registration] = []
    if not _DIGITS.search(text):  # far quicker to rule out than the labels
        return found
    position = 0
    for label in _LABEL.finditer(text):
        start = label.start()
        if (
            start < position
            or (start and text[start - 1].isalpha())
            or text[label.end() : label.end() + 1].isalpha()
        ):
            continue
        more = _MORE_LABELS.match(text, label.end())
        position = more.end() if more else label.end()
        for name in _LABEL.findall(text, start, position):
            if not (number := _NUMBER.match(text, position)):
                break
            position = number.end()
            kind, digits = _KINDS[name[:3].upper()], number[1].replace(" ", "")
            if _is_valid(kind, digits):
                found.append(Registration(kind, digits, *number.span(1), _region(kind, digits)))
    return found


def _is_valid(kind: _Kind, digits: str) -> bool:
    if not int(digits):
        return False
    if kind == "kpp":
        return len(digits) == 9
    if kind == "ogrn":
        return len(digits) in (13, 15) and int(digits[:-1]) % (len(digits) - 2) % 10 == int(digits[-1])
    if len(digits) == 12:
        return _ends_in_inn_check(digits) and _ends_in_inn_check(digits[:-1])
    return len(digits) == 10 and _ends_in_inn_check(digits)


def _ends_in_inn_check(digits: str) -> bool:
    weights = _INN_WEIGHTS[1 - len(digits) :]
    total = sum(weight * int(digit) for weight, digit in zip(weights, digits[:-1], strict=True))
    return total % 11 % 10 == int(digits[-1])


def _region(kind: _Kind, digits: str) -> str | None:
    return next(iter(tables.fields("subjects", digits[3:5] if kind == "ogrn" else digits[:2])), None)
