import pytest

from sitelore import Profile, Store
from sitelore.model.profile import SitePlace
from sitelore.places.resolve import find_place
from sitelore.store import profiles
from sitelore.store.map import Box, clusters, extent, sites_in
from sitelore.web.atlas import cities_in

WORLD = Box(-180, -90, 180, 90)
SITES = {"Самара": 40, "Тольятти": 2, "Хабаровск": 1}


@pytest.fixture
def connection(tmp_path):
    with Store(tmp_path / "map.db") as store:
        for city, number in SITES.items():
            for n in range(number):
                place = SitePlace.of(find_place(city), 1, [])
                place.lat += 0.05 * (n == 39)  # one house of its own
                profiles.save(store.connection, Profile(site=f"{city}{n}", scope="local", places=[place]))
        yield store.connection


@pytest.mark.parametrize(("zoom", "sizes"), [(3, [42, 1]), (8, [40, 2, 1]), (13, [39, 2, 1, 1])])
def test_clusters_part_as_the_map_comes_closer(connection, zoom, sizes):
    assert [cluster.sites for cluster in clusters(connection, WORLD, zoom)] == sizes


def test_a_cluster_stands_on_its_largest_place_and_its_box_holds_its_sites(connection):
    volga, _ = clusters(connection, WORLD, 3)
    assert find_place(str(volga.geonameid)).name == "Самара"
    assert volga.places == 2
    assert len(sites_in(connection, volga.box, 100)) == volga.sites


def test_only_the_viewport_is_given(connection):
    assert [cluster.sites for cluster in clusters(connection, Box(100, 40, 150, 60), 3)] == [1]


def test_the_map_opens_without_the_far_few(connection):
    assert sorted(sites_in(connection, extent(connection), 100))[-1].startswith("Тольятти")


def test_thinly_peopled_country_has_names_beside_crowded_country():
    assert {"Шанхай", "Якутск"} <= {city.name for city in cities_in(Box(60, 5, 150, 70), "ru")}
