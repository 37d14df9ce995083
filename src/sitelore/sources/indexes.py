"""Lists the captures in an index of archives: CDX, CDXJ, a WACZ's own, or Common Crawl's in Parquet."""

import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC
from functools import cache
from typing import IO, Any, NamedTuple

from warcio.timeutils import timestamp_to_sec

from sitelore.document.urls import host_of, page_key
from sitelore.model.errors import SiteloreError
from sitelore.model.page import Listed, Record, Revisit, Skip
from sitelore.model.record_filter import RecordFilter
from sitelore.sources.archives import archives_inside
from sitelore.sources.compressed import unpacked
from sitelore.sources.groups import beside
from sitelore.sources.ranges import read_record
from sitelore.sources.responses import WEB_SCHEMES, Capture, Wanted, classify_head

COLUMNS = {"url", "warc_filename", "warc_record_offset", "warc_record_length"}
_LINE = re.compile(rb"(?: ?CDX |!meta |!OpenWayback|\S+ \d{14} (?:\{|\S+ \S+ \S+ ))")
_USUAL_FIELDS = {9: "N b a m s k r V g", 11: "N b a m s k r M S V g"}  # of a CDX file with no header
_MAX_LINE = 1 << 16
_BAD_LINE = "damaged line of an index"


class _Entry(NamedTuple):
    url: str
    captured: int
    status: int
    media_type: str
    location: str
    archive: str
    offset: int
    length: int


def is_index(head: bytes) -> bool:
    return bool(_LINE.match(head))


def read_index(file: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record]:
    return _records(_lines(file, name), wanted, cache(lambda archive: beside(name, archive)))


def read_own_index(bundle: IO[bytes], name: str, wanted: Wanted) -> Iterator[Record] | None:
    """None for a WACZ file that has no index, or whose archives are compressed and so cannot be entered."""
    members = zipfile.ZipFile(bundle)
    indexes = [each for each in members.namelist() if re.fullmatch(r"indexes/.*\.cdxj?(?:\.gz)?", each)]
    archives = {each.rpartition("/")[2]: each for each in archives_inside(bundle)}
    if not indexes or any(members.getinfo(each).compress_type for each in archives.values()):
        return None
    entries = (entry for index in indexes for entry in _lines(members.open(index), f"{name}/{index}"))
    return _records(entries, wanted, lambda archive: f"{name}/{archives.get(archive, archive)}")


def read_columnar_index(file: IO[bytes], name: str, wanted: Wanted, chosen: RecordFilter) -> Iterator[Record]:
    return _records(_rows(file, chosen), wanted, cache(lambda archive: beside(name, archive)))


def _records(
    entries: Iterable[_Entry | Skip], wanted: Wanted, find: Callable[[str], str]
) -> Iterator[Record]:
    for entry in entries:
        if isinstance(entry, Skip):
            yield entry
        elif entry.url.lower().startswith(WEB_SCHEMES) and wanted.passes(entry.url, entry.captured):
            length = f"+{entry.length}" if entry.length else ""
            capture = Capture(entry.url, entry.captured, f"{find(entry.archive)}#{entry.offset}{length}")
            is_revisit = entry.media_type == "warc/revisit"
            if entry.status // 100 == 3 and not (entry.location or page_key(entry.url)):
                yield read_record(capture.origin)  # only the record tells where a home page leads
                continue
            found = classify_head(
                capture, entry.status, "" if is_revisit else entry.media_type, entry.location
            )
            yield Revisit(entry.url, entry.captured) if is_revisit and isinstance(found, Listed) else found


def _lines(file: IO[bytes], name: str) -> Iterator[_Entry | Skip]:
    fields: list[str] = []
    stream = unpacked(file)
    lines = (part for each in iter(lambda: stream.readline(_MAX_LINE), b"") for part in each.splitlines())
    for number, data in enumerate(lines, 1):
        line = data.decode(errors="replace").strip()
        try:
            if line.startswith("CDX "):
                fields = line.split()[1:]
            elif line and line[0] != "!":
                yield _json_entry(line) if line.endswith("}") else _plain_entry(line.split(), fields)
        except (ValueError, KeyError, TypeError):
            yield Skip(_BAD_LINE, f"{name}, line {number}", damaged=True)


def _json_entry(line: str) -> _Entry:
    _, date, rest = line.split(" ", 2)
    about = json.loads(rest)
    kind = about.get("mime") if about.get("mime") == "warc/revisit" else about.get("mime-detected")
    head = _status(about.get("status")), kind or about.get("mime", ""), about.get("redirect", "")
    where = about["filename"], int(about["offset"]), int(about.get("length", 0))
    return _Entry(about["url"], timestamp_to_sec(date), *head, *where)


def _plain_entry(cells: list[str], fields: list[str]) -> _Entry:
    row = {
        f: cell
        for f, cell in zip(fields or _USUAL_FIELDS[len(cells)].split(), cells, strict=True)
        if cell != "-"
    }
    head = _status(row.get("s")), row.get("m", ""), row.get("r", "")
    return _Entry(row["a"], timestamp_to_sec(row["b"]), *head, row["g"], int(row["V"]), int(row.get("S", 0)))


def _status(cell: object) -> int:
    return 200 if cell in (None, "-") else int(str(cell))  # a resource record and a revisit have none


def _rows(file: IO[bytes], chosen: RecordFilter) -> Iterator[_Entry]:
    """The file is sorted by host, so the row groups of other hosts are never fetched."""
    from pyarrow import parquet

    table = parquet.ParquetFile(file)
    names = table.schema_arrow.names
    media_type = "content_mime_detected" if "content_mime_detected" in names else "content_mime_type"
    optional = [
        name for name in ("fetch_time", "fetch_status", media_type, "fetch_redirect") if name in names
    ]
    groups = [n for n in range(table.num_row_groups) if _may_hold(table.metadata.row_group(n), chosen)]
    for batch in (
        table.iter_batches(10_000, groups, [*COLUMNS, *optional], use_threads=False) if groups else ()
    ):
        for row in batch.to_pylist():
            time = row.get("fetch_time")
            captured = int(time.replace(tzinfo=time.tzinfo or UTC).timestamp()) if time else 0
            head = (
                _status(row.get("fetch_status")),
                row.get(media_type) or "",
                row.get("fetch_redirect") or "",
            )
            where = row["warc_filename"], row["warc_record_offset"], row["warc_record_length"]
            yield _Entry(row["url"] or "", captured, *head, *where)


def _may_hold(group: Any, chosen: RecordFilter) -> bool:
    """Keys are hosts turned round, as in "ru,example)/", so a domain's are all in one range."""
    columns = (group.column(n) for n in range(group.num_columns))
    keys = next((column.statistics for column in columns if column.path_in_schema == "url_surtkey"), None)
    if not ((chosen.hosts or chosen.domains) and keys and keys.has_min_max):
        return True
    starts = (
        ",".join(reversed(_in_ascii(host_of(each)).split("."))) for each in (*chosen.hosts, *chosen.domains)
    )
    return any(keys.min[: len(start)] <= start <= keys.max for start in starts)


def _in_ascii(host: str) -> str:
    try:
        return host.encode("idna").decode()
    except UnicodeError as error:
        raise SiteloreError(f"{host!r} is not a host or a domain, such as example.ru") from error
