import gzip
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sitelore.model.errors import SiteloreError
from sitelore.places.ip import GeoDatabase, open_geo_database
from sitelore.places.ip_download import download_geo_database
from tests.visits.samples import MOSCOW, SAMARA


@pytest.mark.parametrize(
    "address", ["5.1.2.3", "5.1.2.3:443", "2a02:1::5", "[2a02:1::5]:443", "::ffff:5.1.2.3"]
)
def test_spellings_of_an_address(geo_db, address):
    assert GeoDatabase(geo_db).locate(address).geonameid == SAMARA


@pytest.mark.parametrize("address", ["9.9.9.9", "", "a.example", "5.1.2", "5.1.2.3\0"])
def test_no_place(geo_db, address):
    assert GeoDatabase(geo_db).locate(address) is None


def test_a_flat_schema_with_small_networks(write_database):
    records = {
        "5.1.0.0/26": {"city": "Samara", "latitude": 53.2, "longitude": 50.15},
        "5.1.0.64/26": {"city": "Moscow", "lat": "55.75", "lng": "37.62"},
        "5.1.0.128/26": {"city": "", "latitude": 55.75, "longitude": 37.62},
    }
    places = map(GeoDatabase(write_database(records)).locate, ["5.1.0.1", "5.1.0.65", "5.1.0.129"])
    assert [place and place.geonameid for place in places] == [SAMARA, MOSCOW, None]


def test_wrong_databases(save, write_database, tmp_path):
    countries = write_database({"5.1.0.0/16": {"country": "RU"}}, kind="Test-Country")
    for path, cause in (countries, "no cities"), (save("text"), "not an MMDB"), (tmp_path / "no", "No such"):
        with pytest.raises(SiteloreError, match=cause):
            GeoDatabase(path)


@pytest.fixture
def server(geo_db):
    whole = gzip.compress(geo_db.read_bytes())
    files = {"/cut": whole[:-20], "/page": b"<html>", "/text": gzip.compress(b"text")}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if self.path in (f"/{date.today():%Y-%m}", "/gone") else 200)
            self.end_headers()
            self.wfile.write(files.get(self.path, whole))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("bad", ["cut", "page", "text", "gone"])
def test_last_months_file_is_downloaded_and_a_bad_one_does_not_replace_it(server, bad):
    path = download_geo_database(f"{server}/{{month}}")
    with pytest.raises(SiteloreError, match="download"):
        download_geo_database(f"{server}/{bad}")
    assert list(path.parent.iterdir()) == [path]
    assert open_geo_database().locate("5.1.0.1").geonameid == SAMARA
