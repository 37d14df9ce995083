"""An invented site for each kind of hard case, with the verdict that it should get."""

from tests.sites import FILLER, page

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


def links(*paths):
    return "".join(f'<a href="/{path}">…</a>' for path in paths)


MOBILE = "<header>+7 927 111-22-33</header>"
AGENTS = [
    *("ИП Петров А.В.", "г. Омск, ул. Мира, 7", "+7 (3812) 55-44-33"),
    *("ООО «Вектор»", "г. Тула, ул. Гоголя, 1", "+7 (4872) 55-44-33", "vektor@tula.example"),
]
SAMPLE = ["123 Main Street, New York, NY 10001", "+1 (212) 555-0142", "info@example.com"]

LOCAL = {
    "the only town named": (
        site(MOBILE + "<h1>Кухни на заказ в Самаре</h1>"),
        "Самара",
    ),
    "dealers before the office": (
        site(
            contacts=[
                "Омск: ИП Орлов А.В., ул. Гагарина, 82",
                "Уфа: ООО «Дверной двор», пр. Октября, 31",
                f"Наш офис: {OFFICE}",
            ]
        ),
        "Самара",
    ),
    "a bare address abroad": (
        site(
            filler=ENGLISH,
            contact=["Head office: 48 High Street, Leeds LS1 4DY", "Via Po 3, 10124 Torino"],
            host="firm.co.uk",
        ),
        "Leeds",
    ),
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
    "stale markup beside the printed address": (
        site(
            f"<footer>{OFFICE}</footer>",
            head=json_ld(
                '{"@type":"Store","address":{"addressLocality":"Омск","streetAddress":"ул. Мира, 7"}}'
            ),
        ),
        "Самара",
    ),
    "a seller of domains": (site("<h1>Купить этот домен</h1>", contacts=[OFFICE]), "Самара"),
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
    "agents on the contact page": (site(contacts=[OFFICE, "info@firm.example", *AGENTS]), "Самара"),
    "agents under a heading": (
        site(contacts=[OFFICE, "<h2>Региональные представители</h2>", "г. Омск, ул. Мира, 7"]),
        "Самара",
    ),
    "an own block with only a city and a phone": (
        site(contacts=["г. Самара", "+7 (846) 222-33-44", *AGENTS]),
        "Самара",
    ),
    "a head office named above its city": (
        site(contacts=["Центральный офис", "Самара", "8 (846) 222-33-44", *AGENTS]),
        "Самара",
    ),
    "other firms as representative offices": (
        site(contacts=[OFFICE, "<h2>Представительства</h2>", *AGENTS]),
        "Самара",
    ),
    "a dealer's name some lines above": (
        site(
            f"<footer>{OFFICE}</footer>",
            contacts=[
                OFFICE,
                "ООО «Вектор»",
                "Директор Петров",
                "(3812) 55-44-33",
                "Адрес: г. Омск, ул. Мира, 7",
            ],
        ),
        "Самара",
    ),
    "a legal name that is not the brand": (
        site(lines("ООО «Вектор»", OFFICE, "+7 927 111-22-33"), "Окна"),
        "Самара",
    ),
    "a contact page that nothing links to": (
        site(links("contacts"), contacts=[OFFICE], **{"old/contacts": ["Наш адрес: г. Омск, ул. Мира, 7"]}),
        "Самара",
    ),
    "a leftover alone on its page": (
        site(f"<footer>{OFFICE}</footer>", contacts=[OFFICE], rekvizity=["г. Омск, ул. Мира, 7"]),
        "Самара",
    ),
    "a template's sample beside the real address": (
        site(
            lines("<footer>", *SAMPLE, "</footer>"), filler=ENGLISH, contact=["48 High Street, Leeds LS1 4DY"]
        ),
        "Leeds",
    ),
    "a real house 123": (site(filler=ENGLISH, contact=["123 Main Street, Portland, ME 04101"]), "Portland"),
    "title and a mobile": (site(MOBILE, "Натяжные потолки Самара"), "Самара"),
    "only a landline": (site("<header>+7 (4912) 55-44-33</header>"), "Рязань"),
    "city in the host name": (site(MOBILE, host="oknakazan.ru"), "Казань"),
    "city in the brand": (site(MOBILE, "Компания «КазаньСтрой»", host="firm.ru"), "Казань"),
    "an everyday short name": (site(MOBILE, "Грузчики в Питере"), "Санкт-Петербург"),
    "a label that is also a village": (
        site("<footer>Ort: Lindengasse 31</footer>", "Massage in Graz", filler=GERMAN, host="firm.at"),
        "Graz",
    ),
    "a pick-up point on the delivery page": (
        site(contacts=[OFFICE], dostavka=["Доставка до склада в городе", "Доставка: г. Омск, ул. Мира, 7"]),
        "Самара",
    ),
    "a village that only its postcode places": (
        site(
            MOBILE,
            "Пасека",
            contacts=[
                "Тверская область, д. Пчелкино-Заречное, ул. Лесная, 4",
                "Отгрузка в Твери",
                "Офис в Твери",
            ],
        ),
        "Тверь",
    ),
    "an address in a sentence": (
        site(contacts=[f"{FILLER} Ждем вас: {OFFICE}. {FILLER}", "Самара, Ленина, 5"]),
        "Самара",
    ),
    "only a works, under the firm's name": (
        site(title="Завод «Ромашка»", contacts=["ООО «Ромашка»", f"Производство: {OFFICE}"]),
        "Самара",
    ),
    "a city in passing and in inner titles": (
        [
            *site(MOBILE + "Ремонтируем квартиры, г. Тверь<p>Тверь растет."),
            page(lines(FILLER), "Цены в Твери", "prices"),
        ],
        "Тверь",
    ),
    "namesakes that only size tells apart": (
        site("<footer>12 Oak Street, Springfield</footer>", filler=ENGLISH),
        "Springfield",
    ),
    "an app's embedded data": (
        site(
            f'<script id="__NEXT_DATA__" type="application/json">{{"address": "{OFFICE}"}}</script>',
            filler="",
        ),
        "Самара",
    ),
    "a host's head office in the small print": (
        site(
            filler=ENGLISH,
            imprint=["48 High Street, Leeds LS1 4DY", "Head office: 12 Main St, Portland, ME 04101"],
        ),
        "Leeds",
    ),
    "a stale address in a builder's settings": (
        site(
            '<script type="application/json">{"address": "г. Омск, ул. Мира, 7"}</script>'
            + lines(OFFICE, "+7 927 111-22-33")
        ),
        "Самара",
    ),
    "a hamlet in a district": (
        site(contacts=["Тверская область, Старицкий район, д. Пчелкино-Заречное, ул. Лесная, 4"]),
        "Старица",
    ),
    "only a legal address": (site(about=[f"Юридический адрес: {OFFICE}"]), "Самара"),
    "a hall where a club meets": (
        site(links("hall") + "<h1>Шахматы в Самаре</h1>", hall=[OFFICE]),
        "Самара",
    ),
    "based in": (
        site(
            "We are a studio based in Leeds.",
            "Studio",
            ENGLISH,
            "firm.co.uk",
            '<meta name="description" content="Design in Leeds">',
        ),
        "Leeds",
    ),
    "tax number and delivery": (
        site(MOBILE, rekvizity=["ИНН 6316000008"], dostavka=["Доставка по Самаре"]),
        "Самара",
    ),
}

UNKNOWN_TOWN = site(
    filler=ENGLISH,
    contact=[
        "17 Desert Road, Quillbrook, AZ",
        "(928) 765-2000",
        '<iframe src="https://maps.google.com/maps?ll=35.19,-114.05&output=embed"></iframe>',
    ],
)

# The main office first.
MULTI = {
    "a branch over the border": (
        site(contacts=["Филиал: г. Пенза, ул. Мира, 7", f"Главный офис: {OFFICE}"]),
        ["Самара", "Пенза"],
    ),
    "a branch abroad": (
        site(
            filler=ENGLISH,
            contact=["Head office: 48 High Street, Leeds LS1 4DY", "Branch office: Via Po 3, 10124 Torino"],
            host="firm.co.uk",
        ),
        ["Leeds", "Torino"],
    ),
    "offices known only by their phones": (
        site(
            contacts=[
                "Офис в Казани: +7 (843) 222-33-44",
                "Офис в Перми: +7 (342) 222-33-44",
                "Омск: +7 (3812) 55-44-33",
            ]
        ),
        ["Казань", "Пермь"],
    ),
    "a head office with no street": (
        site(contacts=["Главный офис: г. Самара", "+7 (846) 222-33-44", "Филиал: г. Пенза, ул. Мира, 7"]),
        ["Самара", "Пенза"],
    ),
    "a page for each office": (
        [
            *site(contacts=[OFFICE]),
            page(lines(FILLER, "г. Пенза, ул. Мира, 7"), "Окна в Пензе", "contacts/penza"),
        ],
        ["Самара", "Пенза"],
    ),
    "an office's page under the contact page": (
        [
            *site(links("contacts"), contacts=[OFFICE]),
            page(lines(FILLER, "г. Пенза, ул. Мира, 7"), "Пенза", "contacts/penza"),
        ],
        ["Самара", "Пенза"],
    ),
    "a page of branches": (
        site(contacts=[OFFICE], filialy=["г. Пенза, ул. Мира, 7", "г. Тольятти, ул. Гоголя, 2"]),
        ["Самара", "Пенза", "Тольятти"],
    ),
}

NOWHERE = {
    "a template's sample in a real city": (site(filler=ENGLISH, contact=SAMPLE), "evidence"),
    "a directory's markup": (
        [
            *site(),
            page(
                lines(FILLER),
                title="Ромашка",
                path="firms/7",
                head=json_ld('{"@type":"Store","name":"Ромашка","address":{"addressLocality":"Омск"}}'),
            ),
        ],
        "evidence",
    ),
    "a magazine with a phone": (
        site("<footer>+7 (495) 222-33-44</footer>" + lines(*[FILLER] * 200)),
        "evidence",
    ),
    "an author named like a town": (site("<header>Austin</header>", "Austin writes", ENGLISH), "evidence"),
    "a subject abroad": (site("<h1>Отели в Лиссабоне</h1>", "Отдых в Лиссабоне", host="firm.ru"), "evidence"),
    "two cities alike": (site(title="Поезда в Казани и в Перми"), "weak evidence"),
    "an essay on a large site": (
        site(**articles(f"Дом стоял по адресу {OFFICE}. В Самаре его помнят.", *map(str, range(30)))),
        "evidence",
    ),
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
    "parked, says the heading": (site("<h1>Diese Domain steht zum Verkauf</h1>", filler=GERMAN), "parked"),
    "parked, says its one line": (site("Срок регистрации домена истёк.", filler=""), "parked"),
    "parked under its own name": (site("", "Firm.example is for sale", filler=ENGLISH), "parked"),
    "parked": (site(f"<footer>{OFFICE}</footer>", "Домен продается"), "parked"),
}
