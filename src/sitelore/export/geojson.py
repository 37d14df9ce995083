"""Profiles as GeoJSON: a point for each place of each site."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from msgspec.structs import replace

from sitelore.export.rows import profile_row
from sitelore.export.text import write_json_list
from sitelore.model.profile import Profile


def write_geojson(profiles: Iterable[Profile], out: BinaryIO) -> None:
    features = (feature for profile in profiles for feature in _features(profile))
    write_json_list({"type": "FeatureCollection"}, "features", features, out)


def _features(profile: Profile) -> Iterator[dict[str, object]]:
    """The properties are flat, since GIS programs show nothing nested."""
    for rank, place in enumerate(profile.places):
        addresses = [address for address in profile.addresses if address.geonameid == place.geonameid]
        row = profile_row(replace(profile, places=[place], addresses=addresses))
        point = [row.pop("lon"), row.pop("lat")]
        del row["other_places"], row["reason"]
        yield {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": point},
            "properties": {**row, "precision": place.precision, "is_main": not rank},
        }
