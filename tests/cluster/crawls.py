"""Small archives in which the order and the grouping of records could show."""

import gzip
import random

CITIES = ["Самара", "Казань", "Омск", "Пермь", "Тула"]


def record(url, body="", day=1, status="200 OK", header="Content-Type: text/html"):
    response = f"HTTP/1.1 {status}\r\n{header}\r\n\r\n{body}".encode()
    head = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Date: 2026-05-{day:02}T12:00:00Z\r\n"
        f"WARC-Target-URI: {url}\r\nContent-Length: {len(response)}\r\n\r\n"
    )
    return head.encode() + response + b"\r\n\r\n"


def page(host, path="", city="Самара", day=1):
    body = f"<title>Пластиковые окна {path}</title><footer>Наш адрес: г. {city}, ул. Ленина, д. 5</footer>"
    return record(f"https://{host}/{path}", body, day)


def redirect(host, target, day=1):
    return record(f"https://{host}/", day=day, status="301 Moved", header=f"Location: https://{target}/")


def firms(count, first=0, pages=3):
    numbers = range(first, first + count)
    return [page(f"f{n}.example", f"p{p}" * bool(p), CITIES[n % 5]) for n in numbers for p in range(pages)]


def tangle():
    """Firms, one that moved, one with more pages than are judged, and a host that changed its redirect."""
    records = [
        *firms(12),
        *(page("moved.example", path, "Омск", day=1) for path in ("", "contacts")),
        *(page("www.moved.example", path, "Тула", day=9) for path in ("", "contacts")),
        *(page("big.example", f"n{n}", CITIES[n % 5], day) for n in range(40) for day in (1, 2)),
        redirect("old.example", "f1.example", day=1),
        redirect("old.example", "f2.example", day=5),
        redirect("окна.рф", "f3.example"),
    ]
    random.Random(1).shuffle(records)
    return records


def write(path, records):
    path.write_bytes(b"".join(map(gzip.compress, records) if path.suffix == ".gz" else records))
    return str(path)


def spread(folder, records, files):
    return [write(folder / f"{n}.warc.gz", records[n::files]) for n in range(files)]
