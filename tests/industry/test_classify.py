import msgspec
import pytest

from sitelore import Page, judge, merge, read
from sitelore.industry import schema_type
from sitelore.industry.evidence import Evidence
from sitelore.industry.verdict import decide, fitted_scorer
from sitelore.keywords.trade_words import vocabulary
from sitelore.model.industry import TradeClues
from tests.packs.cases import pack_cases

PHONE = "<p>Телефон: +7 (846) 200-01-06</p>"


def facts(title, body=PHONE, head="", path="", host="firm.example"):
    html = f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>"
    return read(Page(f"https://{host}/{path}", html.encode())).facts


def industry(*pages):
    return judge(merge(*pages)).industry


@pack_cases("industry")
def test_a_title_tells_the_division(pack, given, expected):
    words = vocabulary(pack.code).find(given)
    assert decide(Evidence({"title": words, "headings": words}), fitted_scorer()).code == expected


def test_the_answer_has_its_title_runner_up_and_words():
    found = industry(facts("Пластиковые окна: установка и остекление балконов"))
    assert (found.code, found.section, found.trade) == ("43", "F", "windows")
    assert found.title == "Specialised construction activities"
    assert set(found.words[:3]) == {"пластиковые окна", "установка", "остекление"}
    assert found.runner_up.code != "43" and 0 < found.runner_up.confidence < found.confidence < 1


@pytest.mark.parametrize(
    ("printed", "division"),
    [
        ("ОКВЭД: 22.23", "22"),
        ("Код по ОКВЭД 2 — 22.23, 43.32", "22"),
        ("ОКВЭД: 04.10", "43"),  # no such division
        ("ОКПО 22231234", "43"),
    ],
)
def test_a_printed_code_outweighs_the_words(printed, division):
    found = industry(facts("Пластиковые окна"), facts("Реквизиты", f"<p>{printed}</p>", path="rekvizity"))
    assert found.code == division
    assert (found.words[0] == "ОКВЭД 22.23") == (division == "22")


def test_a_code_alone_gives_a_division():
    assert industry(facts("Вектор", f"{PHONE}<p>ОКВЭД 21.20</p>")).code == "21"


def test_a_code_in_an_article_is_not_the_owners():
    article = facts("Как выбрать код", "<p>Для кафе подходит ОКВЭД 56.10</p>", path="kak-vybrat-kod")
    assert industry(facts("Бухгалтерские услуги"), article).code == "69"


def test_markup_counts():
    entity = '{"@type": "Dentist", "name": "Вектор", "address": "Самара, ул. Лесная, 5"}'
    markup = f'<script type="application/ld+json">{entity}</script>'
    found = industry(facts("Вектор", head=markup))
    assert (found.code, found.words, schema_type(found)) == ("86", ["schema.org/Dentist"], "Dentist")


def test_the_host_counts():
    phone = "<p>Call us on +44 113 496 0123 to hear from the team about what we can do for you.</p>"
    assert industry(facts("Harris and Sons", phone, host="harrisroofing.example")).trade == "roofer"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        (
            "Мой блог о путешествиях",
            "<h1>Обо мне</h1><p>Меня зовут Аня, и я пишу заметки про отели и туры.</p>",
        ),
        ("Вектор", f"{PHONE}<h2>Банковские реквизиты</h2><h2>Юридический адрес</h2>"),
        ("", ""),
    ],
)
def test_a_personal_site_and_one_that_says_nothing_get_none(title, body):
    assert industry(facts(title, body)) is None


def test_facts_without_trade_clues_still_get_an_industry():
    page = facts("Вектор", f"{PHONE}<h1>Стоматология</h1><p>Лечение кариеса, брекеты и виниры.</p>")
    terms = msgspec.structs.replace(page.terms, whole=())
    profile = judge(merge(msgspec.structs.replace(page, trade=TradeClues(), terms=terms)))
    assert profile.industry.code == "86" and "стоматология" in [each.text for each in profile.keywords]


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Автосервис и шиномонтаж", "AutoRepair"),
        ("Магазин мебели: купить диван", "FurnitureStore"),
        ("Вектор", "LocalBusiness"),
    ],
)
def test_schema_type(title, kind):
    assert schema_type(industry(facts(title))) == kind
