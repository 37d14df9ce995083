"""Writes format_1.tar.xz: a store, its search index and a cluster's folder, all of invented sites.

Run it in a checkout of commit 6e849c6, with an empty folder to work in and the archive to write:

    python make_format_1.py FOLDER ARCHIVE
"""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

from sitelore import Store
from sitelore.crawl import Settings
from sitelore.engine.live import scan_sites
from tests.cluster.crawls import firms, page, redirect, write
from tests.crawl.pages import TOMSK, contacts, home, site
from tests.crawl.server import NOT_FOUND, Loopback, Server, reply


def run(*arguments):
    command = [sys.executable, "-m", "sitelore", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def fetch_live_sites():
    pages = site("live.example", TOMSK) | {"busy.example/robots.txt": reply(status=502)}

    def answer(request):
        found = pages.get(request.host + request.path, NOT_FOUND)
        return reply(found) if isinstance(found, str) else found

    server = Server(answer)
    with Store("sitelore.db") as store:
        settings = Settings(allow_private=True, delay=0, resolver=Loopback(server.ports))
        scan_sites(store, ["live.example", "busy.example"], settings)
    server.close()


def main(folder, archive):
    os.chdir(folder)
    records = [*firms(3), page("panel.example:2082", city="Тула"), redirect("old.example", "f1.example")]
    write(Path("crawl.warc.gz"), [*records, page("f0.example", "%EA%EE%ED%F2%E0%EA%F2%FB/")])
    Path("saved.example").mkdir()
    for name, html, time in (
        ("index", home({"/contacts.html": "Контакты"}), 17e8),
        ("contacts", contacts(), 13e8),
    ):
        Path(f"saved.example/{name}.html").write_text(html, "utf-8")
        os.utime(f"saved.example/{name}.html", (time, time))
    days = "".join(f"f2.example,2026-05-0{day},Омск,500\n" for day in range(1, 9))
    Path("visits.csv").write_text(f"site,date,city,visitors\n{days}", "utf-8")
    run("scan", "crawl.warc.gz", "saved.example")
    run("visits", "visits.csv")
    run("scan", "crawl.warc.gz", "saved.example", "--cluster=local", "--jobs=1", "--output=out")
    fetch_live_sites()
    run("correct", "panel.example", "Пермь")
    run("search", "окна")
    Path("profiles.jsonl").write_bytes(run("export"))
    with tarfile.open(archive, "w:xz") as packed:
        for name in ("sitelore.db", "sitelore.db.index", "out", "profiles.jsonl"):
            packed.add(name)


if __name__ == "__main__":
    main(*sys.argv[1:])
