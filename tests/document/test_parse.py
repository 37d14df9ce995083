from unicodedata import normalize

import pytest

from sitelore.document import parse
from sitelore.language.detect import detect_language
from sitelore.model.document import Zone
from sitelore.model.page import Page
from tests.sites import FILLER, page


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("<p>один\n  два</p><p>три<br>четыре", ["один два", "три", "четыре"]),
        ("<table><tr><td>Адрес<td>Тверь</table>", ["Адрес", "Тверь"]),
        ("<b>М</b><span>осква</span>", ["Москва"]),
        ("<span>Омск</span><span>Тула</span><span>+7 900</span>", ["Омск Тула +7 900"]),
        ("a<!-- <p>b</p> -->c<script>if (a<b) x='</p>'</script>d<style>p{}</style>", ["acd"]),
        ("<select><option>Омск</select><svg><title>x</title></svg><button>Тула</button>", ["Тула"]),
        ("a&nbsp;&lt;b&gt; &amp;amp; при&shy;мер\x1b", ["a <b> &amp; пример"]),
        ('<p title="a>b">c</p>', ["c"]),
        ("<div>" * 4000 + "deep", ["deep"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_lines(body, lines):
    assert parse(page(body)).lines == lines


@pytest.mark.parametrize(
    ("body", "zone"),
    [
        ("<footer><nav>text</nav></footer>", Zone.FOOTER),
        ('<div id="site-footer">text</div>', Zone.FOOTER),
        ('<div class="card-footer">text</div>', Zone.MAIN),
        ('<div class="x header">text</div>', Zone.HEADER),
        ('<li><a href="/a">text</a> | <a href="/b">more</a></li>', Zone.MENU),
    ],
)
def test_zones(body, zone):
    assert parse(page(body)).blocks[0].zone == zone


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "koi8-r", "utf-16"])
def test_any_encoding_whatever_is_declared(encoding):
    data = f'<meta charset="iso-8859-1"><p>{FILLER}'.encode(encoding)
    assert parse(Page("https://a.example/", data)).text == FILLER.strip()


def test_links():
    body = """<a href="b.html#x">B</a><a href="../c">C</a><a href="http://www.firm.example/d">D</a>
        <a href="tel:1">t</a><a href="https://firm.example.org/">o</a><a href="http://[">bad</a>"""
    head = '<base href="/x/y/"><meta http-equiv="Refresh" content="0; URL=next">'
    document = parse(page(body, head=head))
    assert [(link.url, link.text, link.forwards) for link in document.links] == [
        ("https://firm.example/x/y/b.html", "B", False),
        ("https://firm.example/x/c", "C", False),
        ("http://www.firm.example/d", "D", False),
        ("https://firm.example/x/y/next", "", True),
    ]
    assert document.outside[:2] == ["tel:1", "https://firm.example.org/"]


@pytest.mark.parametrize(
    "body",
    [
        '<a href="https://yandex.ru/maps/?ll=50.15%2C53.20&z=16">m</a>',
        '<iframe src="https://www.google.com/maps/embed?pb=!1d22!2d50.15!3d53.20!2m3"></iframe>',
        '<a href="https://www.google.com/maps/@53.20,50.15,17z">m</a>',
        '<a href="https://2gis.ru/samara/firm/1?m=50.15,53.20/16">m</a>',
        '<a href="https://www.openstreetmap.org/#map=17/53.20/50.15">m</a>',
        "<script>map = new ymaps.Map('map'); new ymaps.Placemark([53.20, 50.15])</script>",
    ],
)
def test_map_points(body):
    assert parse(page(body)).map_points == [(53.2, 50.15)]


JSON_LD = '<script type="application/ld+json">%s</script>'
MICRODATA = '<p itemprop="address" itemscope><i><b itemprop="addressLocality">Омск</b></i>'


@pytest.mark.parametrize(
    ("body", "is_owner"),
    [
        (JSON_LD % '{"@type": "Store", "address": {"addressLocality": "Омск"}}', True),
        (JSON_LD % '{"@type": "Event", "location": {"address": {"addressLocality": "Омск"}}}', False),
        (f"<div itemscope>{MICRODATA}</div>", True),
        ('<p class="adr"><span class="locality">Омск</span></p>', True),
    ],
)
def test_markup(body, is_owner):
    assert [(e.locality, e.is_owner) for e in parse(page(body)).declared.entities] == [("Омск", is_owner)]


def test_declared_tags():
    head = '<meta NAME="Keywords" content="окна, двери; окна,"><meta name="ICBM" content="53.2, 50.1">'
    declared = parse(page("", "Окна &amp; двери", head=head)).declared
    assert (declared.title, declared.keywords, declared.geo_point) == (
        "Окна & двери",
        ("окна", "двери"),
        (53.2, 50.1),
    )


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Пластиковые окна Rehau", "ru"),
        ("м. Київ, вул. Січових Стрільців", "uk"),
        ("Біздің компания Қазақстанда жұмыс істейді", "kk"),
        ("Wir sind für Sie da", "de"),
        ("Contact us", "en"),
        (
            "Nous sommes une petite entreprise familiale "
            "et nous fabriquons des fenêtres dans notre atelier depuis trente ans",
            "fr",
        ),
        ("東京のホテルを予約する", "ja"),
        ("12345", ""),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language


def test_letters_written_in_two_parts_are_composed():
    document = parse(Page("http://a.example/", normalize("NFD", "<title>Łódź</title><p>Чайка</p>").encode()))
    assert (document.declared.title, document.lines) == ("Łódź", ["Чайка"])


@pytest.mark.parametrize("code", ["", "<script src=app.js></script>"])
def test_markup_is_no_script(code):
    assert parse(page(f'<script type="application/ld+json">{{}}</script>{code}')).has_scripts == bool(code)
