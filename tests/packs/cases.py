"""Runs the one-line cases that packs keep in cases/TOPIC.txt, each written `given => expected`."""

import pytest

from sitelore import packs


def pack_cases(topic):
    """Calls a test with `pack`, `given` and `expected` for each case. In a case, ¶ is a line break."""
    cases = []
    for pack in (*packs.languages(f"cases/{topic}"), *packs.countries(f"cases/{topic}")):
        lines = (pack.folder / f"cases/{topic}.txt").read_text("utf-8").splitlines()
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith("#"):
                given, expected = (side.strip().replace("¶", "\n") for side in line.split("=>"))
                cases.append(pytest.param(pack, given, expected, id=f"{pack.code}:{number}"))
    assert cases, f"no pack has cases/{topic}.txt"
    return pytest.mark.parametrize(("pack", "given", "expected"), cases)
