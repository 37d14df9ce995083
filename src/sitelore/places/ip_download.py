"""Downloads DB-IP's free city database."""

import gzip
import shutil
import zlib
from datetime import date, timedelta
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from sitelore.model.errors import SiteloreError
from sitelore.places.ip import GeoDatabase, downloaded_database

DB_IP = "https://download.db-ip.com/free/dbip-city-lite-{month}.mmdb.gz"
CREDIT = "IP Geolocation by DB-IP (https://db-ip.com), CC BY 4.0"
_TIMEOUT_SECONDS = 60


def download_geo_database(url: str = DB_IP) -> Path:
    """Fetch a gzipped MMDB file into the user's cache. The old file stays until the new one is whole."""
    if not url.startswith(("https://", "http://")):
        raise SiteloreError(f"{url}: not an http or https address")
    target = downloaded_database()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            fresh = Path(folder, target.name)
            _fetch_newest(url, fresh)
            GeoDatabase(fresh).close()
            fresh.replace(target)
    except SiteloreError as error:
        raise SiteloreError(f"{url}: the download is not a city database") from error
    except (OSError, EOFError, ValueError, HTTPException, zlib.error) as error:
        raise SiteloreError(f"{url}: the download failed ({error})") from error
    return target


def _fetch_newest(url: str, path: Path) -> None:
    """A month's file appears some days into it; until then, last month's is the newest."""
    today = date.today()
    try:
        _fetch(url.replace("{month}", f"{today:%Y-%m}"), path)
    except HTTPError as error:
        if error.code != HTTPStatus.NOT_FOUND or "{month}" not in url:
            raise
        _fetch(url.replace("{month}", f"{today - timedelta(days=today.day):%Y-%m}"), path)


def _fetch(url: str, path: Path) -> None:
    request = Request(url, headers={"User-Agent": "sitelore"})
    with urlopen(request, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
        shutil.copyfileobj(gzip.GzipFile(fileobj=response), file)
