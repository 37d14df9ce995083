"""Invented sites with many more pages than are chosen, and indexes of their archive."""

import gzip
import json
import random
from datetime import datetime
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.parquet as pq

from tests.cluster.crawls import CITIES, record


def site(host, city, pages=150, contacts="p77", day=1):
    """Only the text of the home page's link tells which page has the address."""
    home = f'<title>Окна</title><a href="/{contacts}">Контакты</a><p>Пластиковые окна на заказ.'
    bodies = {f"p{n}": f"<title>Модель {n}</title><p>Подоконник артикул{n} {noise(n)}" for n in range(pages)}
    bodies |= {"": home, contacts: f"<title>Как нас найти</title><p>Наш адрес: г. {city}, ул. Ленина, д. 5"}
    return [
        (f"https://{host}/{path}", record(f"https://{host}/{path}", body, day))
        for path, body in bodies.items()
    ]


def noise(seed):
    return f"<!-- {random.Random(seed).randbytes(300).hex()} -->"


def crawl():
    captures = [each for n in range(3) for each in site(f"s{n}.example", CITIES[n])]
    captures += site("far.test", CITIES[3])
    moved = record("https://old.example/", status="301 Moved", header="Location: https://s0.example/")
    captures.append(("https://old.example/", moved))
    random.Random(1).shuffle(captures)
    return captures


def write_archive(path, captures):
    """Returns the entries of its index, in the order of their keys."""
    entries = []
    with path.open("wb") as out:
        for url, data in captures:
            offset, parts = out.tell(), urlsplit(url)
            key = ",".join(reversed(parts.hostname.split("."))) + ")" + parts.path
            status = "301" if b"301 Moved" in data else "200"
            entries.append((key, url, status, offset, out.write(gzip.compress(data))))
    return sorted(entries)


def cdxj(entries, archive):
    about = (
        {"url": u, "mime": "text/html", "status": s, "length": n, "offset": o} for _, u, s, o, n in entries
    )
    lines = zip(entries, about, strict=True)
    return "".join(
        f"{e[0]} 20260501120000 {json.dumps(a | {'filename': archive})}\n" for e, a in lines
    ).encode()


def cdx(entries, archive):
    lines = (f"{k} 20260501120000 {u} text/html {s} X - - {n} {o} {archive}\n" for k, u, s, o, n in entries)
    return (" CDX N b a m s k r M S V g\n" + "".join(lines)).encode()


def columnar(entries, archive):
    keys, urls, statuses, offsets, lengths = zip(*entries, strict=True)
    columns = {
        "url_surtkey": keys,
        "url": urls,
        "fetch_time": [datetime(2026, 5, 1, 12)] * len(keys),
        "fetch_status": list(map(int, statuses)),
        "content_mime_detected": ["text/html"] * len(keys),
        "warc_filename": [archive] * len(keys),
        "warc_record_offset": offsets,
        "warc_record_length": lengths,
    }
    pq.write_table(pa.table(columns), out := pa.BufferOutputStream(), row_group_size=100)
    return out.getvalue().to_pybytes()
