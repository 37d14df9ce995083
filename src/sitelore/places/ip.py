"""Finds the place of an IP address in any city database in the MMDB format."""

import socket
from pathlib import Path
from typing import Any

import maxminddb
from platformdirs import user_cache_path

from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.places import gazetteer

_IPV4_IN_IPV6 = bytes(10) + b"\xff\xff"
_NETWORKS_KEPT = 200_000


def downloaded_database() -> Path:
    """Where `sitelore download-geo-db` puts its file."""
    return user_cache_path("sitelore") / "dbip-city-lite.mmdb"


def open_geo_database(path: Path | None = None) -> "GeoDatabase":
    """The database at `path`, or else the downloaded one."""
    if not path and not downloaded_database().exists():
        raise SiteloreError(
            "placing IP addresses needs a database: run `sitelore download-geo-db`, or give --geo-db FILE"
        )
    return GeoDatabase(path or downloaded_database())


class GeoDatabase:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._reader = maxminddb.open_database(path)
        except OSError as error:
            raise SiteloreError(f"{path}: {error.strerror or error}") from error
        except (maxminddb.InvalidDatabaseError, ValueError) as error:
            raise SiteloreError(f"{path}: not an MMDB file; if it is compressed, unpack it") from error
        metadata = self._reader.metadata()
        kind = metadata.database_type.lower()
        if "city" not in kind and ("country" in kind or "asn" in kind):
            self.close()
            raise SiteloreError(f"{path}: {metadata.database_type} has no cities; give a city database")
        self._has_ipv6 = metadata.ip_version == 6
        self._networks: dict[bytes, Place | None] = {}

    def close(self) -> None:
        self._reader.close()

    def locate(self, address: str) -> Place | None:
        """None if the text is no address, or the database names no city for it."""
        packed = pack_address(address)
        return self.locate_packed(packed) if packed else None

    def locate_packed(self, address: bytes) -> Place | None:
        is_ipv4 = len(address) == 4
        network = address[: 3 if is_ipv4 else 6]  # databases seldom divide a /24 or a /48
        if network in self._networks or not (is_ipv4 or self._has_ipv6):
            return self._networks.get(network)
        text = socket.inet_ntop(socket.AF_INET if is_ipv4 else socket.AF_INET6, address)
        try:
            record, prefix = self._reader.get_with_prefix_len(text)
        except (maxminddb.InvalidDatabaseError, UnicodeError) as error:
            raise SiteloreError(f"{self._path}: the database is damaged") from error
        place = _place_of(record) if isinstance(record, dict) else None
        if prefix <= 8 * len(network):
            if len(self._networks) >= _NETWORKS_KEPT:
                self._networks.clear()
            self._networks[network] = place
        return place


def pack_address(text: str) -> bytes | None:
    """The 4 or 16 bytes of an address, which may have a port, brackets or a zone."""
    text = text.strip()
    try:
        if text.count(":") < 2:
            return socket.inet_pton(socket.AF_INET, text.partition(":")[0])
        packed = socket.inet_pton(socket.AF_INET6, text.lstrip("[").partition("]")[0].partition("%")[0])
    except (OSError, ValueError):
        return None
    return packed.removeprefix(_IPV4_IN_IPV6)


def _place_of(record: dict[str, Any]) -> Place | None:
    """Schemas differ, but all have coordinates. Without a city, those are just the middle of a country."""
    if not (record.get("city") or record.get("city_name")):
        return None
    point: Any = record["location"] if isinstance(record.get("location"), dict) else record
    try:
        lat, lon = point.get("latitude", point.get("lat")), point.get("longitude", point.get("lng"))
        return gazetteer.nearest(float(lat), float(lon))
    except (TypeError, ValueError):
        return None
