from pathlib import Path

import pytest

from sitelore.addresses import find_addresses

LINES = Path(__file__).with_name("cases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" =>") for line in LINES if " =>" in line and not line.startswith("#")]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_city_street_and_house(text, expected):
    found = find_addresses(text.replace("\\n", "\n"))
    printed = [" | ".join(part or "-" for part in (a.city, a.street, a.house)) for a in found]
    assert " ; ".join(printed) == expected.strip()
