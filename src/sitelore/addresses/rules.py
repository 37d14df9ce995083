"""Plausibility rules. Each is named for the fault that it finds in what the model read."""

import re
from collections.abc import Callable

from sitelore.addresses.parts import Reading

THRESHOLD = 0.5
_LONGEST_STREET = 8  # tokens
_LARGEST_TRAILING_HOUSE = 2999  # numbers before the street, as in America, run to five digits
_STREET_MARKER = re.compile("compound:|marker:.*(?:street_type|route)")
_COUNTED = re.compile(r"[ ^](?:lower:|marker:.*(?:measure|month))|[:@]")
_LEADING_DIGITS = re.compile(r"\d+")


def improbable(reading: Reading) -> bool:
    return reading.probability < THRESHOLD


def city_alone(reading: Reading) -> bool:
    parts = reading.parts
    return not ("street" in parts or "po_box" in parts or "house" in parts) and not (
        "city" in parts and ("postcode" in parts or _names_area(reading))
    )


def street_alone(reading: Reading) -> bool:
    parts = reading.parts
    return "street" in parts and not ("house" in parts or "city" in parts or "postcode" in parts)


def nothing_marks_the_street(reading: Reading) -> bool:
    """A name and a number need a street's type, a house marker, a city or a postcode beside them."""
    if (
        "street" not in reading.parts
        or {"city", "postcode", "house_type", "street_type"} & reading.parts.keys()
    ):
        return False
    return not _street_is_marked(reading)


def unknown_city_and_little_else(reading: Reading) -> bool:
    parts = reading.parts
    if {"house", "po_box", "city_type"} & parts.keys() or "city" not in parts:
        return False
    if any(each.startswith(("place", "word:town")) for each in reading.classes_of("city")):
        return False
    is_backed = "postcode" in parts and ("region" in parts or "street" in parts)
    return not (is_backed or "postcode:" in reading.classes_of("postcode"))


def year_as_house(reading: Reading) -> bool:
    """Like "Москва, Наука, 1998", which cites a book."""
    return _is_bare(reading) and "number:year" in reading.classes_of("house")


def quantity_as_house(reading: Reading) -> bool:
    """Like "Владимир Петров, 45 лет"."""
    return reading.roles[-1] == "house" and bool(_COUNTED.match(reading.next_symbol)) and _is_bare(reading)


def house_without_place(reading: Reading) -> bool:
    parts = reading.parts
    return "house" in parts and not ("street" in parts or "city" in parts)


def long_house_number(reading: Reading) -> bool:
    digits = _LEADING_DIGITS.match(reading.parts.get("house", ""))
    order = [role for role in reading.roles if role.startswith(("street", "house"))]
    return bool(digits and int(digits[0]) > _LARGEST_TRAILING_HOUSE and order[0] != "house")


def long_street_name(reading: Reading) -> bool:
    return len(reading.roles) > _LONGEST_STREET and len(reading.classes_of("street")) > _LONGEST_STREET


RULES: tuple[Callable[[Reading], bool], ...] = (
    improbable,
    city_alone,
    street_alone,
    nothing_marks_the_street,
    unknown_city_and_little_else,
    year_as_house,
    quantity_as_house,
    house_without_place,
    long_house_number,
    long_street_name,
)


def fault(reading: Reading) -> str | None:
    """The name of the first rule that rejects the reading."""
    for rule in RULES:
        if rule(reading):
            return rule.__name__
    return None


def _names_area(reading: Reading) -> bool:
    classes = reading.classes_of("district") + reading.classes_of("region") * ("region" in reading.roles)
    return any(each.startswith(("marker", "place")) for each in classes)


def _is_bare(reading: Reading) -> bool:
    return reading.parts.keys() <= {"city", "street", "house"} and not _street_is_marked(reading)


def _street_is_marked(reading: Reading) -> bool:
    return any(map(_STREET_MARKER.match, reading.classes_of("street")))
