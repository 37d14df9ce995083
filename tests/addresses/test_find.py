from pathlib import Path

import pytest

from sitelore import packs
from sitelore.addresses import find_addresses
from tests.packs.cases import pack_cases

LINES = Path(__file__).with_name("cases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" =>") for line in LINES if " =>" in line and not line.startswith("#")]


def printed(text, language=None):
    found = find_addresses(text, language)
    return " ; ".join(" | ".join(part or "-" for part in (a.city, a.street, a.house)) for a in found)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_city_street_and_house(text, expected):
    assert printed(text.replace("\\n", "\n")) == expected.strip()


@pack_cases("addresses")
def test_a_pack_reads_its_cases_told_or_untold(pack, given, expected):
    assert (printed(given, pack.code), printed(given)) == (expected, expected)


def test_every_address_pack_has_cases():
    assert packs.languages("addresses/settings") == packs.languages("cases/addresses")
