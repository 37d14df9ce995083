import pytest

from sitelore import Page, SiteloreError, read
from sitelore.document.limits import within_limits
from sitelore.pipeline.reading import try_read_all

ADDRESS = "<p>г. Тверь, ул. Советская, 12</p>"


def page(html):
    return Page("https://firm.example/", html.encode())


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * 16_000, "nested over 5,000 deep"),
        ("<span></x>" * 16_000, "nested over 5,000 deep"),
        ("<p " + " ".join(f"a{number}=1" for number in range(20_000)) + ">", "over 5,000 attributes"),
    ],
    ids=["nesting", "nesting with stray end tags", "attributes"],
)
def test_a_page_past_a_limit_is_refused_alone(html, cause):
    with pytest.raises(SiteloreError, match=cause):
        read(page(html))
    refused, kept = try_read_all([page(html), page(ADDRESS)])
    assert cause in refused.reason and refused.damaged
    assert kept.facts.clues.addresses


@pytest.mark.parametrize(
    "html",
    [
        "<table>" + "<tr><td><font size=2>1<td><b>2" * 16_000 + "</table>",
        "<ul>" + "<li><a name=x>пункт<br>" * 16_000 + "</ul>",
        "<svg>" + "<path d='M 0 0'/>" * 16_000 + "</svg>",
        "<script>" + "s += '<div>';" * 16_000 + "</script>",
        "<select>" + "<option>Москва" * 16_000 + "</select>",
        "<img alt='" + "слово " * 30_000 + "'>",
        "<script>if (a<b) {" + "x = 1; " * 30_000 + "}</script>",
    ],
    ids=["cells", "list", "drawing", "script", "options", "long attribute", "comparison"],
)
def test_large_and_sloppy_pages_are_read(html):
    reading = read(page(html + ADDRESS))
    assert [clue.address.city for clue in reading.facts.clues.addresses] == ["Тверь"]
    assert "Москва" not in reading.text


def test_unclosed_formatting_is_not_left_for_the_parser_to_copy():
    html = "".join(f"<p><font size={number}>x" for number in range(3000))
    assert within_limits(html) == html.replace("<font", "<span")
