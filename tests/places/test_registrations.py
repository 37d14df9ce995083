from importlib import import_module

import pytest

from sitelore import packs
from sitelore.places.registrations import find_registrations, schemes
from tests.packs.cases import pack_cases


@pack_cases("identifiers")
def test_numbers(pack, given, expected):
    found = find_registrations(given, (pack.code,))
    assert (
        ", ".join(f"{each.scheme} {each.number}{'' if each.is_valid else ' invalid'}" for each in found)
        == expected
    )


def test_every_check_is_a_module_of_stdnum():
    checks = {
        scheme.check for pack in packs.countries("identifiers") for scheme in schemes(pack.code).values()
    }
    assert all(import_module(f"stdnum.{check}").is_valid("") is False for check in checks - {""})


@pytest.mark.parametrize(
    ("text", "regions"),
    [
        ("ИНН/КПП 7707083893/631501001", ["RU-MOW", "RU-SAM"]),
        ("инн500100732259", ["RU-MOS"]),
        ("ОГРНИП 304500116000157", ["RU-MOS"]),
        ("КПП 997950001", [None]),
        ("ИНН 7707083894", [None]),
    ],
)
def test_the_region_of_the_tax_office(text, regions):
    found = find_registrations(text, ("RU",))
    assert [each.region for each in found] == regions
    assert all(text[each.start : each.end] == each.number for each in found)
