"""Reads one simulated access log with sitelore and with GoAccess, and compares CPU time and memory.

    python bench/visits.py CITY.mmdb [--lines 2000000]

It needs `goaccess` on the path, and a POSIX system.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

_SYSTEMS = [
    "Windows NT 10.0; Win64; x64",
    "Macintosh; Intel Mac OS X 10_15_7",
    "X11; Linux x86_64",
    "Linux; Android 10; K",
    "Linux; Android 14; SM-A546E",
]
_BOTS = ["Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)", "python-requests/2.32"]


def write_log(path: Path, lines: int) -> None:
    """A month of visits of 1 to 19 requests, half of them for assets, from addresses all over the world."""
    rng = random.Random(1)
    networks = [f"{rng.randint(1, 223)}.{rng.randrange(256)}.{rng.randrange(256)}" for _ in range(50_000)]
    engine = "AppleWebKit/537.36 (KHTML, like Gecko)"
    agents = [
        f"Mozilla/5.0 ({system}) {engine} Chrome/{major}.0.{build}.0 Safari/537.36"
        for system in _SYSTEMS
        for major in range(100, 140)
        for build in range(5)
    ]
    with path.open("w") as log:
        written = 0
        while written < lines:
            address = f"{rng.choice(networks)}.{rng.randint(1, 254)}"
            agent = rng.choice(_BOTS if rng.random() < 0.15 else agents)
            for _ in range(min(rng.randint(1, 19), lines - written)):
                day, second = divmod(written * 30 * 86_400 // lines, 86_400)
                time = f"{day + 1:02}/Jun/2026:{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
                page, asset = f"/news/{rng.randrange(20_000)}", f"/static/{rng.randrange(300)}.js"
                target = page if rng.random() < 0.5 else asset
                log.write(
                    f'{address} - - [{time} +0300] "GET {target} HTTP/1.1" 200 {rng.randrange(90_000)} '
                    f'"https://news.example/" "{agent}"\n'
                )
                written += 1


def measure(*command: str | Path) -> tuple[float, float]:
    """CPU seconds and peak resident megabytes."""
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("geo_db", type=Path)
    parser.add_argument("--lines", type=int, default=2_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        log, runs = Path(folder, "access.log"), {}
        for name, lines in ("sitelore, a tenth", args.lines // 10), ("sitelore", args.lines):
            write_log(log, lines)
            options = "--site", "news.example", "--geo-db", args.geo_db, "--db", f"{folder}/{lines}.db"
            runs[name] = lines, *measure(sys.executable, "-m", "sitelore", "visits", log, *options)
        options = "--log-format=COMBINED", f"--geoip-database={args.geo_db}", "-o", f"{folder}/report.json"
        runs["GoAccess"] = args.lines, *measure("goaccess", log, "--no-global-config", *options)
    for name, (lines, seconds, megabytes) in runs.items():
        print(f"{name:18} {seconds:6.1f} s {lines / seconds:>9,.0f} lines/s {megabytes:5.0f} MB")
    print(f"speed: {runs['GoAccess'][1] / runs['sitelore'][1]:.1f}x GoAccess")
    print(f"memory: {runs['sitelore'][2] / runs['GoAccess'][2]:.2f}x GoAccess")
    print(f"ten times the lines: {runs['sitelore'][1] / runs['sitelore, a tenth'][1]:.1f}x the time")


if __name__ == "__main__":
    main()
