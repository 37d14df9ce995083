"""Times regional search through HTTP, beside SQLite's FTS5 on the same pages and queries.

    python bench/corpus.py pages.warc.gz --pages 100000
    sitelore scan pages.warc.gz --db pages.db
    python bench/search.py pages.db [--queries 300]

FTS5 is called in this process, on the same stems, for the best page of each site with a snippet. It does no
regional ranking. Its table is made once, beside the store. The queries are simulated: two thirds are phrases
of the sites' trades, and the rest are words drawn at their real frequencies. Last, each
query is given one typing mistake, and those that search corrects are timed.
"""

import argparse
import random
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import corpus
import httpx
from typos import LONG_WORD, mistype

from sitelore.language.stemmer import stems
from sitelore.language.stopwords import stop_words
from sitelore.places import gazetteer
from sitelore.search import Index
from sitelore.store import Store

_FTS5 = """
    WITH matches AS MATERIALIZED (SELECT rowid AS id, bm25(words, 1.5, 1) AS score FROM words(:query)),
    best AS MATERIALIZED (SELECT id, min(score) AS score FROM matches JOIN sites USING (id) GROUP BY site
        ORDER BY score LIMIT 10)
    SELECT (SELECT snippet(words, 1, '[', ']', '…', 30) FROM words(:query) WHERE rowid = id) FROM best
"""


def queries(number: int) -> Iterator[tuple[str, str, int]]:
    """Its text, its language, and the GeoNames id of the searcher's city."""
    rng = random.Random(1)
    for _ in range(number):
        language = "ru" if rng.random() < 0.8 else "en"
        words, weights = corpus.vocabulary(language)
        drawn = [w for w in rng.choices(words, cum_weights=weights, k=40) if w not in stop_words(language)]
        phrase = rng.choice(rng.choice(corpus.TRADES[language]).split(", "))
        (city,) = rng.choices(corpus.cities(language)[0], cum_weights=corpus.cities(language)[1])
        yield rng.choice([phrase, phrase, " ".join(drawn[: rng.randint(1, 3)])]), language, city.geonameid


def open_fts5(store: Store) -> sqlite3.Connection:
    peer = sqlite3.connect(f"{store.path}.fts5")
    peer.execute("CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(title, text)")
    peer.execute("CREATE TABLE IF NOT EXISTS sites (id INTEGER PRIMARY KEY, site)")
    if not peer.execute("SELECT 1 FROM sites LIMIT 1").fetchone():
        with peer:
            readings = (reading for site in list(store.sites()) for reading in store.readings(site))
            for number, reading in enumerate(readings):
                facts, site = reading.facts, reading.facts.site
                fields = (
                    " ".join(stems(each, facts.language)) for each in (facts.declared.title, reading.text)
                )
                peer.execute("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", [number, *fields])
                peer.execute("INSERT INTO sites VALUES (?, ?)", [number, site])
    return peer


@contextmanager
def serving(db: Path) -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "sitelore", "serve", "--db", db, "--port", str(port)]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        transport = httpx.HTTPTransport(retries=8)  # until the server is up
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=60) as client:
            client.get("/api/search", params={"q": "окна", "near": "Москва"}).raise_for_status()
            yield client
    finally:
        server.terminate()
        server.wait()


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def milliseconds(clock: Callable[[], float], work: Callable[..., object], *arguments: object) -> float:
    start = clock()
    work(*arguments)
    return 1000 * (clock() - start)


def compare(title: str, ours: list[float], theirs: list[float]) -> None:
    for name, figure in ("median", median), ("p95", p95):
        own, peer = figure(ours), figure(theirs)
        print(f"{title}, {name}: {own:.1f} ms; FTS5 {peer:.1f} ms; {peer / own:.1f}x its speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("db", type=Path)
    parser.add_argument("--queries", type=int, default=300)
    args = parser.parse_args()
    with Store(args.db, create=False) as store, Index(store) as index:
        (total,) = store._db.execute("SELECT count(*) FROM pages").fetchone()
        syncing = milliseconds(time.process_time, index.sync)
        print(f"{total:,} pages; bringing the index up to date took {syncing / 1000:.1f} CPU s")
        peer, asked = open_fts5(store), list(queries(args.queries))

        def fts5(text: str, language: str, _: int) -> None:
            peer.execute(_FTS5, {"query": " ".join(f'"{root}"' for root in stems(text, language))}).fetchall()

        def in_process(text: str, _: str, city: int) -> None:
            index.search(text, gazetteer.place(city))

        def through_http(text: str, _: str, city: int) -> httpx.Response:
            return client.get("/api/search", params={"q": text, "near": city}).raise_for_status()

        with serving(args.db) as client:
            for title, ours, clock in (
                ("CPU in process", in_process, time.process_time),
                ("wall clock through HTTP", through_http, time.perf_counter),
            ):
                pairs = [[milliseconds(clock, work, *query) for work in (ours, fts5)] for query in asked]
                compare(title, *map(list, zip(*pairs, strict=True)))
            rng, times = random.Random(1), []
            for text, language, city in (query for query in asked if LONG_WORD.search(query[0])):
                answer = through_http(mistype(text, rng)[1], language, city)
                times += [1000 * answer.elapsed.total_seconds()] if answer.json()["corrected"] else []
            print(
                f"{len(times)} corrected through HTTP: median {median(times):.1f} ms, p95 {p95(times):.1f} ms"
            )


if __name__ == "__main__":
    main()
