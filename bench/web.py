"""Times the map, the list and the other views through HTTP, on a store of simulated profiles.

    python bench/web.py sites.db [--sites 100000]

The store is made once. Its sites lie in the world's towns, in proportion to their size, and four fifths in
Russia; a third of the places have a house's own point. The peer is the usual recipe for a clustered map,
which sends every point to the browser: only its query and its JSON are timed.
Times are those of the CPU, for the server and its client together.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import median
from threading import Thread

import httpx

from sitelore.industry.nace import divisions, section_of
from sitelore.model.industry import Industry
from sitelore.model.keywords import Keyword
from sitelore.model.profile import Evidence, Profile, SiteAddress, SitePlace
from sitelore.places import gazetteer
from sitelore.store import Store, profiles
from sitelore.web import Settings, create_app
from sitelore.web.server import listen, server_for, url_of

RUNS = 10
REQUESTS = {
    "map: the world": "/api/map/clusters?bbox=-180,-60,180,80&zoom=2",
    "map: European Russia": "/api/map/clusters?bbox=25,43,65,66&zoom=5",
    "map: around Moscow": "/api/map/clusters?bbox=35,54.5,40,57&zoom=8",
    "map: Moscow": "/api/map/clusters?bbox=37.1,55.5,38.1,56&zoom=10",
    "map: streets of Moscow": "/api/map/clusters?bbox=37.58,55.73,37.66,55.77&zoom=14",
    "map: a cluster's sites": "/api/map/sites?bbox=37.5,55.7,37.7,55.8",
    "map: the world, an industry": "/api/map/clusters?bbox=-180,-60,180,80&zoom=2&industry=43",
    "map: Moscow, an industry": "/api/map/clusters?bbox=37.1,55.5,38.1,56&zoom=10&industry=43",
    "map: city names": "/api/map/cities?bbox=25,43,65,66",
    "list: first page": "/sites",
    "list: last page": "/sites?page=1000000",
    "list: a city": "/sites?place=Москва",
    "list: a country, sure": "/sites?country=RU&min_confidence=0.9",
    "list: a part of the name": "/sites?name=777",
    "list: an industry": "/sites?industry=F",
    "start page": "/",
    "a site's page": "/sites/site7.example",
    "overview": "/overview",
    "place suggestions": "/api/places?q=нов",
}


def simulated_profiles(number: int) -> Iterator[Profile]:
    rng = random.Random(1)
    towns = list(gazetteer.largest_cities(10_000))
    sizes = list(accumulate(town.population * (120 if town.country == "RU" else 1) for town in towns))
    for site in (f"site{n}.example" for n in range(number)):
        url, offices = f"https://{site}/", rng.choices([0, 1, 4], [15, 78, 7])[0]
        profile = Profile(site=site, url=url, title=f"The firm at {site}", pages=rng.randint(1, 8))
        profile.keywords = [Keyword(f"ключевая фраза {rng.randrange(5000)}", 1 / n) for n in range(1, 21)]
        profile.industry = Industry(code=(code := rng.choice(divisions())), section=section_of(code))
        for town in dict.fromkeys(rng.choices(towns, cum_weights=sizes, k=offices)):
            text = f"г. {town.name}, ул. Садовая, д. {rng.randint(1, 200)}"
            place = SitePlace.of(town, rng.uniform(0.6, 1), [Evidence("address", text, url)] * 4)
            if rng.random() < 1 / 3:
                place.lat, place.lon = rng.gauss(town.lat, 0.04), rng.gauss(town.lon, 0.07)
                place.precision = "house"
            profile.places.append(place)
            profile.addresses.append(SiteAddress(city=town.name, street="Садовая", house="1", text=text))
        profile.scope = "multi" if profile.places[1:] else "local" if profile.places else "none"
        yield profile


def every_point(store: Store) -> str:
    return json.dumps(store._db.execute("SELECT site, lat, lon FROM site_places").fetchall())


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


@contextmanager
def serving(db: Path) -> Iterator[httpx.Client]:
    server = server_for(create_app(Settings(db=db)))
    with listen("127.0.0.1", 0) as listener, httpx.Client(base_url=url_of(listener), timeout=600) as client:
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("db", type=Path)
    parser.add_argument("--sites", type=int, default=100_000)
    args = parser.parse_args()
    if not args.db.exists():
        with Store(args.db) as store, store.transaction():
            for profile in simulated_profiles(args.sites):
                profiles.save(store._db, profile)
    with Store(args.db) as store, serving(args.db) as client:
        hosts = {"hosts": [f"www.site{n}.example" for n in range(1000)]}
        calls = {name: partial(client.get, path) for name, path in REQUESTS.items()}
        calls["look up 1,000 hosts"] = partial(client.post, "/api/lookup", json=hosts)
        print(f"{client.get('/api/sites').json()['total']:,} simulated sites")
        print(f"{'CPU ms':28} {'first':>7} {'median':>7} {'kB':>7}")
        peer = median(milliseconds(lambda: every_point(store)) for _ in range(5))
        print(f"{'peer: every point':28} {'':7} {peer:7.1f} {len(every_point(store)) / 1000:7,.0f}")
        for name, call in calls.items():
            first, usual = milliseconds(call), median(milliseconds(call) for _ in range(RUNS))
            size = len(call().raise_for_status().content)
            ratio = f"  {peer / usual:.1f}x the peer's speed" if "clusters" in call.args[0] else ""
            print(f"{name:28} {first:7.1f} {usual:7.1f} {size / 1000:7,.0f}{ratio}")


if __name__ == "__main__":
    main()
