"""The accuracy gate: every invented site must come out right."""

import pytest

from sitelore.export.tags import head_html
from sitelore.location import apply_correction
from sitelore.location.verdict import at_least
from sitelore.model.profile import Correction
from sitelore.places import gazetteer
from tests.location.cases import LOCAL, MULTI, NOWHERE, OFFICE, UNKNOWN_TOWN, site
from tests.sites import profile_of


@pytest.mark.parametrize(("pages", "city"), LOCAL.values(), ids=LOCAL)
def test_local(pages, city):
    profile = profile_of(*pages)
    assert (profile.scope, [place.name for place in profile.places]) == ("local", [city])


@pytest.mark.parametrize(("pages", "cities"), MULTI.values(), ids=MULTI)
def test_multi(pages, cities):
    profile = profile_of(*pages)
    assert (profile.scope, [place.name for place in profile.places]) == ("multi", cities)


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


def test_a_town_that_the_gazetteer_lacks_is_not_given_as_another():
    profile = profile_of(*UNKNOWN_TOWN)
    assert [place.name for place in profile.places] == ["Arizona"]
    assert [address.city for address in profile.addresses] == ["Quillbrook"]


def test_its_own_tags_pasted_in_are_no_map_and_no_name():
    before = profile_of(*site(contacts=[OFFICE]))
    after = profile_of(*site(head=head_html(before), contacts=[OFFICE]))
    assert [place.name for place in after.places] == ["Самара"]
    assert "map" not in [each.kind for each in after.places[0].evidence]
    assert (after.organisation.name, len(after.addresses)) == (before.organisation.name, 1)


@pytest.mark.parametrize("town", ["Тула", None])
def test_a_correction_moves_only_an_address_whose_town_was_inferred(town):
    geonameid = town and gazetteer.lookup(town)[0].geonameid
    profile = profile_of(*site(contacts=[OFFICE, "Склад: ул. Мира, 7"]))
    assert [address.city for address in profile.addresses] == ["Самара", "Самара"]
    printed, inferred = apply_correction(profile, Correction(geonameid)).addresses
    assert printed == profile.addresses[0]
    assert (inferred.city, inferred.geonameid, inferred.street) == (town, geonameid, "Мира")
