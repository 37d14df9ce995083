"""Builds small sites for tests."""

from io import BytesIO

from warcio import StatusAndHeaders, WARCWriter

from sitelore import Page, judge, merge, read

FILLER = "Мы работаем каждый день и отвечаем на все вопросы наших покупателей быстро и подробно. " * 3


def html(body, title="", head=""):
    return f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>".encode()


def page(body, title="", path="", head="", host="firm.example", captured=1_700_000_000):
    return Page(f"https://{host}/{path}", html(body, title, head), captured, "test")


def profile_of(*pages):
    return judge(merge(*(read(each).facts for each in pages)))


def write_warc(path, pages):
    with path.open("wb") as out:
        writer = WARCWriter(out)
        for each in pages:
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            date = {"WARC-Date": "2024-05-01T00:00:00Z"}
            writer.write_record(
                writer.create_warc_record(
                    each.url,
                    "response",
                    BytesIO(each.html),
                    len(each.html),
                    http_headers=headers,
                    warc_headers_dict=date,
                )
            )
    return path
