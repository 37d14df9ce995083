import pytest
from typer.testing import CliRunner

from sitelore.cli.app import build_app
from sitelore.crawl import fetch_page
from sitelore.model.errors import SiteloreError
from tests.crawl.server import redirect, reply

HTML = "<html><title>Натяжные потолки</title><p>Цена натяжных потолков зависит от площади. <a href=/a>a</a>"


def keywords(*arguments):
    return (
        CliRunner().invoke(build_app(["keywords"]), ["keywords", *arguments], catch_exceptions=False).stdout
    )


def test_only_the_page_is_fetched(web):
    web.pages = {"a.example/old": redirect("/new"), "a.example/new": HTML}
    assert fetch_page("a.example/old", web.settings).html == HTML.encode()
    assert web.paths == ["/robots.txt", "/old", "/new"]


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"a.example/robots.txt": "User-agent: *\nDisallow: /"}, "blocked by robots"),
        ({"a.example/": HTML}, "HTTP status: 404"),
        ({"a.example/x": reply("%PDF-", content_type="application/pdf")}, "not HTML"),
    ],
)
def test_a_failure_names_the_url_and_the_cause(web, pages, cause):
    web.pages = pages
    with pytest.raises(SiteloreError, match=f"example/x: {cause}"):
        fetch_page("a.example/x", web.settings)


def test_the_keywords_of_a_url_are_those_of_its_file(web, tmp_path):
    host = f"127.0.0.1:{web.server.ports[80]}"
    web.pages = {f"{host}/page": HTML}
    with pytest.raises(SiteloreError, match="--allow-private"):
        keywords(f"http://{host}/page")
    assert not web.requests
    (tmp_path / "page").write_text(HTML, "utf-8")
    printed = keywords(f"http://{host}/page", "--allow-private")
    assert "натяжные потолки" in printed
    assert printed == keywords(str(tmp_path / "page"))
