import pytest

from tests.sites import FILLER, page, profile_of

OWN, OTHER = "6316123458", "7709123453"
GERMAN = "<p>Wir sind jeden Tag für Sie da und beantworten gerne alle Fragen unserer Kunden. " * 3


def with_contacts(body, title="Контакты"):
    return profile_of(page(FILLER, "Агротон"), page(f"{body}<p>{FILLER}", title, "contacts"))


def test_the_main_office_comes_first_and_no_fax_or_placeholder():
    profile = with_contacts(
        """<p>Факс: (846) 241-23-80<p>Например, +7 (999) 999-99-99
        <h2>Филиал</h2><p>г. Минск, ул. Кирова, д. 8<p>+375 17 241-23-81
        <h2>Головной офис</h2><p>г. Самара, ул. Мира, д. 5<p>Тел./факс: (846) 241-23-82"""
    )
    assert profile.organisation.phones == ["+78462412382", "+375172412381"]


@pytest.mark.parametrize("layout", ["<p>{address}<p>{phone}", "<p>{phone}<p>{address}"])
def test_each_office_has_its_own_phone(layout):
    offices = {"г. Самара, ул. Мира, д. 5": "+78462412382", "г. Самара, ул. Победы, д. 9": "+78462412383"}
    body = "".join(layout.format(address=address, phone=phone) for address, phone in offices.items())
    profile = with_contacts(f"<header>+78462412383</header><h1>Наши офисы</h1>{body}")
    assert {address.text: address.phone for address in profile.addresses} == offices


def test_a_number_without_a_country_code_follows_the_sites_country():
    profile = profile_of(
        page(f"<header>Telefon 044 241 23 87</header>{GERMAN}"),
        page(f"<p>Badenerstrasse 41, 8004 Zürich{GERMAN}", "Kontakt", "kontakt"),
    )
    assert profile.organisation.phones == ["+41442412387"]


@pytest.mark.parametrize(
    ("details", "numbers"),
    [
        (f"ООО «Агротон»<p>ИНН {OWN}<p>ПАО «Волгабанк»<p>ИНН {OTHER}", [OWN]),
        (f"ООО «Агротон»<p>ИНН банка<p>{OTHER}<p>ИНН {OWN}", [OWN]),
        (f"ООО «Агротон»<p>р/с 40702810400000001234 в ПАО «Волгабанк», БИК 043601607, ИНН {OWN}", [OWN]),
        (f"Банк: ПАО «Волгабанк», ИНН {OTHER}", []),
        (f"Разработка сайта: ООО «Пиксельпро», ИНН {OTHER}", []),
    ],
)
def test_only_the_owners_company_numbers(details, numbers):
    owner = with_contacts(f"<p>{details}").organisation
    assert [each.value for each in owner.identifiers] == numbers
    assert owner.inn == next(iter(numbers), None)


def test_a_misprinted_number_is_kept_apart():
    owner = with_contacts("<p>ИНН 6316123450").organisation
    assert (owner.identifiers, owner.inn) == ([], None)
    assert [(each.scheme, each.label) for each in owner.invalid_identifiers] == [("ru.inn", "ИНН")]


def test_a_tax_number_in_markup():
    markup = f'<script type="application/ld+json">{{"@type": "Organization", "taxID": "{OWN}"}}</script>'
    assert profile_of(page(FILLER, head=markup)).organisation.inn == OWN


def test_social_profiles_are_no_posts_or_share_buttons():
    links = """https://www.facebook.com/sharer/sharer.php?u=a https://twitter.com/intent/tweet https://vk.com/share.php
        https://www.youtube.com/watch?v=a https://instagram.com/p/Ab1 https://t.me/share/url https://facebook.com/
        https://m.vk.com/agroton?from=site https://de.linkedin.com/company/agroton/about/"""
    owner = profile_of(page("".join(f'<a href="{link}">x</a>' for link in links.split()))).organisation
    assert [(each.network, each.url) for each in owner.social] == [
        ("linkedin", "https://linkedin.com/company/agroton"),
        ("vk", "https://vk.com/agroton"),
    ]


def test_mail_at_the_sites_domain_comes_first():
    owner = with_contacts("<p>ivan@post.example<p>you@yourdomain.com<p>info@firm.example").organisation
    assert owner.emails == ["info@firm.example", "ivan@post.example"]


def test_a_designers_mail_is_left_out_and_the_names_domain_leads():
    footer = (
        "<footer><p>sale@post.example<p>info@volga.example<p>Разработка: Студия, art@web.example</footer>"
    )
    owner = profile_of(page(f"<h1>Волга</h1>{footer}<p>© Волга", "Волга")).organisation
    assert owner.emails == ["info@volga.example", "sale@post.example"]


def test_a_french_notice_names_the_host_too():
    french = "<p>Nous sommes à votre écoute tous les jours et nous répondons à toutes vos questions. " * 3
    notice = """<p>Éditeur : Fournil du Canal SARL<p>RCS Rennes 512 345 679
        <p>Hébergeur :<p>Nuagerie SAS<p>4 rue des Lilas, 59100 Roubaix<p>RCS Lille 423 456 789"""
    owner = profile_of(
        page(french, "Fournil du Canal"), page(notice + french, "Mentions légales", "mentions-legales")
    ).organisation
    assert (owner.legal_name, [each.value for each in owner.identifiers]) == (
        "Fournil du Canal SARL",
        ["512345679"],
    )


@pytest.mark.parametrize(
    "label", ["<p>Zuständige Aufsichtsbehörde", "<h2>Berufshaftpflichtversicherung</h2>"]
)
def test_a_vat_number_after_an_overseers_address_is_the_owners(label):
    imprint = page(f"{label}<p>Berliner Platz 2<p>USt-IdNr.: DE212345674{GERMAN}", "Impressum", "impressum")
    numbers = profile_of(page(GERMAN), imprint).organisation.identifiers
    assert [each.value for each in numbers] == ["DE212345674"]
