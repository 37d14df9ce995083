import bz2
import gzip

import osmium
import pytest

from sitelore import read
from sitelore.engine.streets import import_streets
from sitelore.store import Store, streets
from tests.sites import page


def tags(**values):
    return "".join(f'<tag k="{key.replace("__", ":")}" v="{value}"/>' for key, value in values.items())


def address(street, number, **more):
    return tags(addr__street=street, addr__housenumber=number, **more)


def node(number, lat, lon, inside=""):
    return f'<node id="{number}" lat="{lat}" lon="{lon}">{inside}</node>'


def way(number, nodes, inside=""):
    references = "".join(f'<nd ref="{each}"/>' for each in nodes)
    return f'<way id="{number}">{references}{inside}</way>'


def relation(number, kind, member, role, inside):
    return f'<relation id="{number}"><member type="{kind}" ref="{member}" role="{role}"/>{inside}</relation>'


# An invented corner of Samara. Ways come first, as Overpass writes them.
OBJECTS = [
    way(1, [1, 2, 3, 1], address("Ново-Садовая улица", "106А", building="yes")),
    way(2, [4, 5, 999], tags(highway="residential", name="Тихая улица")),
    way(3, [4, 5, 6, 4]),
    way(4, [1, 2], tags(highway="primary", name="улица Льва Толстого", old_name="Москательная улица")),
    node(1, 53.210, 50.150),
    node(2, 53.210, 50.153),
    node(3, 53.213, 50.150),
    node(4, 53.220, 50.160),
    node(5, 53.220, 50.163),
    node(6, 53.223, 50.160),
    node(7, 53.2112, 50.1512, address("Ново-Садовая улица", "106А", shop="bakery")),
    node(8, 53.201, 50.141, address("улица Льва Толстого", "5;7")),
    node(9, 53.202, 50.142, address("переулок Толстого", "5")),
    node(10, 53.203, 50.143, address("Заводской проезд", "10 к2", addr__city="г. Самара")),
    node(11, 53.204, 50.144, tags(addr__housenumber="8")),
    node(12, 53.205, 50.145, address("Лесная улица", "1")),
    node(13, 53.265, 50.225, address("Лесная улица", "1")),
    node(14, 53.206, 50.146, address("Дачная улица", "2", addr__city="Малые Дубравушки")),
    node(15, 53.510, 49.420, address("улица Мира", "3")),
    relation(1, "way", 3, "outer", address("Тихая улица", "2", type="multipolygon")),
    relation(2, "node", 11, "house", tags(type="associatedStreet", name="Тихая улица")),
]
MAP = f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">{"".join(OBJECTS)}</osm>'.encode()


@pytest.fixture(scope="module")
def extract(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps") / "samara.osm"
    path.write_bytes(MAP)
    return path


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "sites.db") as store:
        yield store


def scan(store, line):
    store.add([read(page(f"<h1>Контакты</h1><p>Наш адрес: {line}</p>", "Контакты"))])
    store.refresh()
    return store.require("firm.example")


@pytest.mark.parametrize(
    ("line", "check", "precision", "point"),
    [
        ("г. Самара, ул. Новосадовая, д. 106-а", "house found", "house", (53.211, 50.151)),
        ("г. Самара, ул. Толстого, 7", "house found", "house", (53.201, 50.141)),
        ("г. Самара, Толстого, д. 5", "house found", "house", (53.201, 50.141)),
        ("г. Самара, пер. Толстого, 5", "house found", "house", (53.202, 50.142)),
        ("г. Самара, ул. Москательная, 5", "house found", "house", (53.201, 50.141)),
        ("г. Самара, Заводской пр., 10, корп. 2", "house found", "house", (53.203, 50.143)),
        ("г. Самара, Заводской проезд, 10/2", "house found", "house", (53.203, 50.143)),
        ("г. Самара, ул. Тихая, 2", "house found", "house", (53.221, 50.161)),
        ("г. Самара, ул. Тихая, 8", "house found", "house", (53.204, 50.144)),
        ("г. Тольятти, ул. Мира, 3", "house found", "house", (53.51, 49.42)),
        ("г. Самара, Заводской проезд, 10", "street only", "street", (53.203, 50.143)),
        ("г. Самара, ул. Лесная, 1", "street only", "city", None),
        ("г. Самара, ул. Мира, 3", "not found", "city", None),
        ("г. Самара, ул. Дачная, 2", "not found", "city", None),
        ("г. Самара, ул. Алексея Толстого, 5", "not found", "city", None),
        ("г. Самара, Тихий переулок, 2", "not found", "city", None),
        ("г. Омск, ул. Тихая, 2", "area not covered", "city", None),
    ],
)
def test_checks_an_address(store, extract, line, check, precision, point):
    import_streets(store, [extract])
    profile = scan(store, line)
    (found,), (place,) = profile.addresses, profile.places
    assert (found.street_check, found.precision, place.precision) == (check, precision, precision)
    assert (found.lat, found.lon) == (place.lat, place.lon) == (point or (place.lat, place.lon))


def test_updates_stored_sites_once(store, extract):
    assert streets.load(store._db) is None
    assert scan(store, "г. Самара, ул. Тихая, 2").addresses[0].street_check is None
    import_streets(store, [extract])
    assert store.require("firm.example").places[0].precision == "house"
    before = list(store._db.iterdump())
    import_streets(store, [extract])
    assert list(store._db.iterdump()) == before


def test_a_newer_extract_replaces_the_older(store, extract, tmp_path):
    newer = tmp_path / "newer.osm"
    newer.write_bytes(MAP.replace(b"5;7", b"5"))
    scan(store, "г. Самара, ул. Толстого, 7")
    import_streets(store, [extract])
    for path, check in (tmp_path / "missing.osm", "house found"), (newer, "street only"):
        import_streets(store, [path], replace=True)
        assert store.require("firm.example").addresses[0].street_check == check


@pytest.mark.parametrize("name", ["a.osm.gz", "a.osm.bz2", "a.osm.pbf", "КАРТА.OSM", "map"])
def test_reads_each_format(store, extract, tmp_path, name):
    path = tmp_path / name
    if path.suffix == ".pbf":
        with osmium.SimpleWriter(path) as writer:
            osmium.apply(extract, writer)
    else:
        path.write_bytes({".gz": gzip.compress, ".bz2": bz2.compress}.get(path.suffix, bytes)(MAP))
    assert import_streets(store, [path]) == []
    assert scan(store, "г. Самара, ул. Тихая, 2").places[0].precision == "house"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.osm", MAP[:-300]),
        ("a.osm", b""),
        ("a.pbf", b"<html>"),
        ("a.osm", b'<osm version="0.6"/>'),
        ("a", None),
    ],
)
def test_stores_nothing_of_a_bad_file(store, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    (message,) = import_streets(store, [tmp_path / name])
    assert message.startswith(f"{tmp_path / name}: ")
    assert streets.load(store._db) is None


def test_command_goes_on_after_a_bad_file(run, extract):
    result = run("import-streets", "missing.pbf", extract)
    assert result.returncode == 1
    assert "read 11 addresses and 2 pieces of road" in result.stderr
    assert "sitelore: missing.pbf: No such file" in result.stderr
