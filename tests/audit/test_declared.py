import pytest

from sitelore import read
from sitelore.audit import supported_keywords
from tests.sites import FILLER, page, profile_of

TEXT = f"<p>Ставим пластиковые окна и балконные двери. Высокий уровень монтажа, ёлка в подарок. {FILLER}</p>"
ELSEWHERE = "горящие туры, кредит, гороскоп, рефераты"


def tagged(keywords, body=TEXT, **options):
    return page(body, head=f'<meta name="keywords" content="{keywords}">', **options)


@pytest.mark.parametrize(
    ("keyword", "text", "is_supported"),
    [
        ("пластиковых окон", TEXT, True),
        ("ОКНО", TEXT, True),
        ("уровни", TEXT, True),
        ("елки", TEXT, True),
        ("двери для балконных окон", TEXT, True),
        ("деревянные окна", TEXT, False),
        ("рок", TEXT, False),
        ("bicycle repairs", "We repair all of the bicycles that you bring to us.", True),
        ("art", "We are part of the start of the party.", False),
        ("Fenster", "Wir bauen die Holzfenster und das Dach für Sie.", True),
        ("кредит", f'{TEXT}<div style="display:none">кредит</div>', False),
        ("...", TEXT, False),
    ],
)
def test_support(keyword, text, is_supported):
    assert supported_keywords(read(tagged(keyword, text)).facts) == [keyword] * is_supported


@pytest.mark.parametrize(
    ("keywords", "body", "verdict"),
    [
        ("", TEXT, "absent"),
        ("окна, двери, монтаж", TEXT, "supported"),
        ("окна, двери, монтаж, балконные двери, жалюзи", TEXT, "supported"),
        ("окна, двери, жалюзи, рольставни", TEXT, "partial"),
        ("жалюзи", TEXT, "partial"),
        (ELSEWHERE, TEXT, "misleading"),
        (f"{ELSEWHERE}, вопросы", TEXT, "misleading"),
        (ELSEWHERE, '<div id="app"></div><script src="app.js"></script>', "partial"),
    ],
)
def test_verdict(keywords, body, verdict):
    assert profile_of(tagged(keywords, body)).declared_keywords.verdict == verdict


def test_any_page_may_back_a_tag_of_the_whole_site():
    inner = tagged(ELSEWHERE, f"<p>Горящие туры в кредит, гороскопы и рефераты. {FILLER}</p>", path="more")
    assert profile_of(tagged(ELSEWHERE), inner).declared_keywords.verdict == "supported"


def test_a_page_read_for_location_alone_supports_nothing():
    assert supported_keywords(read(tagged(ELSEWHERE), location_only=True).facts) == []
