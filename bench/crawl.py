"""The crawler against the offline scan, on an archive's sites replayed from a loopback server.

    python -m bench.crawl recall ARCHIVE.warc.gz LABELS.jsonl
    python -m bench.crawl load ARCHIVE.warc.gz [--hosts 5000] [--tls]
    python -m bench.crawl resume ARCHIVE.warc.gz [--hosts 5000]

recall  crawls the sites from their home pages. A page that the archive lacks answers 404.
load    crawls many copies of them, a tenth hanging, dripping, looping or sending a gzip bomb, with the
        default pauses and limits, then scans the very same pages from an archive.
resume  kills such a crawl twice, lets it go on, and compares its export with that of an unbroken one.

The network is simulated: every name leads to one server, in a process whose CPU time is not counted.
"""

import argparse
import json
import resource
import sqlite3
import ssl
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from sitelore import Page, Store, scan
from sitelore.crawl import Settings
from sitelore.document.urls import page_key, site_key
from sitelore.engine.live import scan_sites
from sitelore.engine.scan import scan_into
from sitelore.places.geometry import great_circle_km
from sitelore.sources.inputs import read_records
from tests.crawl.server import NOT_FOUND, Loopback, Server, bomb, drip, hang, redirect, reply
from tests.sites import write_warc

SAME_PLACE_KM = 30
SPAWN = get_context("spawn")


class Replay:
    """An archive's sites under their own names, and under h0.replay.example, h1.replay.example and so on."""

    def __init__(self, archive: str) -> None:
        self.sites = defaultdict(dict)
        for page in read_records(archive):
            if isinstance(page, Page):
                self.sites[site_key(page.url)][page_key(page.url)] = page.html
        self._names = sorted(self.sites)
        self.requests = 0

    def html(self, host: str, key: str) -> bytes | None:
        if not host.endswith(".replay.example"):
            return self.sites.get(site_key(host), {}).get(key)
        name = self._names[number_of(host) % len(self._names)]
        html = self.sites[name].get(key)
        return html and html.replace(b"//www." + name.encode(), b"//" + name.encode()).replace(
            b"//" + name.encode(), b"//" + host.encode()
        )

    def answer(self, request):
        self.requests += 1
        if is_bad(request.host) and request.path != "/robots.txt":
            return (hang, drip, redirect("/"), bomb())[number_of(request.host) // 10 % 4]
        html = self.html(request.host, page_key(request.host + request.path))
        return reply(html) if html else NOT_FOUND


def number_of(host: str) -> int:
    return int(host.partition(".")[0][1:])


def is_bad(host: str) -> bool:
    return host.endswith(".replay.example") and number_of(host) % 10 == 0


def copies(count: int) -> list[str]:
    return [f"h{number}.replay.example" for number in range(count)]


def fresh(function, *arguments):
    with ProcessPoolExecutor(1, SPAWN) as pool:
        return pool.submit(function, *arguments).result()


def peak_megabytes() -> float:
    if sys.platform == "linux":  # where getrusage would count the parent's memory too
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def crawl(db: Path, hosts: list[str], ports: dict, authority: str | None = None) -> dict:
    tls = ssl.create_default_context(cadata=authority) if authority else None
    settings = Settings(allow_private=True, resolver=Loopback(ports), tls=tls)
    ends, start, cpu = {}, time.monotonic(), time.process_time()

    def note(summary) -> None:
        ends[next(reversed(summary.outcomes), "")] = time.monotonic() - start

    with Store(db) as store:
        summary = scan_sites(store, hosts, settings, on_progress=note)
        cpu = time.process_time() - cpu
        outcomes = Counter(str(store.profile(host).outcome.cause) for host in hosts)
    healthy = [end for host, end in ends.items() if host and not is_bad(host)]
    return {
        "pages": summary.pages,
        "speed": summary.pages / cpu,
        "megabytes": peak_megabytes(),
        "outcomes": outcomes,
        "healthy": (quantiles(healthy)[1], max(healthy)),
    }


def scan_offline(db: Path, archive: Path) -> float:
    cpu = time.process_time()
    with Store(db) as store:
        return scan_into(store, [str(archive)]).pages / (time.process_time() - cpu)


def accuracy(profiles, labels: list[dict]) -> str:
    first = {p.site: next((place for place in p.places if place.level == "city"), None) for p in profiles}
    answered = [(found, label) for label in labels if (found := first.get(site_key(label["site"])))]
    right = sum(
        any(
            great_circle_km(found.lat, found.lon, p["lat"], p["lon"]) <= SAME_PLACE_KM
            for p in label["places"]
        )
        for found, label in answered
    )
    located = sum(bool(label["places"]) for label in labels)
    return f"recall {right / located:.1%} ({right} of {located}), precision {right / len(answered):.1%}"


def recall(arguments, replay: Replay, folder: Path) -> None:
    labels = map(json.loads, Path(arguments.labels).read_text("utf-8").splitlines())
    labels = [label for label in labels if not label["doubtful"]]
    print("offline:", accuracy(scan(arguments.archive), labels))
    with closing(Server(replay.answer)) as server, Store(folder / "live.db") as store:
        scan_sites(store, replay.sites, Settings(allow_private=True, resolver=Loopback(server.ports)))
        print("crawled:", accuracy(store.profiles(), labels))
    print(f"{replay.requests / len(replay.sites):.2f} requests a site")


def load(arguments, replay: Replay, folder: Path) -> None:
    hosts, tls, authority = copies(arguments.hosts), None, None
    if arguments.tls:
        import trustme

        issuer, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        issuer.issue_cert("*.replay.example").configure_cert(tls)
        authority = issuer.cert_pem.bytes().decode()
    with closing(Server(replay.answer, tls)) as server:
        mixed = fresh(crawl, folder / "mixed.db", hosts, server.ports, authority)
        print(f"outcomes of {sum(mixed['outcomes'].values())} hosts: {dict(mixed['outcomes'])}")
        print(f"peak memory {mixed['megabytes']:.0f} MB", flush=True)
        compare_speed(mixed, replay, folder)
        print("healthy hosts: half done in {:.0f} s, all in {:.0f} s".format(*mixed["healthy"]), flush=True)
        healthy = [host for host in hosts if not is_bad(host)]
        alone = fresh(crawl, folder / "alone.db", healthy, server.ports, authority)
        print("without the bad ones: half in {:.0f} s, all in {:.0f} s".format(*alone["healthy"]))


def compare_speed(mixed: dict, replay: Replay, folder: Path) -> None:
    with closing(sqlite3.connect(folder / "mixed.db")) as connection:
        keys = connection.execute("SELECT site, key FROM pages ORDER BY id").fetchall()
    pages = (Page(f"http://{site}{key}", replay.html(site, key)) for site, key in keys)
    offline = fresh(scan_offline, folder / "offline.db", write_warc(folder / "same.warc.gz", pages))
    print(f"{mixed['pages']} pages; a CPU-second: crawl {mixed['speed']:.0f}, offline {offline:.0f}", end=" ")
    print(f"({mixed['speed'] / offline:.0%})")


def resume(arguments, replay: Replay, folder: Path) -> None:
    hosts = copies(arguments.hosts)
    with closing(Server(replay.answer)) as server:
        fresh(crawl, folder / "whole.db", hosts, server.ports)
        whole, replay.requests = replay.requests, 0
        for share in (0.6, 1.1):
            process = SPAWN.Process(target=crawl, args=(folder / "killed.db", hosts, server.ports))
            process.start()
            while replay.requests < share * whole and process.is_alive():
                time.sleep(0.05)
            process.kill()
            process.join()
            with Store(folder / "killed.db") as store:
                (done,) = store._db.execute("SELECT count(*) FROM fetches").fetchone()
            print(f"exit code {process.exitcode} with {done} sites finished")
        with Store(folder / "killed.db") as killed, Store(folder / "whole.db") as unbroken:
            scan_sites(killed, hosts, Settings(allow_private=True, resolver=Loopback(server.ports)))
            same = sum(a == b for a, b in zip(killed.profiles(), unbroken.profiles(), strict=True))
    print(f"{same} of {len(hosts)} profiles are the same; {replay.requests} requests against {whole}")


def main() -> None:
    runs = {run.__name__: run for run in (recall, load, resume)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", choices=runs)
    parser.add_argument("archive")
    parser.add_argument("labels", nargs="?")
    parser.add_argument("--hosts", type=int, default=5000)
    parser.add_argument("--tls", action="store_true", help="serve https")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        runs[arguments.run](arguments, Replay(arguments.archive), Path(folder))


if __name__ == "__main__":
    main()
