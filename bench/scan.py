"""A whole scan against the usual recipe of libraries, in pages per CPU-second.

    python bench/scan.py ARCHIVE.warc.gz...

Every timing is a fresh process that reads the archive once, so no page warms a cache for its own
second reading. Start-up is left aside for both: the clock starts after one invented site has been scanned.
The recipe is warcio + trafilatura + phonenumbers + yake.
"""

import argparse
import compileall
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLES = Path(__file__).parents[1] / "examples" / "sites"
ROUNDS = 3


def recipe(archive: str, language: str) -> float:
    import phonenumbers
    import trafilatura
    import yake
    from warcio import ArchiveIterator

    keywords = yake.KeywordExtractor(lan=language, top=10)

    def read(html: bytes) -> None:
        text = trafilatura.extract(html) or ""
        list(phonenumbers.PhoneNumberMatcher(text, "RU" if language == "ru" else "US"))
        keywords.extract_keywords(text)

    for example in EXAMPLES.glob("*/index.html"):
        read(example.read_bytes())
    start, pages = time.process_time(), 0
    with Path(archive).open("rb") as stream:
        for record in ArchiveIterator(stream):
            if record.rec_type == "response":
                read(record.content_stream().read())
                pages += 1
    return pages / (time.process_time() - start)


def sitelore(archive: str, location_only: bool) -> float:
    from sitelore import Store
    from sitelore.engine.scan import scan_into

    with TemporaryDirectory() as folder, Store(Path(folder, "bench.db")) as store:
        scan_into(store, [str(EXAMPLES)], location_only=location_only)
        start = time.process_time()
        summary = scan_into(store, [archive], location_only=location_only)
        return summary.pages / (time.process_time() - start)


def fresh(function, *arguments) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def one_page_seconds() -> float:
    compileall.compile_dir(EXAMPLES.parents[1] / "src", quiet=1)  # as an installation does
    page = min(EXAMPLES.glob("okna*/index.html"))
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "sitelore", "scan", page, "--db", Path(folder, "bench.db")]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archives", nargs="+")
    parser.add_argument("--language", default="ru", help="for the recipe, which does not detect it")
    arguments = parser.parse_args()
    for archive in arguments.archives:
        rounds = [
            (
                fresh(recipe, archive, arguments.language),
                fresh(sitelore, archive, False),
                fresh(sitelore, archive, True),
            )
            for _ in range(ROUNDS)
        ]
        peer, full, location = map(max, zip(*rounds, strict=True))
        print(f"{Path(archive).name}: recipe {peer:.0f}, full scan {full:.0f} ({full / peer:.1f}x), ", end="")
        print(f"location only {location:.0f} ({location / peer:.1f}x)")
    print(f"one page, start-up included: {min(one_page_seconds() for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
