import gzip

import pytest

from tests.crawl.pages import contacts, home
from tests.crawl.server import reply

URL = "http://a.example/firm/where.html"
XML = f"<urlset><url><loc>{URL}</loc></url></urlset>".encode()


def is_found(web, robots, **files):
    web.pages = {"a.example/": home(), "a.example/robots.txt": reply(robots), URL[7:]: contacts()}
    web.pages |= {f"a.example/{name}": answer for name, answer in files.items()}
    return URL in [reading.facts.url for reading in web.fetch().readings]


@pytest.mark.parametrize(
    "answer",
    [
        reply(gzip.compress(gzip.compress(XML)), Content_Encoding="gzip"),
        reply(gzip.compress(XML), content_type="application/gzip"),
        reply(f"\ufeffhttp://b.example/\r\n{URL}\r\n", content_type="text/plain"),
        reply(gzip.compress(URL.encode())),
        reply(b"Warning: no such index\n" + XML),
        reply(XML.decode().encode("utf-16")),
        reply("<sm:urlset><sm:url><sm:loc>/firm/where.html</sm:loc></sm:url></sm:urlset>"),
        reply(f"<rss><channel><item><link>{URL}</link></item></channel></rss>"),
        reply(f'<feed><entry><link rel="alternate" href="{URL}"/></entry></feed>'),
    ],
    ids=[
        "gzip twice",
        "gzip",
        "text",
        "gzipped text",
        "warning",
        "UTF-16",
        "prefixed and relative",
        "RSS",
        "Atom",
    ],
)
def test_every_form_of_sitemap(web, answer):
    assert is_found(web, "Sitemap: http://a.example/map", map=answer)


@pytest.mark.parametrize("line", ["/map", "map", "//a.example/map", "/lost\nSitemap: /map", "/index"])
def test_every_way_to_name_it(web, line):
    index = reply("<sitemapindex><sitemap><loc>map</loc></sitemap></sitemapindex>")
    assert is_found(web, f"Sitemap: {line}", map=reply(XML), index=index)


def test_an_index_that_names_itself_ends(web):
    assert not is_found(web, "Sitemap: /map", map=reply("<sitemapindex><loc>/map</loc>"))
    assert web.paths.count("/map") == 3
