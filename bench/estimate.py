"""What a page of a real archive costs on a cluster, and what 3.9 billion such pages would cost.

    python bench/estimate.py ARCHIVE.warc.gz

A cluster's tasks run one after another in a fresh process, whose clock starts after the invented sites have
been read, since a worker starts only once. Then the archive and a CDXJ index of it are put on an S3 server
(moto, on 127.0.0.1), the index is scanned, and the bytes that are fetched are counted.
"""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from cluster import s3_server
from scale import output_bytes
from warcio import ArchiveIterator

import sitelore
from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.scan import scan_to_folder
from sitelore.engine.cluster.tasks import Task, perform
from sitelore.engine.listing import Options
from sitelore.export.parquet import write_parquet
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.sources.remote import RemoteFile

CRAWL_PAGES = 3.9e9
EXAMPLES = Path(__file__).parents[1] / "examples" / "sites"
MODES = {"default": Options(), "survey": Options(survey=True), "location-only": Options(location_only=True)}


class InTurn:
    def run(self, tasks: Sequence[Task], folder: Folder) -> Iterator[tuple[Task, None]]:
        for task in tasks:
            with TemporaryDirectory() as scratch:
                perform(task, folder, EXTRACTOR_VERSION, Path(scratch))
            yield task, None


def cost(source: Path, options: Options) -> tuple[int, dict[str, float]]:
    """The pages, and their CPU seconds and bytes of output."""
    with TemporaryDirectory() as out:
        start = time.process_time()
        result = scan_to_folder([str(source)], Folder(out), InTurn(), write_parquet, options=options)
        return result.summary.pages, {"seconds": time.process_time() - start, **output_bytes(Path(out))}


def describe(archive: Path, mode: str) -> str:
    cost(EXAMPLES, MODES[mode])
    pages, used = cost(archive, MODES[mode])
    seconds = used.pop("seconds") / pages
    sizes = ", ".join(f"{name} {size / pages:,.0f} B" for name, size in used.items())
    hours, terabytes = seconds * CRAWL_PAGES / 3600, sum(used.values()) / pages * CRAWL_PAGES / 1e12
    return f"{mode}: a page takes {seconds * 1000:.2f} ms; {sizes}. All: {hours:,.0f} h, {terabytes:.1f} TB"


def index_of(archive: Path) -> bytes:
    lines = []
    with archive.open("rb") as stream:
        for record in (records := ArchiveIterator(stream)):
            if record.rec_type == "response":
                url, date = map(record.rec_headers.get_header, ("WARC-Target-URI", "WARC-Date"))
                entry = {
                    "url": url,
                    "mime": record.http_headers.get_header("Content-Type", "").partition(";")[0],
                    "status": record.http_headers.get_statuscode(),
                    "offset": records.get_record_offset(),
                    "length": records.get_record_length(),
                    "filename": archive.name,
                }
                lines.append(f"- {''.join(filter(str.isdigit, date))[:14]} {json.dumps(entry)}\n")
    return "".join(lines).encode()


def through_an_index(archive: Path) -> str:
    fetch, fetched = RemoteFile._fetch, []

    def counting(file: RemoteFile, size: int) -> bytes:
        block = fetch(file, size)
        fetched.append(len(block) * file.name.endswith(archive.name))
        return block

    with s3_server() as s3, mock.patch.object(RemoteFile, "_fetch", counting):
        s3.mkdir("bucket")
        s3.pipe({f"bucket/{archive.name}": archive.read_bytes(), "bucket/index.cdxj": index_of(archive)})
        found = [profile.places for profile in sitelore.scan("s3://bucket/index.cdxj")]
    expected = [profile.places for profile in sitelore.scan(archive, survey=True)]
    same = sum(
        [p.geonameid for p in a] == [p.geonameid for p in b] for a, b in zip(found, expected, strict=True)
    )
    share = sum(fetched) / archive.stat().st_size
    return (
        f"from an index: {share:.1%} of the archive is fetched; {same} of {len(found)} sites are placed alike"
    )


def main() -> None:
    archive = Path(sys.argv[1])
    for mode in MODES:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(fresh.submit(describe, archive, mode).result(), flush=True)
    print(through_an_index(archive))


if __name__ == "__main__":
    main()
