"""Builds invented sites with the real Vite, React, Vue and Next.js, and scans them.

    python bench/scripted.py FOLDER

It needs npm, and the extra `render` for the one site that is loaded in a browser. Each site is built in
FOLDER with its address and without, and served on loopback. Then the largest files of well-known libraries
are each read as if they were an empty page's own: none may give a place, a phone or an owner.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from scripted_sites import SITES, Invented

import sitelore
from sitelore.crawl import Settings
from sitelore.model.page import Page
from sitelore.pipeline.script_files import MAX_FILE_BYTES

TOOLS = "vite react react-dom react-router-dom @vitejs/plugin-react vue @vitejs/plugin-vue next"
LIBRARIES = """moment moment-timezone date-fns luxon libphonenumber-js google-libphonenumber intl-tel-input
    react-phone-input-2 vue-tel-input world-countries countries-list i18n-iso-countries country-region-data
    timezones-list @vvo/tzdb antd element-plus vuetify bootstrap jquery leaflet maplibre-gl swiper chart.js
    three gsap firebase jspdf validator inputmask chance @faker-js/faker react-dadata lodash core-js-bundle"""
FILES_A_LIBRARY = 6
SHELL = b'<html><title>App</title><div id="app"></div><script src="/app.js"></script>'


def install(folder: Path) -> None:
    names = f"{TOOLS} {LIBRARIES}".split()
    if not all((folder / "node_modules" / name).exists() for name in names):
        (folder / "package.json").write_text('{"private": true}')
        options = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", "--legacy-peer-deps"]
        subprocess.run(["npm", "install", *options, *names], cwd=folder, check=True)


def build(folder: Path, site: Invented, address: dict[str, str]) -> Path:
    if not (folder / "out").exists():
        for name, text in site.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(re.sub(r"@([A-Z]+)@", lambda part: address.get(part[1], ""), text))
        tool, *arguments = site.build.split()
        command = [str(folder.parent / "node_modules/.bin" / tool), *arguments]
        quiet = os.environ | {"NEXT_TELEMETRY_DISABLED": "1"}
        subprocess.run(command, cwd=folder, env=quiet, check=True, stdout=subprocess.DEVNULL)
    return folder / "out"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def scan_sites(folder: Path) -> None:
    for name, site in SITES.items():
        for variant, address, right in ((name, site.address, site.city), (f"{name}-without", {}, None)):
            with serving(build(folder / variant, site, address)) as url:
                start = time.process_time()
                [profile] = sitelore.scan(
                    url, allow_private=True, crawling=Settings(delay=0, render=site.render)
                )
            place = next(iter(profile.places), None)
            verdict = "right" if (place and place.name) == right else "WRONG"
            answer = f"{place.name} {place.confidence}" if place else profile.outcome
            print(f"{variant:20} {verdict}  {time.process_time() - start:4.1f} CPU s  {answer}")


def read_libraries(folder: Path) -> None:
    count = wrong = size = 0
    start = time.process_time()
    for library in LIBRARIES.split():
        files = (folder / "node_modules" / library).rglob("*")
        scripts = [path for path in files if path.suffix in (".js", ".mjs", ".json") and path.is_file()]
        shipped = [path for path in scripts if path.name != "package.json"]
        for path in sorted(shipped, key=lambda path: -path.stat().st_size)[:FILES_A_LIBRARY]:
            data = path.read_bytes()[:MAX_FILE_BYTES]
            page = Page("https://app.example/", SHELL, files=(("https://app.example/app.js", data),))
            profile = sitelore.judge(sitelore.merge(sitelore.read(page).facts))
            owner = profile.organisation
            if found := [
                *(place.name for place in profile.places),
                *owner.phones,
                *filter(None, [owner.legal_name]),
            ]:
                wrong += 1
                print(f"WRONG {path.relative_to(folder)}: {found}")
            count, size = count + 1, size + len(data)
    seconds = time.process_time() - start
    print(f"{wrong} of {count} library files gave an answer; {size / 1e6:.0f} MB in {seconds:.0f} CPU s")


if __name__ == "__main__":
    work = Path(sys.argv[1]).resolve()
    work.mkdir(parents=True, exist_ok=True)
    install(work)
    scan_sites(work)
    read_libraries(work)
