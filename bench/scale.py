"""How a scan scales with workers, with pages, and with the size of one site.

    python bench/scale.py [--pages 200000] [--engine machine cluster] [--only workers pages site]
                          [--corpus FOLDER] [--survey]

workers  one WARC file, a tenth of the pages: one worker against two, by the clock. It needs two idle cores.
pages    a tenth of the pages against all of them: time, and the peak memory of the largest process.
site     one site with five times the pages, in one partition: the memory that judging it takes.

Every run is the command line in fresh processes, start-up included. The pages are simulated (corpus.py).
"""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

PAGES_A_SITE = 10


@dataclass
class Run:
    seconds: float
    cpu: float
    megabytes: float  # the peak of the largest process
    output: dict[str, int]  # bytes, by what they hold

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu:.1f} CPU-s, {self.megabytes:.0f} MB"


def archives(folder: Path, pages: int, count: int) -> list[Path]:
    """Files of `pages` pages each, with no site in common. Those that are there are used again."""
    files = [folder / f"{pages}-{index}.warc.gz" for index in range(count)]
    for index, file in enumerate(files):
        if not file.exists():
            draft, first = folder / "draft.gz", index * -(-pages // PAGES_A_SITE)
            options = f"--pages={pages}", f"--pages-per-site={PAGES_A_SITE}", f"--first-site={first}"
            subprocess.run(
                [sys.executable, Path(__file__).with_name("corpus.py"), draft, *options], check=True
            )
            draft.replace(file)
    return files


def measure(command: list, folder: Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and megabytes, from sampling the command's processes."""
    start, cpu, peak = time.perf_counter(), {}, 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as root:
        processes, turn = [root], 0
        while root.poll() is None:
            with suppress(psutil.Error):
                processes = processes if (turn := turn + 1) % 5 else [root, *root.children(recursive=True)]
            for process in processes:
                with suppress(psutil.Error):
                    cpu[process.pid] = sum(process.cpu_times()[:2])
                    peak = max(peak, process.memory_info().rss)
            time.sleep(0.1)
    if root.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, sum(cpu.values()), peak / 1e6


def scan(engine: str, files: list[Path], jobs: int, *options: str) -> Run:
    with TemporaryDirectory() as folder:
        where = ["--cluster=local", "--output=."] if engine == "cluster" else ["--format=jsonl"]
        command = [sys.executable, "-m", "sitelore", "scan", *files, f"--jobs={jobs}", *where, *options]
        return Run(*measure(command, Path(folder)), output_bytes(Path(folder)))


def output_bytes(folder: Path) -> dict[str, int]:
    import pyarrow.parquet as pq

    sizes = {"store": sum(file.stat().st_size for file in folder.glob("*.db"))}
    sizes["profiles"] = sum(file.stat().st_size for file in folder.glob("profiles/*"))
    for about in map(pq.read_metadata, [*folder.glob("facts/*.parquet"), *folder.glob("chosen/*")]):
        for group in map(about.row_group, range(about.num_row_groups)):
            for column in map(group.column, range(group.num_columns)):
                name = "text" if column.path_in_schema == "text" else "facts"
                sizes[name] = sizes.get(name, 0) + column.total_compressed_size
    return {name: size for name, size in sizes.items() if size}


def write_one_site(folder: str, pages: int) -> None:
    """One page's facts under many names: reading a million would take an hour, and is not the question."""
    import corpus
    from msgspec.structs import replace

    from sitelore import Page, read
    from sitelore.engine.cluster.facts import gather, write_facts
    from sitelore.engine.cluster.folder import Folder
    from sitelore.store.rows import pack
    from sitelore.store.worksheet import new_worksheet

    url, html = next(corpus.pages(1))
    row = pack(read(Page(url, html.encode()), location_only=True))
    (output := Folder(folder)).prepare()
    with new_worksheet() as sheet:
        gather(sheet, (replace(row, key=f"/page{number}") for number in range(pages)))
        write_facts(sheet, output, "facts/site.parquet")


def judge_one_site(folder: str) -> None:
    from sitelore import Store
    from sitelore.engine.cluster.facts import add_facts
    from sitelore.engine.cluster.folder import Folder
    from sitelore.engine.cluster.slots import Span
    from sitelore.store.worksheet import new_worksheet

    with Store(Path(folder, "partition.db")) as store, new_worksheet() as sheet:
        add_facts(store, sheet, Folder(folder), "facts/site.parquet", Span())
        store.refresh()
        assert next(store.profiles()).pages


def one_site(pages: int) -> Run:
    with TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(write_one_site, folder, pages).result()
        command = [sys.executable, "-c", f"import scale; scale.judge_one_site({folder!r})"]
        return Run(*measure(command, Path(__file__).parent), {})


def compare_workers(engine: str, files: list[Path], *options: str) -> None:
    one, two = scan(engine, files, 1, *options), scan(engine, files, 2, *options)
    print(f"{engine}: one worker {one}; two {two}; {one.seconds / two.seconds:.2f}x", flush=True)


def compare_sizes(engine: str, files: list[Path], pages: int, *options: str) -> None:
    small = scan(engine, files[:1], 2, *options)
    print(f"{engine}: {pages // 10:,} pages {small}", flush=True)
    large = scan(engine, files, 2, *options)
    growth = f"{large.seconds / small.seconds:.1f}x the time, {large.cpu / small.cpu:.1f}x the CPU"
    print(f"{engine}: {pages:,} pages {large}; {growth}")
    sizes = {"input": sum(file.stat().st_size for file in files), **large.output}
    each = ", ".join(f"{name} {size / pages:,.0f} B" for name, size in sizes.items())
    print(f"{engine}: a page takes {large.cpu / pages * 1000:.2f} ms of CPU; {each}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts, engines = ["workers", "pages", "site"], ["machine", "cluster"]
    parser.add_argument("--pages", type=int, default=200_000)
    parser.add_argument("--engine", nargs="+", choices=engines, default=engines)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--corpus", type=Path, help="keeps the generated files for the next run")
    parser.add_argument("--survey", action="store_true")
    args = parser.parse_args()
    options = ["--survey"] * args.survey
    print(f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f} at the start", flush=True)
    with TemporaryDirectory() as scratch:
        (folder := (args.corpus or Path(scratch)).absolute()).mkdir(parents=True, exist_ok=True)
        for engine in args.engine:
            if "workers" in args.only:
                compare_workers(engine, archives(folder, args.pages // 10, 1), *options)
            if "pages" in args.only:
                compare_sizes(engine, archives(folder, args.pages // 10, 10), args.pages, *options)
    if "site" in args.only:
        for pages in (args.pages // 2, args.pages * 5):
            print(f"one site of {pages:,} pages: {one_site(pages)}", flush=True)


if __name__ == "__main__":
    main()
