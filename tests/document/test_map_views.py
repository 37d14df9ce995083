import pytest

from sitelore.document.maps import map_points


@pytest.mark.parametrize(
    ("url", "is_a_point"),
    [
        ("https://maps.google.com/?ll=48.21,16.37&z=2", False),
        ("https://www.google.com/maps/@48.21,16.37,4.5z", False),
        ("https://www.openstreetmap.org/#map=5/48.21/16.37", False),
        ("https://www.google.com/maps/@48.21,16.37,15z", True),
        ("https://yandex.ru/maps/?pt=16.37,48.21&z=3", True),
    ],
)
def test_the_middle_of_a_wide_view_is_no_point(url, is_a_point):
    assert map_points([url], "") == [(48.21, 16.37)] * is_a_point
