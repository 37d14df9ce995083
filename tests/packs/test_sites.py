"""Each language places the invented sites in its cases/sites.txt."""

import re

from tests.location.cases import lines, links
from tests.packs.cases import pack_cases
from tests.sites import page, profile_of


@pack_cases("sites")
def test_a_site_is_placed(pack, given, expected):
    title, _, text = given.partition("\n")
    home, *inner = re.split(r"^ ?/(\S+) ?\n", text, flags=re.MULTILINE)
    bodies = dict(zip(inner[::2], inner[1::2], strict=True))
    filler = [pack.entries("cases/detect")[0][0].partition("=>")[0]] * 8  # enough to be no empty page
    pages = [page(lines(*filler, *home.splitlines()) + links(*bodies), title)]
    pages += [page(lines(*filler, *body.splitlines()), path=path) for path, body in bodies.items()]
    assert ", ".join(f"{place.country} {place.name}" for place in profile_of(*pages).places) == expected
