import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitelore import merge
from sitelore.model.facts import PageFacts
from sitelore.pipeline.merging import CONTACT_PAGES, SAMPLED_PAGES, newest


def facts(number, captured=1, contact=0, site="firm.example"):
    key = f"/{number}" if number else ""
    url = f"https://{site}{key}"
    return PageFacts(
        site=site,
        url=url,
        key=key,
        captured=captured,
        origin="",
        extractor=1,
        digest=contact,
        contact=contact,
    )


captures = st.builds(facts, st.integers(0, 80), st.integers(1, 3), st.integers(0, 3))
groups = st.lists(captures, min_size=25, max_size=60).map(lambda pages: merge(*pages))


@given(groups, groups, groups)
def test_order_grouping_and_repeats_change_nothing(a, b, c):
    assert merge(merge(a, b), c) == merge(a, merge(b, c)) == merge(c, b, a, b)


def test_a_large_site_keeps_its_home_and_contact_pages_in_bounded_room():
    kept = merge(*(facts(number, contact=9 * (number == 4321)) for number in range(5000))).pages
    assert len(kept) <= 1 + CONTACT_PAGES + SAMPLED_PAGES
    assert {"", "/4321"} <= {page.key for page in kept}


def test_the_newest_capture_is_judged():
    assert [page.captured for page in newest(merge(facts(1, 2), facts(1, 1, contact=5)).pages)] == [2]


def test_two_sites_do_not_merge():
    with pytest.raises(ValueError, match="one site"):
        merge(facts(1), facts(1, site="other.example"))
