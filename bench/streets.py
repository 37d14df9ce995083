"""Respells a map's addresses as people write them, and counts those that reach the right house.

    python bench/streets.py FOLDER [--each 1000] [--seed 1] [--misses]

The folder holds OpenStreetMap extracts. Each address is put on a contact page, which is read and judged
like any other. The spellings are simulated. Then the same is done for houses that the map does not have.
"""

import argparse
import random
import re
import tempfile
import time
from collections import Counter, defaultdict
from html import escape
from pathlib import Path

from sitelore import Page, judge, merge, read
from sitelore.engine.streets import import_streets
from sitelore.model.profile import SiteAddress
from sitelore.model.streets import MapHouse
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.places.streets import Streets, check_addresses
from sitelore.sources.osm import read_map
from sitelore.store import Store, streets

_RU_TYPES = {
    "улица": ["ул.", "ул.", "ул", "улица", "Ул.", ""],
    "проспект": ["пр.", "пр-т", "просп.", "пр-кт", "проспект"],
    "переулок": ["пер.", "пер", "переулок"],
    "проезд": ["пр.", "пр-д", "проезд"],
    "бульвар": ["б-р", "бул.", "бульвар"],
    "шоссе": ["ш.", "шоссе"],
    "площадь": ["пл.", "площадь"],
}
_RU_WORDS = {
    "Большая": ["Б.", "Бол."],
    "Академика": ["Ак.", "акад.", ""],
    "Карла": ["К.", ""],
    "Клары": ["К.", ""],
    "Розы": ["Р.", ""],
    "1-я": ["1-ая", "Первая", "1"],
    "2-я": ["2-ая", "Вторая", "2"],
    "3-я": ["3-ья", "Третья"],
    "1-й": ["1-ый", "Первый"],
    "2-й": ["2-ой", "Второй"],
}
_RU_BUILDINGS = {"к": [" к", "к", ", корп. ", " корпус ", ", к. "], "с": [" с", "с", ", стр. ", " строение "]}
_EN_WORDS = {
    "Street": ["St", "St."],
    "Avenue": ["Ave", "Ave.", "Av"],
    "Road": ["Rd", "Rd."],
    "Boulevard": ["Blvd", "Blvd."],
    "Place": ["Pl", "Pl."],
    "Drive": ["Dr", "Dr."],
    "Lane": ["Ln"],
    "Court": ["Ct"],
    "Parkway": ["Pkwy"],
    "Turnpike": ["Tpke"],
    "Terrace": ["Ter"],
    "West": ["W", "W."],
    "North": ["N", "N."],
    "Saint": ["St."],
}


def in_russian(house: MapHouse, number: str, rng: random.Random) -> str:
    words = house.street.split()
    kind = next((word for word in words if word in _RU_TYPES), "")
    name = " ".join(rng.choice([word, *_RU_WORDS.get(word, [])]) for word in words if word != kind).strip()
    short = rng.choice(_RU_TYPES.get(kind, [""]))
    street = rng.choice([f"{short} {name}", f"{short} {name}", f"{name} {short}"]).strip()
    street = street.replace(". ", rng.choice([". ", ". ", "."])).replace("ё", rng.choice("ёе"))
    number = re.sub(
        r"(?<=\d)[А-Я]", lambda m: rng.choice([m[0], m[0].lower(), f"-{m[0]}", f" {m[0]}"]), number
    )
    number = re.sub(r" ?([кс])(?=[\dА-Я])", lambda m: rng.choice(_RU_BUILDINGS[m[1]]), number)
    number = (
        rng.choice([", ", ", д. ", " д.", ", дом ", " "]) + number if number[0].isdigit() else f", {number}"
    )
    city = rng.choice(["г. ", "г.", "", "город "]) + gazetteer.name_in(_city(house), "ru")
    postcode = rng.choice(["", f"{house.postcode}, " if house.postcode else ""])
    unit = rng.choice(["", "", ", оф. 12", ", офис 305", ", 2 этаж"])
    return rng.choice([f"{postcode}{city}, {street}{number}{unit}"] * 4 + [f"{street}{number}{unit}, {city}"])


def in_english(house: MapHouse, number: str, rng: random.Random) -> str:
    street = " ".join(rng.choice([word, *_EN_WORDS.get(word, [])]) for word in house.street.split())
    street = re.sub(r"(?<=\d)(st|nd|rd|th)\b", lambda m: rng.choice([m[0], m[0], ""]), street)
    city = _city(house)
    unit = rng.choice(["", "", ", Suite 200", " Apt 3", " #4"])
    postcode = rng.choice([house.postcode] * 3 + [""])
    return f"{number} {street}{unit}, {house.city or city.name}, {(city.region or '')[3:]} {postcode}".strip()


def _city(house: MapHouse):
    return gazetteer.nearest(round(house.lat, 2), round(house.lon, 2))


def check(line: str, database: Streets) -> SiteAddress | None:
    title, label = ("Contact us", "Our address") if line.isascii() else ("Контакты", "Наш адрес")
    html = f"<title>{title}</title><h1>{title}</h1><p>{label}: {escape(line)}</p>"
    profile = judge(merge(read(Page("https://firm.example/contacts", html.encode())).facts))
    return next(iter(check_addresses(profile, database).addresses), None)


def measure(houses: list[MapHouse], database: Streets, args: argparse.Namespace) -> Counter[str]:
    rng, counts = random.Random(args.seed), Counter[str]()
    # A map may give one address to a building and to the shops in it. Each of those points is right.
    points, taken = defaultdict(list), defaultdict(set)
    for house in houses:
        name = frozenset(house.street.split())
        for number in house.numbers:
            points[name, number.lower().replace(" ", "")].append((house.lat, house.lon))
            taken[name.difference(_RU_TYPES)].update(int(each) for each in re.findall(r"\d+", number)[:1])
    for house in rng.sample(houses, min(args.each, len(houses))):
        name, number = frozenset(house.street.split()), house.numbers[0].strip()
        respell = in_english if house.street.isascii() else in_russian
        line = respell(house, number, rng)
        found = check(line.upper() if rng.random() < 0.05 else line, database)
        if found and found.street_check == "house found":
            right = points[name, number.lower().replace(" ", "")]
            is_right = any(great_circle_km(found.lat, found.lon, *point) < 0.001 for point in right)
            outcome = "right" if is_right else "wrong"
        else:
            outcome = found.street_check if found and found.street_check else "address not read"
        counts[outcome] += 1
        if args.misses and outcome != "right":
            print(
                f"  {outcome}: {line} -> {found and (found.city, found.street, found.house, found.building)}"
            )
        free = rng.choice([n for n in range(1, 300) if n not in taken[name.difference(_RU_TYPES)]])
        line = respell(house, re.sub(r"\d+", str(free), number, count=1), rng)
        if number[0].isdigit() and (found := check(line, database)) and found.street_check == "house found":
            counts["invented, yet found"] += 1
            print(f"  invented, yet found: {line}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=1000, help="addresses from each extract")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    files = sorted(args.folder.iterdir())
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "streets.db")) as store:
        start = time.process_time()
        import_streets(store, files, say=print)
        print(f"imported in {time.process_time() - start:.1f} CPU seconds")
        for path in files:
            houses = [each for each in read_map(path) if isinstance(each, MapHouse) and _city(each)]
            counts = measure(houses, streets.load(store._db), args)
            total = min(args.each, len(houses))
            shown = {"right": 0, "wrong": 0, "invented, yet found": 0} | counts
            print(f"{path.name}: {counts['right'] / total:.1%} of {total:,} right; {shown}")


if __name__ == "__main__":
    main()
