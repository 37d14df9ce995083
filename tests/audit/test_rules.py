import json

import pytest

from sitelore.audit import LANGUAGES, describe
from sitelore.audit.rules import RULES, code_of
from sitelore.document import parse
from sitelore.language.wording import wording
from tests.sites import FILLER, page, profile_of

TITLE = "Пластиковые окна"
DESCRIPTION = '<meta name="description" content="Ставим окна и двери">'
TEXT = f"<h1>Пластиковые окна</h1><p>Ставим пластиковые окна и двери. {FILLER}</p>"
FOOTER = "<footer>Наш офис: г. Самара, ул. Садовая, д. 5. Тел. {}</footer>"
HEAP = "окна Самара, окна ПВХ, купить окна, окна дёшево, окна недорого, окна цена, " * 3
CASINO = "казино онлайн, ставки спорт, игровые автоматы, займы срочно, покер"
CITIES = "Москва, Казань, Пермь, Омск, Томск, Тверь, Тула, Уфа, Сочи, Курск, Пенза, Иркутск, Тюмень"
REVIEW = "Нам поставили окна за один день, и мы довольны тем, как они работают."


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def markup(city, street, kind="Organization"):
    data = {"@type": kind, "address": {"addressLocality": city, "streetAddress": street}}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def firm(body="", head="", title=TITLE, phone="+7 (846) 200-10-20", footer=FOOTER, path="", tags=DESCRIPTION):
    return page(TEXT + body + footer.format(phone), title, path, tags + head)


def codes(*pages):
    return [finding.code for finding in profile_of(*pages).findings]


FAULTS = [
    ("misleading-keywords", firm(head=meta("keywords", CASINO))),
    ("unsupported-keywords", firm(head=meta("keywords", "окна, двери, жалюзи, рольставни"))),
    ("missing-keywords", firm(head=meta("keywords", "двери"))),
    ("hidden-text", firm(f'<div style="display: none">{CASINO}</div>')),
    ("hidden-text", firm(f'<div style="position:absolute; left:-9999px">{HEAP}</div>')),
    ("hidden-text", firm('<div hidden><a href="https://x.example/">лучшее казино, быстрые займы</a></div>')),
    ("stuffed-text", firm(f"<p>{HEAP}</p>")),
    ("stuffed-title", firm(title="Окна Самара, окна ПВХ, купить окна, установка окон")),
    ("stuffed-keywords", firm(head=meta("keywords", ", ".join(f"окна {n}" for n in range(12))))),
    ("city-list", firm(head=meta("keywords", f"окна, {CITIES.lower()}"))),
    ("city-list", firm(f"<p>{CITIES}</p>")),
    ("geo-tag-conflict", firm(head=meta("geo.placename", "Moscow"))),
    ("geo-tag-conflict", firm(head=meta("geo.region", "RU-MOW"))),
    ("geo-tag-conflict", firm(head=meta("geo.region", "US"))),
    ("geo-tag-conflict", firm(head=meta("ICBM", "55.75, 37.62"))),
    ("markup-conflict", firm(head=markup("Казань", "ул. Баумана, 1"))),
    ("markup-conflict", firm(head=markup("Самара", "ул. Гагарина, 1"))),
    ("phone-conflict", firm(phone="+7 (383) 200-10-20")),
    ("no-address", firm(footer="")),
    ("no-title", firm(title="")),
    ("no-description", firm(tags="")),
]
HONEST = [
    firm(),
    firm(head=meta("keywords", "пластиковые окна, двери")),
    firm(f'<div class="tab-pane" style="display:none">{CASINO}</div>'),
    firm(f'<nav style="display:none">{CASINO}</nav>'),
    firm(f'<span class="sr-only" style="left:-9999px">{CASINO}</span>'),
    firm(f'<div style="display:none">{REVIEW}</div>'),
    firm('<div style="display:none">Спасибо, ваша заявка принята!</div>'),
    firm(f'<div style="font-size:0"><p>{CASINO}</p></div>'),
    firm(f"<p>Доставка в города: {CITIES}</p>"),
    firm("<p>" + ", ".join(f'<a href="/{city}">{city}</a>' for city in CITIES.split(", ")) + "</p>"),
    firm(head=meta("geo.placename", "Samara, Russia") + meta("geo.region", "RU-SAM")),
    firm(head=meta("geo.placename", "Россия") + meta("geo.region", "RU") + meta("ICBM", "53.2, 50.1")),
    firm(head=markup("Самара", "Садовая улица, 5")),
    firm(head=markup("Samara", "Sadovaya, 5")),
    firm(head=markup("Казань", "ул. Баумана, 1", "Event")),
    firm(phone="+7 (495) 200-10-20, +7 (846) 200-10-20"),
    firm(phone="8 800 200-10-20, +7 913 200-10-20"),
]


@pytest.mark.parametrize(("code", "faulty"), FAULTS)
def test_a_fault_is_found_and_can_be_told_in_every_language(code, faulty):
    (finding,) = (each for each in profile_of(faulty).findings if each.code == code)
    assert finding.url == faulty.url
    assert len({describe(finding, language).fix for language in LANGUAGES}) == len(LANGUAGES)
    assert describe(finding, "xx") == finding


@pytest.mark.parametrize("honest", HONEST)
def test_an_honest_page_has_no_findings(honest):
    assert codes(honest) == []


def test_different_pages_with_one_title():
    assert codes(*(firm("<p>Ещё.</p>" * n, path="a" * n) for n in range(3))) == ["repeated-title"]
    assert codes(*(firm(path="a" * n) for n in range(3))) == []


def test_one_fault_on_many_pages_is_one_finding():
    (finding,) = profile_of(*(firm(title=f"{TITLE} {n}", tags="", path="a" * n) for n in range(9))).findings
    assert (finding.url, finding.pages) == ("https://firm.example/", 9)


def test_findings_are_bounded():
    pages = (firm(f"<p hidden>{CASINO} {n}</p>", path="a" * n) for n in range(9))
    assert codes(*pages).count("hidden-text") == 3


def test_every_rule_has_its_wording():
    assert wording().table("findings").keys() == {code_of(rule) for rule, _ in RULES}


@pytest.mark.parametrize(
    ("name", "style", "hidden"),
    [
        ("p", "color:#FFF; background-color: white", True),
        ("p", "color:#fff; background: #000", False),
        ("div", "position:absolute;\n left:-10000px; font-family:'A\\B'", True),
        ("span", "font-size:0", True),
        ("span", "font-size:0.8em", False),
        ("div", "overflow:hidden; height:1px", True),
        ("div", "line-height:1; overflow:hidden", False),
    ],
)
def test_styles_that_hide(name, style, hidden):
    assert parse(page(f'<{name} style="{style}">окна</{name}>')).blocks[0].hidden == hidden
