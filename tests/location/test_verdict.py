"""The accuracy gate: one invented site for each kind of hard case. All must come out right."""

import pytest

from sitelore.location.confidence import at_least
from tests.sites import FILLER, page, profile_of

ENGLISH = "We have been making things for our customers for more than twenty years, and we like it. " * 3
GERMAN = "Wir sind seit zwanzig Jahren für Sie da und freuen uns auf Ihren Besuch bei uns im Haus. " * 3
OFFICE = "г. Самара, ул. Ленина, д. 5"


def lines(*texts):
    return "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in texts)


def site(home="", title="", filler=FILLER, host="firm.example", head="", **pages):
    """A home page, and further pages by path."""
    others = [page(lines(filler, *body), path=path, host=host) for path, body in pages.items()]
    return [page(lines(filler, home), title, head=head, host=host), *others]


def articles(*texts):
    return {f"a{number}": [text] for number, text in enumerate(texts)}


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


LOCAL = {
    "footer": (site(f"<footer>{OFFICE}</footer>"), "Самара"),
    "contact page": (site(contacts=[OFFICE]), "Самара"),
    "city in a heading": (
        site(contacts=["<h2>Тверь</h2>", "Часы работы: с 9 до 18", "ул. Советская, 12"]),
        "Тверь",
    ),
    "a sentence above the address": (
        site(
            contacts=[
                "Мы работаем уже двадцать лет и гордимся своей работой и отзывами наших клиентов.",
                "г. Зеленоград, корп. 305",
            ]
        ),
        "Зеленоград",
    ),
    "an urban district": (site(contacts=["МО, г.о. Химки, Вашутинское ш., 18"]), "Химки"),
    "a town beside a city": (
        site(filler=ENGLISH, contact=["32 Vassar St, Cambridge, MA 02139"]),
        "Cambridge",
    ),
    "a borough": (site(filler=ENGLISH, contact=["32 Court St, Brooklyn, NY 11201"]), "New York"),
    "city from the phone": (site("<header>ул. Мира, 7<br>+7 (3812) 55-44-33</header>"), "Омск"),
    "legal address first and elsewhere": (
        site(contacts=["Юридический адрес: г. Тула, ул. Мира, 1", f"Фактический адрес: {OFFICE}"]),
        "Самара",
    ),
    "bank in the requisites": (
        site(rekvizity=[OFFICE, "Банк: ПАО «Капитал», г. Москва, ул. Тверская, 3"]),
        "Самара",
    ),
    "dealers": (
        site(contacts=[OFFICE, "<h2>Наши дилеры</h2>", "г. Омск, ул. Мира, 7", "г. Тула, ул. Мира, 1"]),
        "Самара",
    ),
    "projects": (site(contacts=[OFFICE], portfolio=["г. Омск, ул. Мира, 7"]), "Самара"),
    "former address": (site(contacts=[OFFICE, "Старый адрес: г. Омск, ул. Мира, 7"]), "Самара"),
    "studio's credit": (
        site(f"<footer><p>{OFFICE}<p>Разработка сайта: г. Омск, ул. Мира, 7</footer>"),
        "Самара",
    ),
    "menu above the address": (site(f'<footer><p><a href="/p">Партнеры</a><p>{OFFICE}</footer>'), "Самара"),
    "a bank's own site": (site(title="Банк «Капитал»", contacts=["Банк «Капитал»", OFFICE]), "Самара"),
    "one page with a mobile phone": (site(lines(OFFICE, "+7 927 111-22-33")), "Самара"),
    "street and metro": (site(contacts=["м. Таганская, ул. Воронцовская, 5"]), "Москва"),
    "city picker": (site("<header>Ваш город: Москва</header>", contacts=[OFFICE]), "Самара"),
    "host that lies": (site(contacts=[OFFICE], host="okna74.ru"), "Самара"),
    "namesake by phone": (
        site("<header>+7 (8332) 55-44-33</header>", contacts=["Киров, Шевченко, 48"]),
        "Киров",
    ),
    "title and phone": (site("<header>+7 (4912) 55-44-33</header>", "Ремонт квартир в Рязани"), "Рязань"),
    "phone in a link and metro": (
        site('<header><a href="tel:+78123334455">Позвонить</a> м. Чернышевская</header>'),
        "Санкт-Петербург",
    ),
    "map on the contact page": (
        site(
            title="Кафе в Туле",
            contacts=['<iframe src="https://yandex.ru/map-widget/v1/?ll=37.61,54.19"></iframe>'],
        ),
        "Тула",
    ),
    "city portal": (
        site(
            title="Астраханские новости",
            **articles("В Астрахани открыт мост.", "Жители Астрахани рады.", "Погода в Астрахани."),
        ),
        "Астрахань",
    ),
    "ukrainian": (
        site(filler="Ми працюємо для вас щодня.", kontakty=["м. Львів, вул. Городоцька, 15"]),
        "Львів",
    ),
    "state settles the namesake": (
        site("<footer>12 Main St, Portland, ME 04101</footer>", filler=ENGLISH),
        "Portland",
    ),
    "trackers in a privacy notice": (
        site(
            filler=ENGLISH,
            contact=["48 High Street, Leeds LS1 4DY"],
            privacy=["Analytics are by Metrics Inc., 100 Market Street, San Francisco, CA 94105"],
        ),
        "Leeds",
    ),
    "chamber and host in an Impressum": (
        site(
            filler=GERMAN,
            impressum=[
                "Marktstraße 3",
                "99084 Erfurt",
                "Zuständige Kammer",
                "Ringweg 8",
                "07743 Jena",
                "Wolke GmbH",
                "Hafenstraße 1",
                "20457 Hamburg",
            ],
        ),
        "Erfurt",
    ),
    "markup alone": (
        site(
            filler=ENGLISH,
            head=json_ld('{"@type":"Dentist","address":{"addressLocality":"Perth","addressCountry":"AU"}}'),
        ),
        "Perth",
    ),
    "a language with no lists": (
        site(
            "<footer>12 rue des Tanneurs, 69002 Lyon. Tél. +33 4 72 10 30 30</footer>",
            filler="Nous sommes une petite entreprise familiale et nous fabriquons des fenêtres. " * 3,
        ),
        "Lyon",
    ),
}

NOWHERE = {
    "a template's sample": (
        site(filler=GERMAN, impressum=["Musterstraße 1", "12345 Musterstadt"]),
        "no evidence",
    ),
    "no clue": (site(), "no evidence"),
    "toll-free and mobile phones": (
        site("<header>8 800 555-35-35, +7 927 111-22-33</header>"),
        "no evidence",
    ),
    "one article": (site(a1=["Летом мы ездили в Казань."]), "no evidence"),
    "travel blog": (
        site(
            title="Мои путешествия",
            **articles(
                "Выходные в Казани.", "Что посмотреть в Пскове.", "Зима в Иркутске.", "Снова в Казани."
            ),
        ),
        "evidence",
    ),
    "classifieds": (
        site(
            lines(
                *(
                    f"Диван, г. {city}, ул. Мира, {n + 1}"
                    for n, city in enumerate(["Омск", "Тула", "Пермь", "Уфа", "Сочи"])
                )
            )
        ),
        "evidence",
    ),
    "an event's markup": (
        site(head=json_ld('{"@type":"Event","location":{"address":{"addressLocality":"Омск"}}}')),
        "evidence",
    ),
    "geo tags of a template": (site(head='<meta name="geo.position" content="55.75;37.61">'), "evidence"),
    "empty without scripts": (
        site('<div id="app"></div><script src="a.js"></script>', filler=""),
        "needs JavaScript",
    ),
    "parked": (site(f"<footer>{OFFICE}</footer>", "Домен продается"), "parked"),
}


@pytest.mark.parametrize(("pages", "city"), LOCAL.values(), ids=LOCAL)
def test_local(pages, city):
    profile = profile_of(*pages)
    assert (profile.scope, [place.name for place in profile.places]) == ("local", [city])


@pytest.mark.parametrize(("pages", "reason"), NOWHERE.values(), ids=NOWHERE)
def test_nowhere(pages, reason):
    profile = profile_of(*pages)
    assert (profile.scope, profile.places) == ("none", [])
    assert reason in profile.reason


@pytest.mark.parametrize(
    ("branch", "scope"), [("г. Тольятти, ул. Мира, 7", "local"), ("г. Пенза, ул. Мира, 7", "multi")]
)
def test_a_branch_over_the_border_makes_a_site_multi(branch, scope):
    profile = profile_of(*site(contacts=[f"Филиал: {branch}", f"Главный офис: {OFFICE}"]))
    assert (profile.scope, profile.places[0].name) == (scope, "Самара")
    assert [address.role for address in profile.addresses] == ["office", "branch"]


def test_offices_known_only_by_their_phones():
    body = [
        "Офис в Казани: +7 (843) 222-33-44",
        "Офис в Перми: +7 (342) 222-33-44",
        "Омск: +7 (3812) 55-44-33",
    ]
    profile = profile_of(*site(contacts=body))
    assert (profile.scope, {place.name for place in profile.places}) == ("multi", {"Казань", "Пермь"})


def test_branches_all_over_a_region_are_told_as_the_region():
    towns = ["Тольятти", "Сызрань", "Чапаевск", "Жигулевск", "Кинель"]
    profile = profile_of(
        *site(contacts=[f"Главный офис: {OFFICE}", *(f"г. {t}, ул. Мира, 7" for t in towns)])
    )
    assert (profile.scope, [place.name for place in profile.places]) == (
        "local",
        ["Самара", "Самарская область"],
    )
    assert len(profile.addresses) == 6


def test_the_area_served_is_kept_apart():
    profile = profile_of(*site(contacts=[OFFICE, "Доставка: Пенза, Саратов, Ульяновск, Оренбург"]))
    assert [place.name for place in profile.places] == ["Самара"]
    assert [place.name for place in profile.area_served] == ["Пенза", "Саратов", "Ульяновск", "Оренбург"]


def test_a_place_has_its_evidence():
    evidence = profile_of(*site(contacts=[OFFICE])).places[0].evidence[0]
    assert (evidence.kind, evidence.quote) == ("address", OFFICE)
    assert (evidence.url, evidence.date, evidence.origin) == (
        "https://firm.example/contacts",
        "2023-11-14",
        "test",
    )


def test_the_organisation():
    body = [
        "ООО «Светлый дом»",
        "ИНН 6316000008, ОГРН 1026300000001",
        "8 (846) 222-33-44, Info@firm.example",
        OFFICE,
    ]
    owner = profile_of(*site(contacts=body)).organisation
    assert (owner.legal_name, owner.phones, owner.emails) == (
        "ООО «Светлый дом»",
        ["+78462223344"],
        ["info@firm.example"],
    )
    assert (owner.inn, owner.ogrn) == ("6316000008", None)  # that ОГРН fails its check digit


def test_a_minimum_confidence_keeps_only_sure_places():
    sure = profile_of(*site("<header>+7 (846) 222-33-44</header>", "Окна в Самаре", contacts=[OFFICE]))
    unsure = profile_of(*LOCAL["city portal"][0])
    minimum = sure.places[0].confidence
    assert at_least(sure, minimum) == sure
    assert (at_least(unsure, minimum).scope, at_least(unsure, minimum).places) == ("none", [])
