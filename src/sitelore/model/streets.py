"""What a map says of houses and roads, as it spells them."""

from msgspec import Struct


class MapHouse(Struct, frozen=True, gc=False):
    street: str
    numbers: tuple[str, ...]
    city: str  # "" where the map names none
    postcode: str
    is_building: bool  # False for a shop or an entrance that bears the address
    lat: float
    lon: float


class MapRoad(Struct, frozen=True, gc=False):
    names: tuple[str, ...]  # the main one first
    lat: float
    lon: float
