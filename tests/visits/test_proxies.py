import json
import zipfile

import pytest

from sitelore.places.ip import pack_address
from sitelore.sources.visits.proxies import proxy_owner
from tools.build_proxies import renew


@pytest.mark.parametrize(
    ("address", "owner"),
    [
        *((edge, "CloudFront") for edge in ("3.172.100.1", "18.68.0.1", "24.110.255.1", "2600:f0f0:601::1")),
        ("2600:1417::1", "Akamai"),
        ("2a04:4e43::1", "Fastly"),
        ("3.172.128.1", None),
    ],
)
def test_edges(address, owner):
    assert proxy_owner(pack_address(address)) == owner


def test_the_list_is_renewed_from_what_cdns_publish(save, tmp_path):
    amazon = {
        "syncToken": "1",
        "prefixes": [
            {"ip_prefix": "192.0.2.0/25", "service": "CLOUDFRONT"},
            {"ip_prefix": "192.0.2.128/25", "service": "CLOUDFRONT_ORIGIN_FACING"},
            {"ip_prefix": "198.51.100.0/24", "service": "EC2"},
        ],
        "ipv6_prefixes": [{"ipv6_prefix": "2001:db8::/32", "service": "CLOUDFRONT"}],
    }
    with zipfile.ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("v4.txt", "203.0.113.0/24\r\n")
    file = save("# note\nA: 1.0.0.0/8\nKept: 2.0.0.0/8\n")
    renew(file, {"A": save(json.dumps(amazon), "json").as_uri(), "B": (tmp_path / "zip").as_uri()})
    renewed = "# note\nA: 192.0.2.0/24 2001:db8::/32\nKept: 2.0.0.0/8\nB: 203.0.113.0/24\n"
    assert file.read_text() == renewed
    with pytest.raises(ValueError, match="no ranges"):
        renew(file, {"A": save("<h1>Moved</h1>", "page").as_uri()})
    assert file.read_text() == renewed
