"""Places of the gazetteer, and what points to them."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

Level = Literal["city", "region"]


class Place(Struct, frozen=True, gc=False):
    geonameid: int
    name: str  # as the place's own country writes it
    level: Level  # "city" is any settlement
    region: str | None  # ISO 3166-2; a region's own code
    country: str  # ISO 3166-1 alpha-2
    lat: float
    lon: float
    population: int = 0


class Form(IntEnum):
    """How a text names a place."""

    NAME = 0  # Самара, СПб, Куйбышев
    INFLECTED = 1  # Самаре
    ADJECTIVE = 2  # самарский, Hamburger


class Mention(Struct, frozen=True, gc=False):
    start: int
    end: int
    form: Form
    places: tuple[int, ...]  # the GeoNames ids of all namesakes, largest first
    is_common_word: bool = False  # also an everyday word or a person's name: Мирный, Владимир, Reading


class Area(Struct, frozen=True, gc=False):
    """What a phone code, a postcode or a tax number tells of a place."""

    country: str
    regions: tuple[str, ...] = ()  # ISO 3166-2; empty when only the country is known
    city: int | None = None  # a GeoNames id, when the code belongs to one settlement
