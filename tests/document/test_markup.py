import json

import pytest

from sitelore import judge, merge, read
from sitelore.document import decode, parse
from sitelore.export.tags import head_html
from tests.sites import page

ADDRESS = {"streetAddress": "88 Birch Avenue", "addressLocality": "Tulsa", "addressRegion": "OK"}
BAKERY = {"@type": "Bakery", "name": "Rye & Co", "address": ADDRESS}


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


def entities(html):
    return parse(page(html)).declared.entities


def profile_of(body, head=""):
    return judge(merge(read(page(body, head=head)).facts))


@pytest.mark.parametrize(
    "wrapper", ["%s;", "//<![CDATA[\n%s\n//]]>", "/*<![CDATA[*/[%s]/*]]>*/", "<![CDATA[%s]]>", "<!-- %s -->"]
)
def test_json_ld_in_a_wrapper(wrapper):
    assert [entity.locality for entity in entities(script(wrapper % json.dumps(BAKERY)))] == ["Tulsa"]


@pytest.mark.parametrize(
    ("right", "slip"), [("}}", "},\n}"), ('"name"', '// ours\n"url": "https://a.example", "name"')]
)
def test_json_ld_that_is_written_as_javascript(right, slip):
    text = json.dumps(BAKERY).replace(right, slip)
    assert [entity.locality for entity in entities(script(text))] == ["Tulsa"]


def test_microdata_with_a_point_and_no_address():
    point = '<meta itemprop="latitude" content="36.15"><meta itemprop="longitude" content="-95.99">'
    (bakery,) = entities(f'<div itemscope itemtype="https://schema.org/Bakery">{point}</div>')
    assert bakery.point == (36.15, -95.99)


def test_two_json_values_in_one_script():
    text = f"{json.dumps(BAKERY)},\n{json.dumps(BAKERY | {'name': 'Crumb'})}"
    assert [entity.name for entity in entities(script(text))] == ["Rye & Co", "Crumb"]


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS | {"streetAddress": ["Unit 4", "88 Birch Avenue"]},
        ADDRESS | {"streetAddress": ["88 Birch Avenue", "Floor 2"], "addressLocality": ["Tulsa"]},
        ADDRESS | {"streetAddress": {"@value": "88 Birch Avenue"}},
        ["88 Birch Avenue", "Tulsa, OK 74103"],
    ],
)
def test_a_list_in_place_of_a_string(address):
    (found,) = profile_of("", script(json.dumps(BAKERY | {"address": address}))).addresses
    assert (found.city, found.street, found.house) == ("Tulsa", "Birch Avenue", "88")


@pytest.mark.parametrize(
    "where",
    [
        {"latitude": 36.15, "longitude": "-95.99"},
        {"geo": [{"latitude": [36.15], "longitude": [-95.99]}]},
    ],
)
def test_a_business_point(where):
    (entity,) = entities(script(json.dumps({"@type": "Bakery"} | where)))
    assert entity.point == (36.15, -95.99)


def test_microdata_joined_by_itemref():
    (entity,) = entities(
        """<p id="t" itemprop="telephone">918 200 0100</p>
        <div itemscope itemtype="https://schema.org/Bakery" itemref="a t gone"></div>
        <div id="a"><p itemprop="address" itemscope itemref="c a"><b itemprop="streetAddress">Unit 4</b>
        <b itemprop="streetAddress">88 Birch Avenue</b></p></div>
        <i id="c" itemprop="addressLocality">Tulsa</i>"""
    )
    assert (entity.street, entity.locality, entity.phone) == (
        "Unit 4, 88 Birch Avenue",
        "Tulsa",
        "918 200 0100",
    )


@pytest.mark.parametrize(
    ("html", "points"),
    [
        (
            '<script src="/?a=1&amp;coordorder=longlat"></script><script>ymaps.Map({center: [39.21, 51.66]})',
            [(51.66, 39.21)],
        ),
        ("<script>ymaps.Map({center: [51.66, 39.21]})", [(51.66, 39.21)]),
        ('<iframe src="//openstreetmap.org/e?bbox=39.10%2C51.60%2C39.30%2C51.70">', [(51.65, 39.2)]),
        ('<iframe src="//openstreetmap.org/e?bbox=20.10,41.60,60.30,65.70">', []),
    ],
)
def test_longitude_first(html, points):
    assert parse(page(html)).map_points == points


@pytest.mark.parametrize(
    ("charset", "declared", "text"),
    [
        ("cp1251", "", "Наша пекарня работает в Воронеже каждый день"),
        ("cp1251", "utf-8", "Наша пекарня работает в Воронеже каждый день"),
        ("cp1251", "WINDOWS-1251", "ПЕКАРНЯ, ВОРОНЕЖ"),
        ("cp1251", "", "ПЕКАРНЯ, ВОРОНЕЖ"),
        ("cp1251", "", "ООО «КАЛАЧ». ПЕЧИ НА 5 кВт. АДРЕС: г.ВОРОНЕЖ, УЛ. МИРА"),
        ("koi8-r", "", "окна купить недорого, улица малышева"),
        ("koi8-r", "", "Наша пекарня работает в Воронеже каждый день"),
        ("cp1250", "windows-1250", "Piekarnia w Łodzi"),
        ("cp1254", "iso-8859-9", "Eskişehir fırını"),
        ("cp1252", "iso-8859-1", "Bäckerei in Köln, große Auswahl für Sie"),
        ("cp1252", "", "Boulangerie à Besançon, fermée en été, près de l'hôtel"),
    ],
)
def test_a_legacy_encoding_between_long_scripts(charset, declared, text):
    padding = f"<script>{'var a=1;' * 20_000}</script>"
    assert text in decode(f'{padding}<meta charset="{declared}"><p>{text}</p>{padding}'.encode(charset))


def test_our_own_tags_add_no_name_and_no_map():
    body = "<footer>г. Воронеж, ул. Мира, д. 5</footer>"
    before = profile_of(body)
    after = profile_of(body, head_html(before))
    assert after.organisation.name == before.organisation.name
    assert "map" not in {evidence.kind for evidence in after.places[0].evidence}
