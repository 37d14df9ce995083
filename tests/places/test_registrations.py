from importlib import import_module

import pytest

from sitelore import packs
from sitelore.places.registrations import find_company_numbers, find_registrations, schemes
from tests.packs.cases import pack_cases


@pack_cases("identifiers")
def test_numbers(pack, given, expected):
    found = find_company_numbers(given, (pack.code,))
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
    ],
)
def test_the_region_of_the_tax_office(text, regions):
    found = find_registrations(text)
    assert [each.region for each in found] == regions
    assert all(text[each.start : each.end] == each.number for each in found)


def test_registrations_are_the_russian_numbers_whose_check_digits_hold():
    text = "ИНН 6316123459, ИНН/КПП 6316123458/631601001, ОКПО 12345670, ОГРН 1126316001239, VAT DE212345674"
    assert [(each.kind, each.number) for each in find_registrations(text)] == [
        ("inn", "6316123458"),
        ("kpp", "631601001"),
        ("ogrn", "1126316001239"),
    ]
