import pytest

from sitelore.export.agreement import compare
from sitelore.language.wording import wording
from sitelore.model.industry import Industry
from sitelore.model.owner import Identifier, Organisation
from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.places.resolve import resolve_place


def placed(name, method="content", **address):
    profile = Profile(site="a.example", places=[SitePlace.of(resolve_place(name), 0.9, [], method)])
    if address:
        place = resolve_place(address.pop("at"))
        own = SiteAddress(
            **{"street": "Ленина", "house": "5"} | address, geonameid=place.geonameid, region=place.region
        )
        profile.addresses.append(own)
    return profile


@pytest.mark.parametrize(
    ("profile", "expected", "agreement"),
    [
        (placed("Самара"), "Самара", "agrees"),
        (placed("Самара"), "г.САМАРА", "agrees"),
        (placed("Самара"), "Samara", "agrees"),
        (placed("Самара"), "Самарская обл.", "agrees"),
        (placed("Самара"), "443001, САМАРСКАЯ ОБЛАСТЬ, Г. САМАРА, УЛ. САДОВАЯ, Д. 7, ОФИС 1", "agrees"),
        (placed("Самара"), "Тольятти", "differs"),
        (placed("Самара"), "Москва, ул. Самарская, д. 1", "differs"),
        (placed("Самара"), "Томская область", "differs"),
        (placed("Самара"), "", "unknown"),
        (placed("Самара"), "не указан", "unknown"),
        (placed("Самара", at="Москва", city="Москва", role="legal"), "Москва", "agrees"),
        (placed("Самара", "visits"), "Самара", "agrees"),
        (placed("Самара", "visits"), "Томск", "unknown"),
        (placed("RU-SAM"), "Тольятти", "unknown"),
        (placed("RU-SAM"), "Томск", "differs"),
        (
            placed("RU-SAM", at="RU-SAM", city="Глуховка"),
            "Самарская обл., с. Глуховка, ул. Мира, 1",
            "agrees",
        ),
        (placed("Самара"), "Самарская обл., с. Глуховка, ул. Мира, 1", "unknown"),
        (placed("Железногорск, Курская область"), "Железногорск", "agrees"),
        (placed("Железногорск, Курская область"), "Железногорск, Красноярский край", "differs"),
        (Profile(site="a.example"), "Самара", "unknown"),
    ],
)
def test_agreement(profile, expected, agreement):
    assert compare(profile, expected).agreement == agreement


@pytest.mark.parametrize(
    ("house", "why"), [("5", "the same legal address"), ("7", "the same city, another address")]
)
def test_the_note_tells_whether_the_street_agrees_too(house, why):
    profile = placed("Самара", at="Самара", city="Самара", role="legal")
    comparison = compare(profile, f"г. Самара, ул. Ленина, д. {house}")
    assert (comparison.agreement, comparison.worded(wording())) == ("agrees", why)


@pytest.mark.parametrize(
    ("city", "street", "house", "expected", "agreement"),
    [
        ("Boise", "W Airline Highway", "12", "12 West Airline Hwy, Boise, ID 83702", "agrees"),
        ("Nantes", "quai de la Loire", "8 bis", "8 B QUAI DE LA LOIRE 44000 NANTES", "agrees"),
        ("Nantes", "quai de la Loire", "8 ter", "8 B QUAI DE LA LOIRE 44000 NANTES", "differs"),
        ("Boise", "W Airline Highway", "12", "12 E Airline Hwy, Boise, ID 83702", "differs"),
        ("Leipzig", "Burgstr.", "5 a", "Burgstraße 5A, 04109 Leipzig", "agrees"),
        ("Самара", "М. Горького", "5А", "Г. САМАРА, УЛ. МАКСИМА ГОРЬКОГО, Д. 5-А, ОФИС 2", "agrees"),
        ("Самара", "Ленина", "5", "Томск, ул. Ленина, 5", "differs"),
        ("Самара", "Ленина", "5", "г. Самара, пр. Ленина, д. 5, корп. 2", "agrees"),
        ("Самара", "Ленина", "5", "Самара", "unknown"),
    ],
)
def test_addresses(city, street, house, expected, agreement):
    profile = placed(city, at=city, city=city, street=street, house=house)
    assert compare(profile, expected, "address").agreement == agreement


def owned(**owner):
    return Profile(site="a.example", organisation=Organisation(**owner))


@pytest.mark.parametrize(
    ("legal_name", "expected", "agreement"),
    [
        ("ООО «Волга-Пласт»", 'ОБЩЕСТВО С ОГРАНИЧЕННОЙ ОТВЕТСТВЕННОСТЬЮ "ВОЛГА ПЛАСТ"', "agrees"),
        ("ООО «Волга-Пласт»", "ВОЛГАПЛАСТ, ООО", "agrees"),
        ("ООО «Волга-Пласт»", "Volga-Plast LLC", "agrees"),
        ("ООО «Волга-Пласт»", "Ясные окна", "agrees"),
        ("ООО «Волга-Пласт»", "ООО Волга", "unknown"),
        ("ООО «Волга-Пласт»", "ООО «Волга-Профиль»", "differs"),
        ("ИП Орлов П.С.", "Орлов Петр Сергеевич", "agrees"),
        ("ИП Орлов П.П.", "Петр Петрович Орлов", "agrees"),
        ("ИП Орлов П.С.", "Орлов Иван Сергеевич", "differs"),
        ("Müller & Söhne GmbH", "MUELLER UND SOEHNE GMBH", "agrees"),
        (None, "ООО «Урал»", "unknown"),
    ],
)
def test_names(legal_name, expected, agreement):
    assert compare(owned(name="Ясные окна", legal_name=legal_name), expected, "name").agreement == agreement


@pytest.mark.parametrize(
    ("scheme", "value", "expected", "agreement"),
    [
        ("ru.inn", "0274062111", "274062111", "agrees"),
        ("ru.inn", "0274062111", "0274062111/027401001", "agrees"),
        ("ru.inn", "0274062111", "6316000000", "differs"),
        ("ru.inn", "0274062111", "ИНН 631600000012", "differs"),
        ("ru.inn", "0274062111", "1026300000000", "unknown"),
        ("ru.inn", "0274062111", "нет", "unknown"),
        ("ru.kpp", "631601001", "631601001", "unknown"),
        ("de.vat", "DE136695976", "DE 136 695 976", "agrees"),
        ("de.vat", "DE136695976", "DE 999 999 999", "differs"),
        ("de.hrb", "HRB 4711", "Amtsgericht Leipzig HRB 4711", "agrees"),
        ("de.hrb", "HRB 4711", "HRB 47110", "differs"),
        ("de.hrb", "HRB 4711", "HRA 815", "unknown"),
        ("fr.siren", "552008443", "552 008 443 00012", "agrees"),
    ],
)
def test_numbers(scheme, value, expected, agreement):
    assert compare(owned(identifiers=[Identifier(scheme, value)]), expected, "number").agreement == agreement


@pytest.mark.parametrize(
    ("expected", "confidence", "agreement"),
    [
        ("43.32", 0.4, "agrees"),
        ("47.11 Торговля, 43.32.1 Работы", 0.9, "agrees"),
        ("4332Z", 0.9, "agrees"),
        ("41.20", 0.9, "unknown"),
        ("1.11", 0.9, "differs"),
        ("86.23", 0.4, "unknown"),
        ("?", 0.9, "unknown"),
    ],
)
def test_industries(expected, confidence, agreement):
    profile = Profile(site="a.example", industry=Industry(code="43", section="F", confidence=confidence))
    assert compare(profile, expected, "industry").agreement == agreement
