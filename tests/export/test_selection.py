import pytest

from sitelore import Profile, SiteloreError, Store
from sitelore.export.filters import parse_selection
from sitelore.export.rows import profile_row
from sitelore.location.seats import scope_of
from sitelore.model.industry import Industry
from sitelore.model.owner import Identifier, Organisation
from sitelore.model.profile import SiteAddress, SitePlace
from sitelore.places.resolve import resolve_place
from sitelore.store import profiles, selection
from sitelore.store.map import Box, Map
from sitelore.store.report import build_report

SITES = {
    "a_b": {"Самара": 0.99},
    "c": {"Тольятти": 0.6},
    "d": {"Казань": 0.95, "Самара": 0.5},
    "e": {"Москва": 0.95, "Химки": 0.95, "Казань": 0.5},
    "f": {"Berlin": 0.95, "Hamburg": 0.95},
    "g": {},
}
DETAILS = {
    "c": {"aliases": ["old.example"], "industry": Industry(code="43", section="F")},
    "d": {
        "organisation": Organisation(
            name="Окна на Волге",
            legal_name="ООО «Волга-Пласт»",
            phones=["+78432000000"],
            identifiers=[Identifier("ru.inn", "6316000000")],
        ),
        "addresses": [
            SiteAddress(city="Казань", street=None, house=None, text="Баумана, 1", geonameid=551487),
            SiteAddress(
                city="Самара", street=None, house=None, text="Мира, 2", geonameid=499099, phone="+78462000000"
            ),
        ],
        "industry": Industry(code="86", section="Q"),
    },
}


@pytest.fixture(scope="module")
def connection(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("selection") / "lore.db") as store:
        for site, confidences in SITES.items():
            places = [SitePlace.of(resolve_place(name), sure, []) for name, sure in confidences.items()]
            profile = Profile(site=site, places=places, scope=scope_of(places), **DETAILS.get(site, {}))
            profiles.save(store._db, profile)
        yield store._db


@pytest.mark.parametrize(
    ("filters", "sites"),
    [
        ({}, "a_b c d e f g"),
        ({"place": "Samara"}, "a_b d"),
        ({"place": "RU-SAM"}, "a_b c d"),
        ({"place": "Самара", "min_confidence": 0.9}, "a_b"),
        ({"country": "Germany"}, "f"),
        ({"country": "de"}, "f"),
        ({"scope": "none"}, "g"),
        ({"scope": "multi"}, "d e f"),
        ({"min_confidence": 0.9}, "a_b d e f"),
        ({"min_confidence": 0.9, "scope": "local"}, "a_b d e"),
        ({"min_confidence": 0.9, "scope": "multi"}, "f"),
        ({"min_confidence": 0.9, "scope": "none"}, ""),
        ({"name": "_B"}, "a_b"),
        ({"name": "%"}, ""),
        ({"name": "https://www.Old.example/about?a=1"}, "c"),
        ({"name": "окна на волге"}, "d"),
        ({"name": "ООО Волга Пласт"}, "d"),
        ({"name": "6316000000"}, "d"),
        ({"industry": "43"}, "c"),
        ({"industry": "Q", "place": "Самара"}, "d"),
        ({"changed_since": "2020-01-01T10:00+03:00", "scope": "none"}, "g"),
        ({"changed_since": "2999-01-01"}, ""),
    ],
)
def test_filters(connection, filters, sites):
    chosen = parse_selection(**filters)
    found = list(selection.profiles(connection, chosen))
    assert [profile.site for profile in found] == sites.split()
    assert selection.count(connection, chosen) == len(found)
    assert all(place.confidence >= chosen.min_confidence for profile in found for place in profile.places)
    assert all(chosen.scope in (None, profile.scope) for profile in found)


def test_a_page_of_results(connection):
    assert [each.site for each in selection.profiles(connection, parse_selection(), 2, 1)] == ["c", "d"]


@pytest.mark.parametrize(
    "filters",
    [{"place": "Самарра-Х"}, {"country": "QQ"}, {"changed_since": "01.02.2026"}, {"industry": "zzz"}],
)
def test_a_bad_filter_is_named(filters):
    with pytest.raises(SiteloreError, match=next(iter(filters.values()))):
        parse_selection(**filters)


def test_a_row_has_the_place_that_was_asked_for(connection):
    chosen = parse_selection(place="Самара")
    row = profile_row(selection.seen_from(profiles.load(connection, "d"), chosen))
    shown = [row[name] for name in ("city", "confidence", "address", "phone", "other_places")]
    assert shown == ["Самара", 0.5, "Мира, 2", "+78462000000", "Казань"]


def test_a_city_of_another_country_is_not_suggested():
    with pytest.raises(SiteloreError, match="Germany has no city or region called 'Moscow'"):
        parse_selection(place="Moscow", country="Germany")
    with pytest.raises(SiteloreError) as refusal:
        parse_selection(place="Moskow", country="Germany")
    assert "Moscow" not in getattr(refusal.value, "suggestions", ())


def test_the_report_and_the_map_count_by_industry(connection):
    report = build_report(connection, parse_selection(place="RU-SAM"))
    assert (report.sites, [(line.code, line.sites) for line in report.industries]) == (
        3,
        [("43", 1), ("86", 1)],
    )
    assert Map(connection).sites_in(Box(-180, -90, 180, 90), 9, ["43"]) == ["c"]
