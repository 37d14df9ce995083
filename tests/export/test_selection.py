import pytest

from sitelore import Profile, SiteloreError, Store
from sitelore.export.filters import parse_selection
from sitelore.location.seats import scope_of
from sitelore.model.profile import SitePlace
from sitelore.places.resolve import resolve_place
from sitelore.store import profiles, selection

SITES = {
    "a_b": {"Самара": 0.99},
    "c": {"Тольятти": 0.6},
    "d": {"Казань": 0.95, "Самара": 0.5},
    "e": {"Москва": 0.95, "Химки": 0.95, "Казань": 0.5},
    "f": {"Berlin": 0.95, "Hamburg": 0.95},
    "g": {},
}


@pytest.fixture(scope="module")
def connection(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("selection") / "lore.db") as store:
        for site, confidences in SITES.items():
            places = [SitePlace.of(resolve_place(name), sure, []) for name, sure in confidences.items()]
            profiles.save(store._db, Profile(site=site, places=places, scope=scope_of(places)))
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
    "filters", [{"place": "Самарра-Х"}, {"country": "QQ"}, {"changed_since": "01.02.2026"}]
)
def test_a_bad_filter_is_named(filters):
    with pytest.raises(SiteloreError, match=next(iter(filters.values()))):
        parse_selection(**filters)
