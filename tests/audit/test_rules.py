import re
import tomllib

import pytest
from msgspec.structs import replace

from sitelore import packs
from sitelore.audit import LANGUAGES, describe
from sitelore.audit.rules import RULES, code_of
from sitelore.document import parse
from tests.audit.pages import FOOTER, TITLE, codes, firm, json_ld, markup, meta, tag_link
from tests.sites import FILLER, page, profile_of

HEAP = "окна Самара, окна ПВХ, купить окна, окна дёшево, окна недорого, окна цена, " * 3
CASINO = "казино онлайн, ставки спорт, игровые автоматы, займы срочно, покер"
CITIES = "Москва, Казань, Пермь, Омск, Томск, Тверь, Тула, Уфа, Сочи, Курск, Пенза, Иркутск, Тюмень"
REVIEW = "Нам поставили окна за один день, и мы довольны тем, как они работают."
BROWSER = 'Ваш браузер устарел. <a href="https://b.example/">Скачайте свежий обозреватель бесплатно</a>'
TRADE = "<p>Установка окон, остекление балконов, монтаж окон ПВХ. Пластиковые окна под ключ.</p>"


def link(href, text):
    return firm(f'<a href="{href}">{text}</a>')


def pin(lon, lat):
    return firm(f'<iframe src="https://yandex.ru/map-widget/v1/?pt={lon},{lat}"></iframe>')


def in_language(code, body=""):
    russian = firm(body)
    return replace(russian, html=russian.html.replace(b"<html>", f'<html lang="{code}">'.encode()))


FAULTS = [
    ("misleading-keywords", firm(head=meta("keywords", CASINO))),
    ("unsupported-keywords", firm(head=meta("keywords", "окна, двери, жалюзи, рольставни"))),
    ("missing-keywords", firm(TRADE, title="Волга", tags="")),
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
    ("no-address", firm(footer="<footer>Наш офис в Самаре. Тел. {}</footer>")),
    ("no-title", firm(title="")),
    ("no-description", firm(tags="")),
    ("vague-title", firm(title="Главная страница")),
    (
        "misleading-description",
        firm(tags=meta("description", "Свадебные букеты, розы и тюльпаны с курьером")),
    ),
    (
        "misleading-description",
        firm(tags=meta("description", "We fit plastic windows and doors in the town")),
    ),
    ("noindex", firm(head=meta("ROBOTS", "NOINDEX, follow"))),
    ("noindex", firm(head=meta("googlebot", "none"))),
    ("call-link-conflict", link("tel:+78462001021", "+7 (846) 200-10-20")),
    ("call-link-conflict", link("tel:+78432001020", "Звоните: 8 846 200 10 20")),
    ("mail-link-conflict", link("mailto:old@firm.example?subject=a", "info@firm.example")),
    ("dead-contact-link", link("mailto:", "info@firm.example")),
    ("dead-contact-link", link("tel:#", "Позвонить")),
    ("dead-contact-link", link("tel:+1234567890", "Позвонить")),
    ("dead-contact-link", link("mailto:info@yourdomain.com", "Написать")),
    ("dead-contact-link", link("info@firm.example", "info@firm.example")),
    ("placeholder", firm(head=json_ld(name="Название вашей компании"))),
    ("placeholder", firm(head=json_ld(name="{{ site.title }}"))),
    ("placeholder", firm(head=json_ld(telephone="+7 (000) 000-00-00"))),
    ("placeholder", firm(tags=meta("description", "Just another WordPress site"))),
    ("markup-phone-conflict", firm(head=json_ld(telephone="+7 846 277-31-45"))),
    ("markup-name-conflict", firm(head=json_ld(name="Сибирский лес"))),
    ("invalid-company-number", firm(footer=FOOTER.replace("Тел.", "ИНН 6316000001. Тел."))),
    ("company-number-region", firm(footer=FOOTER.replace("Тел.", "ИНН 0274062111. Тел."))),
    ("map-conflict", pin(37.62, 55.75)),
    ("broken-json-ld", firm(head='<script type="application/ld+json">{"@type": "Store",}</script>')),
    ("incomplete-json-ld", firm(head=json_ld("Plumber", name=TITLE))),
    ("incomplete-json-ld", firm(head=json_ld("Event", name="Выставка", location="Казань"))),
    ("foreign-url-tag", firm(head=tag_link("https://old.example/"))),
    ("foreign-url-tag", firm(head='<meta property="og:url" content="http://localhost:4000/">')),
    ("foreign-url-tag", firm(head=tag_link("https://old.example/", "ru"))),
    ("dead-url-tag", firm(head=tag_link("http://"))),
    ("wrong-language", in_language("en-US")),
    ("wrong-language", in_language("zxx")),
    ("wrong-language", in_language("russian")),
    ("call-link-conflict", link("tel:+78462001020", "20-77-31")),
    ("call-link-conflict", link("tel:+435617743920", "+49 561 774 3920")),
    ("mail-link-conflict", link("mailto:old@firm.example", "info [at] firm.example")),
    ("dead-contact-link", link("tel:+88462001020", "8 (846) 200-10-20")),
    ("dead-contact-link", link("tel:884620010", "8 (846) 200-10-20")),
    ("dead-contact-link", link("+78462001020", "Позвонить")),
    ("dead-contact-link", link("tel:undefined", "+7 (846) 200-10-20")),
    ("dead-contact-link", link("mailto:firm.example", "Написать")),
    ("dead-contact-link", link("http://info@firm.example", "info@firm.example")),
    ("unprinted-phone", link("tel:+74952223344", "Позвонить")),
    ("noindex", firm(head=meta("robots", "max-image-preview:large") + meta("robots", "nofollow;noindex"))),
    ("markup-phone-conflict", firm(head=json_ld(contactPoint={"telephone": "+7 846 277-31-45"}))),
    ("markup-phone-conflict", firm(head=json_ld("Plumber", telephone="+7 846 277-31-45"))),
    ("markup-conflict", firm(head=markup("Самара", "ул. Садовая, 71"))),
    ("geo-tag-conflict", firm(head=meta("geo.placename", "Сызрань"))),
    ("map-conflict", pin(48.47, 53.16)),
    ("placeholder", firm(head=json_ld(url="https://www.example.com/"))),
    ("vague-title", firm(title="{{ page.title }}")),
    ("incomplete-json-ld", firm(head=json_ld(None, name=TITLE))),
    (
        "incomplete-json-ld",
        firm(head=json_ld("https://schema.org/Plumber", name=TITLE, address={"name": ""})),
    ),
    ("dead-url-tag", firm(head=tag_link("www.firm.example/"))),
    ("dead-url-tag", firm(head=tag_link("https://firm.example/https://firm.example/"))),
    (
        "foreign-url-tag",
        firm(head=tag_link("https://firm.example/", "ru") + tag_link("http://localhost", "en")),
    ),
    (
        "hidden-text",
        firm('<p hidden>Корзина пуста</p><p>Окна</p><p hidden><a href="https://x.example/">slot gacor</a>'),
    ),
    (
        "hidden-text",
        firm(
            "<p hidden>"
            + " ".join(
                f'<a href="https://s{n}.example/">{word}</a>'
                for n, word in enumerate(("казино", "покер", "займы"))
            )
        ),
    ),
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
    firm(head=markup("Казань", "ул. Баумана, 1", "Offer")),
    firm('<div hidden>Товаров: 0 шт. На сумму: 0 руб.<p><a href="https://pay.example/">В корзину</a></div>'),
    firm(f"<div hidden>{BROWSER}</div>"),
    firm('<div hidden><a href="https://talky.example/">Live support</a> by Talky</div>'),
    firm("<div hidden>" + "".join(f"<p>favorite {n}</p><p>comment {n}</p>" for n in range(9)) + "</div>"),
    firm(head=meta("keywords", "окна, купить окна, двери недорого, okna")),
    firm(head=meta("robots", "index, max-image-preview:none")),
    firm(footer=""),
    firm("<p>" + ", ".join(f"Корпус {n}" for n in range(30)) + "</p>"),
    firm(
        head=markup("Победа", "ул. Садовая, 5"), footer=FOOTER.replace("г. Самара", "г. Самара, пос. Победа")
    ),
    link("tel:+78462001020", "8 (846) 200-10-20 доб. 105"),
    link("tel:+78462001020;ext=105", "200-10-20, с 9.00 - 18.00"),
    link("tel:+78462001020", "+7 846 200-10-XX"),
    link("tel:+4930901820", "+49 (0)30 90182-0"),
    link("tel:+18004683569", "1-800-468-FLOW"),
    link("tel:{{ phone }}", "Позвонить"),
    link("mailto:?subject=Окна", "Поделиться"),
    link("mailto:%20Info@xn--80atjc.example", "info@окна.example<span>Email</span>"),
    firm(head=json_ld(name="ООО «Пластиковые окна»", telephone="+78462001020")),
    firm(head=json_ld(name="Firm")),
    firm(head='<script type="application/ld+json">//<![CDATA[\n{"name": "a\nb"}\n//]]></script>'),
    firm(head='<script type="application/ld+json"> </script>'),
    firm(head=json_ld("Plumber", **{"@id": "https://firm.example/about#firm"})),
    firm(head=tag_link("http://www.firm.example/index.html") + tag_link("/unread/", "en")),
    firm(head=tag_link("https://firm.example/", "ru") + tag_link("https://firm-de.example/", "de")),
    firm(footer=FOOTER.replace("Тел.", "ИНН 0274062111, КПП 631601001. Тел.")),
    pin(50.12, 53.19),
    firm('<p>Наш цех работает в Сызрани.</p><iframe src="https://yandex.ru/maps/?pt=48.47,53.16"></iframe>'),
    link("tel:+78462001020", "Звоните 08.00-12.00 14.00-18.00"),
    link("tel:+78462001020", "Заказать за 1 250 000 руб."),
    link("mailto:info(at)firm.example", "Написать"),
    firm(head=meta("robots", "noimageindex, max-image-preview: none")),
    firm(
        head=json_ld(
            "WebPage", creator={"@type": "Organization", "name": "Пиксель", "telephone": "+74952223344"}
        )
    ),
    firm("<p>Окна: " + ", ".join(f'<a href="/{n}">Профиль Века {n}К</a>' for n in range(20)) + "</p>"),
    firm(footer="<footer>Наш офис в Самаре. Тел. {}<br>Квартал 7, литера Б, г. Самара</footer>"),
    in_language("ru-RU"),
    in_language("en", "<p>We work every day, and we answer all of our customers' questions at once.</p>" * 6),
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
    assert codes(*(firm(f"<p>Ещё {n}.</p>", path="a" * n) for n in range(3))) == ["repeated-title"]
    assert codes(*(firm(path="a" * n) for n in range(3))) == []


def test_the_pages_of_one_list_may_share_a_title():
    assert codes(*(firm(f"<p>Ещё {n}.</p>", path=f"news?page={n}") for n in range(4))) == []


@pytest.mark.parametrize(
    ("contacts", "found"),
    [
        ("г. Самара, ул. Гагарина, д. 12. Тел. +7 846 200-10-20", ["address-conflict"]),
        ("Юридический адрес: г. Самара, ул. Гагарина, д. 12", []),
        ("Самара, Садовая улица, 5. Тел. +7 846 277-31-45", ["contact-phone-conflict"]),
        ("Самара, Садовая улица, 5. Тел. +7 846 277-31-45, 8 846 200-10-20", []),
    ],
)
def test_the_home_page_and_the_contact_page_agree(contacts, found):
    contact_page = firm(f"<p>{contacts}</p>", title="Контакты", path="contacts", footer="")
    assert codes(firm('<a href="/contacts">Контакты</a>'), contact_page) == found


def test_one_fault_on_many_pages_is_one_finding():
    (finding,) = profile_of(*(firm(title=f"{TITLE} {n}", tags="", path="a" * n) for n in range(9))).findings
    assert (finding.url, finding.pages) == ("https://firm.example/", 9)


def test_findings_are_bounded():
    pages = (firm(f"<p hidden>{CASINO} {n}</p>", path="a" * n) for n in range(9))
    assert codes(*pages).count("hidden-text") == 3


def test_hidden_text_hints_at_a_break_in_only_if_it_links_elsewhere():
    plain, linked = (
        profile_of(firm(f"<p hidden>{text}</p>")).findings[0]
        for text in (CASINO, f'<a href="https://x.example/">{CASINO}</a>')
    )
    assert ("broken into" in plain.fix, "broken into" in linked.fix) == (False, True)
    assert "x.example" in linked.evidence


def test_an_inner_page_is_held_to_less():
    home = firm('<a href="/contacts">Контакты</a>')
    closed = meta("robots", "noindex")
    assert codes(home, firm(head=closed, path="contacts", title="Контакты")) == ["noindex"]
    for inner in (
        firm(head=closed, path="contacts/thanks", tags=""),
        firm(head=tag_link("https://press.example/a"), path="news/reprint"),
        firm(head=markup("Казань", "ул. Баумана, 1", "Store"), path="dealers/kazan"),
        page("<h1>Переход</h1>", "Переход", "feed"),
        firm(
            path="feedback", title="Форма", tags=meta("description", "Заполните форму, свяжитесь, напишите")
        ),
        firm(path="account/login", title="Вход", tags=""),
        page("<div>Подвал</div>", path="parts/footer.html"),
        page(f"<p>{FILLER}</p>", "Политика конфиденциальности", "privacy"),
    ):
        assert codes(home, firm(path="contacts", title="Контакты"), inner) == []


def test_a_page_that_names_the_home_page_as_its_original():
    home, named = firm('<a href="/prices">Цены</a>'), tag_link("https://firm.example/")
    prices = page("<h1>Цены</h1>", "Цены", "prices", named + meta("description", "Цены"))
    assert codes(home, prices) == ["canonical-to-home"]
    assert codes(home, firm('<a href="/prices">Цены</a>', named, path="prices")) == []


def test_nothing_is_compared_with_contacts_that_were_not_read():
    head = markup("Казань", "ул. Баумана, 1") + meta("geo.region", "RU-TA")
    profile = profile_of(firm('<a href="/contacts">Контакты</a>', head))
    assert (profile.findings, profile.audit.gaps) == ([], ["contacts"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_words_all_that_english_does(language):
    own, english = (
        tomllib.loads((packs.language(code).folder / "wording/audit.toml").read_text("utf-8"))
        for code in (language, "en")
    )
    assert own["findings"].keys() == {code_of(rule) for rule, _ in RULES}
    assert fields_of(own) == fields_of(english)


def fields_of(texts):
    if isinstance(texts, str):
        return set(re.findall(r"\{(\w+)\}", texts))
    return {key: fields_of(each) for key, each in texts.items()}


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
