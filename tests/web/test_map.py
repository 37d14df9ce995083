import pytest

from sitelore import Profile, Store
from sitelore.model.profile import SitePlace
from sitelore.places.resolve import find_place
from sitelore.store import profiles
from sitelore.store.map import Box
from sitelore.web.atlas import cities_in

WORLD = Box(-180, -90, 180, 90)
SITES = {"Самара": 40, "Тольятти": 2, "Хабаровск": 1}


@pytest.fixture
def places(tmp_path):
    with Store(tmp_path / "map.db") as store:
        for city, number in SITES.items():
            for n in range(number):
                place = SitePlace.of(find_place(city), 1, [])
                place.lat += 0.05 * (n == 39)  # one house of its own
                profiles.save(store._db, Profile(site=f"{city}{n}", scope="local", places=[place]))
        yield store.map


@pytest.mark.parametrize(("zoom", "sizes"), [(3, [42, 1]), (8, [40, 2, 1]), (13, [39, 2, 1, 1])])
def test_clusters_part_as_the_map_comes_closer(places, zoom, sizes):
    assert [cluster.sites for cluster in places.clusters(WORLD, zoom)] == sizes


def test_a_cluster_stands_on_its_largest_place_and_its_box_holds_its_sites(places):
    volga, _ = places.clusters(WORLD, 3)
    assert find_place(str(volga.geonameid)).name == "Самара"
    assert volga.places == 2
    assert len(places.sites_in(volga.box, 100)) == volga.sites


def test_only_the_viewport_is_given(places):
    assert [cluster.sites for cluster in places.clusters(Box(100, 40, 150, 60), 3)] == [1]


def test_the_map_opens_without_the_far_few(places):
    assert sorted(places.sites_in(places.extent(), 100))[-1].startswith("Тольятти")


def test_thinly_peopled_country_has_names_beside_crowded_country():
    assert {"Шанхай", "Якутск"} <= {city.name for city in cities_in(Box(60, 5, 150, 70), "ru")}
