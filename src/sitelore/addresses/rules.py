"""Plausibility rules. Each is named for the fault that it finds in what the model read."""

import re
from collections.abc import Callable

from sitelore.addresses.parts import Reading

THRESHOLD = 0.5  # of the confidence
SHORTEST_POSTCODE = 3  # characters
_LONGEST_STREET = 8  # tokens
_STREET_MARKER = re.compile("compound:|marker:.*(?:street_type|route)")
_MARKS = frozenset({"street_type", "street_type.quarter", "house_type", "unit.type"})
_COUNTED = re.compile(r"[ ^](?:lower:|marker:.*(?:measure|month))|[:@]")
_MEASURE = re.compile(r" marker:.*measure")
_UNIT_OF_MEASURE = re.compile(r"marker:.*measure.*|word::upper")
_PRICE_OR_MINUTES = re.compile(r"\d|(?: [\d.,]+)? ?[€$£₽%]")
_TIME = re.compile(r"\d\d?[:.][0-5]\d")
_LINE_MAY_END = re.compile(r"$|[\n|]| (?!lower|number|figure|.*:lower)")  # or go on with more names
_LABEL = re.compile(r"[a-z]\.\Z")
_CODE = re.compile(r"[A-Z]{2}-\Z")
_NUMBERED_MARKER = re.compile(r"marker:(?:unit|route|route\+street_type):\w+")
_LEADING_DIGITS = re.compile(r"\d+")


def improbable(reading: Reading) -> bool:
    return reading.confidence < THRESHOLD


def city_alone(reading: Reading) -> bool:
    parts = reading.parts
    return not ("street" in parts or "po_box" in parts or "house" in parts) and not (
        "city" in parts and ("postcode" in parts or _names_area(reading))
    )


def street_alone(reading: Reading) -> bool:
    parts = reading.parts
    return "street" in parts and not ("house" in parts or "city" in parts or "postcode" in parts)


def nothing_marks_the_street(reading: Reading) -> bool:
    """A name and a number need a marker, a city, a postcode or the word "address" beside them."""
    if "street" not in reading.parts or not _MARKS.isdisjoint(reading.roles) or "city" in reading.parts:
        return False
    return not ("postcode" in reading.parts or _street_is_marked(reading) or "cue" in reading.previous_symbol)


def unknown_city_and_little_else(reading: Reading) -> bool:
    parts = reading.parts
    if {"house", "po_box", "city_type"} & parts.keys() or "city" not in parts:
        return False
    if any(each.startswith(("place", "word:town")) for each in reading.classes_of("city")):
        return False
    postcode = "".join(reading.classes_of("postcode"))
    is_backed = postcode not in ("", "number:year") and ("region" in parts or "street" in parts)
    return not (is_backed or postcode.startswith("postcode:"))


def year_as_house(reading: Reading) -> bool:
    """Like "Москва, Наука, 1998", which cites a book, or "in 2019 Supreme Court judges met"."""
    if len(reading.parts.get("house", "")) != 4 or "number:year" not in reading.classes_of("house"):
        return False
    if _house_trails(reading):
        if "city" in reading.parts and (reading.settings.needs_no_marker or "postcode" in reading.parts):
            return False
        return "house_type" not in reading.parts or "house_type.building" in reading.roles
    return reading.parts.keys() == {"house", "street"} and reading.next_symbol == " lower:"


def quantity_as_house(reading: Reading) -> bool:
    """Like "Владимир Петров, 45 лет"."""
    return reading.roles[-1] == "house" and bool(_COUNTED.match(reading.next_symbol)) and _is_bare(reading)


def house_without_place(reading: Reading) -> bool:
    parts = reading.parts
    return "house" in parts and not ("street" in parts or "city" in parts)


def long_house_number(reading: Reading) -> bool:
    digits = _LEADING_DIGITS.match(reading.parts.get("house", ""))
    return bool(digits and int(digits[0]) > reading.settings.largest_house and _house_trails(reading))


def price_or_time_as_house(reading: Reading) -> bool:
    """Like "Corso Base 120 €", "Avenue Foch 7h22", "Stationsweg 12 min" or "500 GB Hard Drive"."""
    if not reading.parts.keys() <= {"street_type", "street", "house", "unit"}:
        return False
    is_measured = reading.roles[-1].startswith("house") and _MEASURE.match(reading.next_symbol)
    if is_measured or _TIME.fullmatch(reading.parts.get("house", "")):
        return True
    is_of_a_unit = reading.classes_of("street")[:1] == ["marker:measure:upper"]
    return is_of_a_unit or bool(_PRICE_OR_MINUTES.match(reading.after))


def measure_as_town(reading: Reading) -> bool:
    """Like "Clio 5, 14990 Euros"."""
    if "postcode" not in reading.parts or "city_type" in reading.parts or _street_is_marked(reading):
        return False
    return any(map(_UNIT_OF_MEASURE.fullmatch, reading.classes_of("city")[:1]))


def score_as_postcode(reading: Reading) -> bool:
    """Like "Racing 2, Sevilla 1"."""
    is_last = reading.roles[-1].startswith("postcode")
    return is_last and len(reading.parts["postcode"]) < SHORTEST_POSTCODE and not _street_is_marked(reading)


def end_of_a_code(reading: Reading) -> bool:
    """Like "XR-200 Cordless Drive", where the house is the tail of a product's code."""
    return "city" not in reading.parts and reading.roles[0] == "house" and bool(_CODE.search(reading.before))


def marker_as_street(reading: Reading) -> bool:
    """Like "Local 210, Talca" or "Autoroute 15, Laval", whose number is a room's or a road's."""
    return bool(_NUMBERED_MARKER.fullmatch(" ".join(reading.classes_of("street")))) and _house_trails(reading)


def end_of_a_host_name(reading: Reading) -> bool:
    """Like "firma.pl Sat 26", whose last label is a street's type too."""
    return (
        "city" not in reading.parts
        and reading.symbols[0].endswith(":lower")
        and bool(_LABEL.search(reading.before))
    )


def bare_name_in_running_text(reading: Reading) -> bool:
    """Like "with Microsoft 365, Power Platform". With nothing to mark it, an address stands by itself."""
    begins = reading.previous_symbol == "" or reading.symbols[0][0] in "\n|:"
    return is_unmarked(reading) and not (begins and _LINE_MAY_END.match(reading.next_symbol))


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
    price_or_time_as_house,
    measure_as_town,
    score_as_postcode,
    end_of_a_code,
    marker_as_street,
    end_of_a_host_name,
    bare_name_in_running_text,
    long_house_number,
    long_street_name,
)


def fault(reading: Reading) -> str | None:
    """The name of the first rule that rejects the reading."""
    for rule in RULES:
        if rule(reading):
            return rule.__name__
    return None


def is_unmarked(reading: Reading) -> bool:
    """Whether only its town sets it apart from any name and number, in a language whose streets are bare."""
    if not reading.settings.needs_no_marker or "street" not in reading.parts or _street_is_marked(reading):
        return False
    has_unit = any(each.startswith("marker") for each in reading.classes_of("unit"))
    is_labelled = has_unit or "cue" in reading.previous_symbol
    return {"postcode", "country", "house_type"}.isdisjoint(reading.parts) and not is_labelled


def _names_area(reading: Reading) -> bool:
    classes = reading.classes_of("district") + reading.classes_of("region") * ("region" in reading.roles)
    return any(each.startswith(("marker", "place")) for each in classes)


def _house_trails(reading: Reading) -> bool:
    order = list(reading.parts)
    return "house" in order and "street" not in order[order.index("house") :]


def _is_bare(reading: Reading) -> bool:
    return reading.parts.keys() <= {"city_type", "city", "street", "house"} and not _street_is_marked(reading)


def _street_is_marked(reading: Reading) -> bool:
    return any(map(_STREET_MARKER.match, reading.classes_of("street")))
