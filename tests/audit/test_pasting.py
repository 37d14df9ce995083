"""Pastes the tags as their advice says, and scans again."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from sitelore import Page
from sitelore.document.encoding import decode
from sitelore.document.urls import page_key
from sitelore.export.tags import advice, head_html
from sitelore.sources.saved import read_folder
from tests.audit.pages import firm, json_ld, markup, meta
from tests.sites import profile_of

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "sites").iterdir())
ANSWERED = {
    *("no-title", "vague-title", "stuffed-title", "no-description", "misleading-description"),
    *("misleading-keywords", "unsupported-keywords", "missing-keywords", "stuffed-keywords"),
    *("geo-tag-conflict", "markup-conflict", "markup-phone-conflict", "markup-name-conflict"),
    *("broken-json-ld", "incomplete-json-ld", "placeholder"),
}
SPOILT = [
    firm(tags=meta("description", "Свадебные букеты, розы и тюльпаны с курьером")),
    firm(title="", tags=meta("keywords", "казино, ставки, покер, рулетка") + meta("geo.region", "US")),
    firm(
        title="Главная", tags=meta("description", "Just another WordPress site") + meta("ICBM", "55.7, 37.6")
    ),
    firm(head=markup("Казань", "ул. Баумана, 1") + json_ld("Plumber", telephone="+7 846 277-31-45")),
    firm(head='<meta property="og:site_name" content="Just another WordPress site">'),
    firm(head='<script type="application/ld+json">{"name": "Окна",}</script>'),
]


def pasted(home, profile):
    html, told = decode(home.html), " ".join(advice(profile, "en"))
    old = [rf"<meta[^>]*=.?{name.replace('…', '')}[^>]*>" for name in re.findall(r'<meta \w+="(.+?)"', told)]
    old += ["<title.*?</title>"] * ("<title>" in told)
    old += [r"<script[^>]*ld\+json.*?</script>"] * ("Replace the home page’s JSON-LD" in told)
    html = re.sub("|".join(old) or "(?!)", "", html, flags=re.IGNORECASE | re.DOTALL)
    return replace(
        home, html=re.sub("(?i)(?=</head>|<body)", lambda _: head_html(profile), html, count=1).encode()
    )


def answers(profile):
    owner = profile.organisation
    return {
        "place": (profile.scope, [place.geonameid for place in profile.places]),
        "addresses": [(each.city, each.street, each.house) for each in profile.addresses],
        "owner": (owner.name, owner.legal_name, owner.phones, owner.emails, owner.identifiers),
        "industry": profile.industry and profile.industry.code,
        "keywords": {keyword.text for keyword in profile.keywords[:10]},
        "language": profile.language,
    }


def paste_and_rescan(pages):
    before = profile_of(*pages)
    home = next(page for page in pages if not page_key(page.url))
    after = profile_of(pasted(home, before), *(page for page in pages if page is not home))
    assert not {each.code for each in after.findings if each.url == home.url} & ANSWERED
    assert {each.code for each in after.findings} <= {each.code for each in before.findings}
    return before, after


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_an_example_site_keeps_its_profile(folder):
    before, after = paste_and_rescan([each for each in read_folder(folder) if isinstance(each, Page)])
    assert answers(after) == answers(before)


def test_a_door_is_published_once():
    profile = profile_of(firm())
    (door,) = profile.addresses
    far = replace(door, city="Казань", street="Баумана", geonameid=551487)
    profile.addresses += [replace(door, house="5 А"), far]
    assert head_html(profile).count("PostalAddress") == 1


@pytest.mark.parametrize("home", SPOILT)
def test_what_was_wrong_is_not_pasted_again(home):
    before, after = paste_and_rescan([home])
    assert (bool(before.findings), after.findings) == (True, [])
    assert [(each.street, each.house) for each in after.addresses] == [("Садовая", "5")]
    assert after.organisation.phones == ["+78462001020"]
