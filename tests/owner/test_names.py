from msgspec.structs import replace

from sitelore import judge, merge, read
from sitelore.model.owner import OwnerClues
from sitelore.owner import name_key
from tests.packs.cases import pack_cases
from tests.sites import FILLER, page, profile_of


@pack_cases("owner")
def test_a_title_and_a_footer(pack, given, expected, monkeypatch):
    monkeypatch.setattr("sitelore.document.parser.detect_language", lambda *_, **__: pack.code)
    title, footer = given.split("\n")
    owner = profile_of(page(f"<footer>{footer}</footer>", title)).organisation
    assert [owner.name or "", owner.legal_name or ""] == [each.strip() for each in expected.split("|")]


def test_the_brand_is_the_name_and_the_imprint_gives_the_firm():
    logo = '<a class="logo" href="/"><img alt="Логотип Сырная лавка"></a>'
    details = "<p>ООО «Агротон»<p>ИНН 6316123458<p>р/с в ПАО «Волгабанк»"
    owner = profile_of(
        page(logo + FILLER, "Фермерский сыр с доставкой | Сырная лавка"),
        page(logo + details, "Реквизиты | Сырная лавка", "rekvizity"),
        page(f"<p>ООО «Молторг»<p>{FILLER}", "Дилеры | Сырная лавка", "dilery"),
    ).organisation
    assert (owner.name, owner.legal_name) == ("Сырная лавка", "ООО «Агротон»")
    assert {"title", "logo"} <= {each.kind for each in owner.name_evidence}
    assert [each.url for each in owner.legal_name_evidence] == ["https://firm.example/rekvizity"]


def test_the_host_picks_the_name_out_of_a_title():
    home = page(FILLER, "Ремонт обуви Каблучок недорого и быстро", host="kabluchok.example")
    assert profile_of(home).organisation.name == "Каблучок"


def test_a_title_that_only_advertises_is_no_name():
    assert (
        profile_of(page(FILLER, "Купить зимние шины недорого с доставкой на дом")).organisation.name is None
    )


def test_facts_of_the_first_release_give_a_name_and_a_tax_number():
    facts = read(page(f"{FILLER}<footer>© ООО «Агротон», ИНН 6316123458</footer>", "Агротон")).facts
    facts.owner = OwnerClues()
    facts.clues.codes = [replace(code, kind="inn") for code in facts.clues.codes]
    owner = judge(merge(facts)).organisation
    assert (owner.name, owner.inn) == ("Агротон", "6316123458")


def test_spellings_share_a_key():
    assert name_key("ООО «Тёплый Угол»") == name_key("теплый-угол")
    assert name_key("Café Müller GmbH") == name_key("CAFE MULLER") != name_key("Café Möller")
