"""Rebuilds the tables in src/sitelore/places/data: python -m tools.build_gazetteer"""

from array import array
from collections.abc import Mapping

from marisa_trie import BytesTrie, Trie

from sitelore.places.tables import BAND, DATA, DEGREE, REGION
from tools.gazetteer import (
    common_words,
    countries,
    districts,
    hints,
    name_index,
    naming,
    phone_codes,
    postcodes,
    regions,
    sources,
)
from tools.gazetteer.sources import Record


def write(name: str, content: bytes) -> None:
    """Replace the file whole: writing into it would crash a process that has it mapped."""
    draft = DATA / f"{name}.new"
    draft.write_bytes(content)
    draft.replace(DATA / name)


def label(place: Record) -> str:
    others = (language + name for language, name in sorted(place.names.items()) if name != place.name)
    return "\t".join((place.region or place.country, place.name, *others))


def write_places(places: list[Record]) -> None:
    places = sorted(places, key=lambda p: (round(p.lat * DEGREE) // BAND, round(p.lon * DEGREE), p.geonameid))
    labels = Trie(sorted(map(label, places)))
    write("labels.marisa", labels.tobytes())
    columns = (
        [place.geonameid for place in places],
        [round(place.lat * DEGREE) for place in places],
        [round(place.lon * DEGREE) for place in places],
        [place.population for place in places],
        [REGION if place.is_region else place.parent.geonameid if place.parent else 0 for place in places],
        [labels[label(place)] for place in places],
        sorted(range(len(places)), key=lambda row: places[row].geonameid),
    )
    write("places.bin", b"".join(array("i", column).tobytes() for column in columns))


def write_table(name: str, rows: Mapping[str, str] | Mapping[str, bytes]) -> None:
    pairs = ((key, value.encode() if isinstance(value, str) else value) for key, value in rows.items())
    write(f"{name}.marisa", BytesTrie(sorted(pairs)).tobytes())


def main() -> None:
    naming.name_settlements()
    districts.assign_parents()
    naming.name_regions(regions.regions())
    write_places([*sources.settlements(), *regions.regions().values()])
    write_table("regions", regions.table())
    write_table("countries", countries.table() | {"=languages": " ".join(common_words.marked_languages())})
    write_table("names", name_index.table())
    # The rest look places up in the tables above.
    write_table("hosts", hints.hosts())
    write_table("landmarks", hints.landmarks())
    write_table("subjects", hints.subjects())
    write_table("phones", phone_codes.table())
    write_table("postcodes", postcodes.table())


if __name__ == "__main__":
    main()
