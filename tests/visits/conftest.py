import pytest
from mmdb_writer import MMDBWriter
from netaddr import IPSet

from sitelore.sources.visits import Geolocator, read_visits
from tests.visits.samples import NETWORKS


@pytest.fixture(scope="session")
def write_database(tmp_path_factory):
    def write(records, kind="Test-City"):
        writer = MMDBWriter(ip_version=6, ipv4_compatible=True, database_type=kind)
        for network, record in records.items():
            writer.insert_network(IPSet([network]), record)
        path = tmp_path_factory.mktemp("geo") / "city.mmdb"
        writer.to_db_file(str(path))
        return path

    return write


@pytest.fixture(scope="session")
def geo_db(write_database):
    return write_database(
        {
            network: {"city": {"names": {"en": name}}, "location": {"latitude": lat, "longitude": lon}}
            for network, (name, lat, lon) in NETWORKS.items()
        }
    )


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("sitelore.places.ip.user_cache_path", lambda name: tmp_path / "cache")


@pytest.fixture
def save(tmp_path):
    def save(content, name="visits"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def read(save, geo_db):
    def read(content, site="a.example", log_format=None, count=None):
        return read_visits(save(content), Geolocator(geo_db), site, log_format, count)

    return read
