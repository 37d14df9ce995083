"""Compares each address with the area code of the phone number beside it."""

import re

from msgspec.structs import replace

from sitelore.addresses.namesakes import agreeing
from sitelore.addresses.rules import THRESHOLD
from sitelore.model.address import Address
from sitelore.places import gazetteer
from sitelore.places.phones import find_phones, phone_area

_REACH_AFTER, _REACH_BEFORE = 120, 50  # characters
_DISAGREEMENT = 0.7  # what a disagreeing code leaves of the confidence
_MAY_HOLD_PHONE = re.compile(r"\d(?:[^\w\n]{0,4}+\d){8}").search


def check_phones(text: str, addresses: list[Address]) -> list[Address]:
    """A phone belongs to the address before it. Only the first address may take one that comes earlier."""
    checked = []
    for index, address in enumerate(addresses):
        limit = addresses[index + 1].start if index + 1 < len(addresses) else len(text)
        beside = text[address.end : min(limit, address.end + _REACH_AFTER)]
        if index == 0 and not _MAY_HOLD_PHONE(beside):
            beside = text[max(address.start - _REACH_BEFORE, 0) : address.start]
        checked.append(_checked(address, beside) if address.places and _MAY_HOLD_PHONE(beside) else address)
    return checked


def _checked(address: Address, beside: str) -> Address:
    places = tuple(map(gazetteer.place, address.places))
    agrees, phones = None, find_phones(beside, places[0].country)
    for phone in phones:
        area = phone_area(phone.e164)
        if area and area.regions:  # mobile and toll-free numbers tell nothing
            if fitting := agreeing(places, area):
                return replace(address, places=tuple(p.geonameid for p in fitting), phone_agrees=True)
            agrees = False
    if agrees is None:  # even a mobile shows that a bare name, number and town are someone's address
        return replace(address, confidence=max(address.confidence, THRESHOLD)) if phones else address
    return replace(address, phone_agrees=False, confidence=round(address.confidence * _DISAGREEMENT, 3))
