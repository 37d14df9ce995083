import pytest

from sitelore.location.roles import role_of


@pytest.mark.parametrize(
    ("key", "label", "role"),
    [
        ("", "Контакты", "home"),
        ("/kontakty.html", "", "contact"),
        ("/контакты", "", "contact"),
        ("?p=39", "Наш адрес", "contact"),
        ("/page7", "Реквизиты — Окна", "imprint"),
        ("/impressum", "", "imprint"),
        ("/about/contact-us", "", "contact"),
        ("/contacts/samara", "", "contact"),
        ("/o-kompanii", "", "about"),
        ("/standorte", "", "branches"),
        ("/datenschutz.html", "", "privacy"),
        ("/where-to-buy", "", "others"),
        ("/news/12", "Новый адрес", "others"),
        ("/kak-vybrat-kontaktnye-linzy-dlya-rebenka", "", "content"),
    ],
)
def test_role(key, label, role):
    assert role_of(key, label) == role


def test_a_page_is_read_with_the_words_of_its_own_language_and_english():
    roles = [role_of(key, language=code) for key in ("/magazine", "/contact") for code in ("ru", "en")]
    assert roles == ["branches", "content", "contact", "contact"]
