"""A drill: a Dask scheduler and two worker processes read from an S3 server, and one worker is killed.

    python bench/cluster.py [--pages 4000] [--files 4]

The profiles must equal those of a scan on one machine. Everything listens on 127.0.0.1, and the S3 server
is moto. The pages are simulated (corpus.py).
"""

import argparse
import gzip
import json
import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import psutil
import s3fs
from distributed import Client
from moto.server import ThreadedMotoServer

HOST = "127.0.0.1"
LISTING = "s3://bucket/crawl/CC-TEST/warc.paths.gz"
OUTPUT = "s3://bucket/out"
SCAN = [sys.executable, "-m", "sitelore", "scan", LISTING, "--format=jsonl"]
PATIENCE = 300


@dataclass
class Drill:
    cluster: list[str]  # profiles, as sorted lines of JSON
    machine: list[str]
    victim: str
    messages: str


@contextmanager
def s3_server() -> Iterator[s3fs.S3FileSystem]:
    """While it lasts, every S3 client in this process and its children talks to it and to nothing else."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer(HOST, 0, verbose=False)
    server.start()
    endpoint = f"http://{HOST}:{server.get_host_and_port()[1]}"
    others = {name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "FSSPEC_"))}
    settings = {
        "AWS_ENDPOINT_URL": endpoint,
        "FSSPEC_S3_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": HOST,
    }
    try:
        with mock.patch.dict(os.environ, others | settings, clear=True):
            yield s3fs.S3FileSystem(endpoint_url=endpoint, use_listings_cache=False, skip_instance_cache=True)
    finally:
        server.stop()


def upload(s3: s3fs.S3FileSystem, archives: list[Path]) -> None:
    """In Common Crawl's layout: the list names paths from the root of the bucket."""
    s3.mkdir("bucket")
    paths = [f"crawl/CC-TEST/warc/{archive.name}" for archive in archives]
    for archive, path in zip(archives, paths, strict=True):
        s3.put_file(str(archive), f"bucket/{path}")
    s3.pipe_file(LISTING, gzip.compress("\n".join(paths).encode()))


@contextmanager
def process(command: list[str], folder: Path, name: str) -> Iterator[psutil.Popen]:
    with (folder / f"{name}.out").open("wb") as out, (folder / f"{name}.err").open("wb") as err:
        started = psutil.Popen(command, cwd=folder, stdout=out, stderr=err)
    try:
        yield started
    finally:
        if started.poll() is None:
            started.kill()
        started.wait()


def dask(role: str, *options: str) -> list[str]:
    local = f"--host={HOST}", "--no-dashboard", f"--dashboard-address={HOST}:0", "--scheduler-file=dask.json"
    return [sys.executable, "-m", "dask", role, *local, *options]


def kill_in_mid_run(victim: psutil.Popen, address: str, client: Client, s3, scan: psutil.Popen) -> None:
    """Once the first files are written, at a moment when the worker holds a task."""
    while scan.poll() is None:
        if len(s3.find(f"{OUTPUT}/facts")) > 1:
            victim.suspend()
            time.sleep(0.1)  # for what it had sent to arrive
            if client.processing().get(address):
                victim.kill()
                return
            victim.resume()
        time.sleep(0.25)


def drill(archives: list[Path], folder: Path) -> Drill:
    with ExitStack() as stack:
        s3 = stack.enter_context(s3_server())
        upload(s3, archives)
        stack.enter_context(process(dask("scheduler", "--port=0"), folder, "scheduler"))
        worker = dask("worker", "--nthreads=1", "--no-nanny", "--local-directory=.")
        victim, _ = (stack.enter_context(process([*worker, f"--name={n}"], folder, n)) for n in "ab")
        client = stack.enter_context(Client(scheduler_file=str(folder / "dask.json"), timeout=PATIENCE))
        client.wait_for_workers(2, PATIENCE)
        (address,) = (at for at, about in client.scheduler_info()["workers"].items() if about["name"] == "a")
        command = [*SCAN, f"--cluster={client.scheduler.address}", f"--output={OUTPUT}"]
        cluster = stack.enter_context(process(command, folder, "cluster"))
        kill_in_mid_run(victim, address, client, s3, cluster)
        machine = stack.enter_context(process([*SCAN, "--db=machine.db"], folder, "machine"))
        codes = cluster.wait(PATIENCE), machine.wait(PATIENCE)
    messages = (folder / "cluster.err").read_text("utf-8")
    assert codes == (0, 0), messages + (folder / "machine.err").read_text("utf-8")
    lines = (sorted((folder / f"{n}.out").read_text("utf-8").splitlines()) for n in ("cluster", "machine"))
    return Drill(*lines, address, messages)


def main() -> None:
    from scale import archives

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=4000)
    parser.add_argument("--files", type=int, default=4)
    args = parser.parse_args()
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        done = drill(archives(Path(folder), args.pages // args.files, args.files), Path(folder))
    print(done.messages, end="")
    pages = sum(json.loads(line)["pages"] for line in done.cluster)
    is_equal = done.cluster == done.machine
    print(f"{len(done.cluster):,} profiles of {pages:,} pages; equal to one machine's: {is_equal}")
    sys.exit(not (is_equal and done.victim in done.messages))


if __name__ == "__main__":
    main()
