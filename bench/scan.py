"""A whole scan against the usual recipe of libraries, in pages per CPU-second.

    python bench/scan.py ARCHIVE.warc.gz... [--rounds N]

The recipe is warcio + trafilatura + phonenumbers + yake. Every timing is a fresh process that reads the
archive once, and the best of the rounds counts. Each side is timed in two ways:

    command   the whole process, start-up included; sitelore runs as `sitelore scan --jobs 1`
    running   start-up aside: the clock starts after the invented sites have been read
"""

import argparse
import compileall
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLES = Path(__file__).parents[1] / "examples" / "sites"
MODES = {"default": {}, "survey": {"survey": True}, "location-only": {"location_only": True}}


def recipe(archive: str, language: str) -> tuple[int, float]:
    import phonenumbers
    import trafilatura
    import yake
    from warcio import ArchiveIterator

    keywords = yake.KeywordExtractor(lan=language, top=10)

    def read(html: bytes) -> None:
        text = trafilatura.extract(html) or ""
        list(phonenumbers.PhoneNumberMatcher(text, "RU" if language == "ru" else "US"))
        keywords.extract_keywords(text)

    read(min(EXAMPLES.glob("okna*/index.html")).read_bytes())
    start, pages = time.process_time(), 0
    with Path(archive).open("rb") as stream:
        for record in ArchiveIterator(stream):
            if record.rec_type == "response":
                read(record.content_stream().read())
                pages += 1
    return pages, time.process_time() - start


def running(archive: str, mode: str) -> float:
    import sitelore

    sitelore.scan(EXAMPLES, **MODES[mode])
    start = time.process_time()
    sitelore.scan(archive, **MODES[mode])
    return time.process_time() - start


def timed(*command: object) -> tuple[bytes, float]:
    """What a process prints, and its CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True).stdout
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def command(archive: object, mode: str = "default") -> float:
    with TemporaryDirectory() as folder:
        options = [
            "--jobs=1",
            "--format=jsonl",
            f"--db={folder}/bench.db",
            *[f"--{mode}"] * bool(MODES[mode]),
        ]
        return timed("-m", "sitelore", "scan", archive, *options)[1]


def one_round(archive: str, language: str) -> dict[tuple[str, str], float]:
    printed, whole = timed(__file__, archive, "--language", language, "--part", "recipe")
    pages, seconds = json.loads(printed)
    rates = {("command", "recipe"): pages / whole, ("running", "recipe"): pages / seconds}
    for mode in MODES:
        rates["command", mode] = pages / command(archive, mode)
        rates["running", mode] = pages / json.loads(timed(__file__, archive, "--part", mode)[0])
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archives", nargs="+")
    parser.add_argument("--language", default="ru", help="for the recipe, which does not detect it")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--part", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if part := arguments.part:
        [archive] = arguments.archives
        print(json.dumps(recipe(archive, arguments.language) if part == "recipe" else running(archive, part)))
        return
    compileall.compile_dir(EXAMPLES.parents[1] / "src", quiet=1)  # as an installation does
    for archive in arguments.archives:
        rounds = [one_round(archive, arguments.language) for _ in range(arguments.rounds)]
        for way in ("command", "running"):
            peer, *own = (max(each[way, side] for each in rounds) for side in ("recipe", *MODES))
            figures = (
                f"{mode} {rate:.0f} ({rate / peer:.1f}x)" for mode, rate in zip(MODES, own, strict=True)
            )
            print(f"{Path(archive).name}, {way}: recipe {peer:.0f},", ", ".join(figures))
    page = min(EXAMPLES.glob("okna*/index.html"))
    print(f"one page, start-up included: {min(command(page) for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
