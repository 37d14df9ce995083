"""Renews the CDNs' ranges in src/sitelore/sources/visits/proxies.txt: python -m tools.build_proxies [FOLDER]

FOLDER holds saved copies of the lists, each named after its owner, to read in place of the publishers' URLs.
"""

import re
import sys
from io import BytesIO
from ipaddress import IPv4Network, IPv6Network, collapse_addresses
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile, is_zipfile

import msgspec

from sitelore.sources.visits.proxies import RANGES

PUBLISHED = {
    "Akamai": "https://techdocs.akamai.com/property-manager/pdfs/akamai_ipv4_ipv6_CIDRs-txt.zip",
    "Cloudflare": "https://api.cloudflare.com/client/v4/ips",
    "CloudFront": "https://ip-ranges.amazonaws.com/ip-ranges.json",
    "Fastly": "https://api.fastly.com/public-ip-list",
    "Imperva": "https://my.imperva.com/api/integration/v1/ips",
}
_RANGE = re.compile(r"(?:\d+(?:\.\d+){3}|[\da-f]+:[\da-f:]+)/\d+")


def ranges_in(published: bytes) -> list[str]:
    """The fewest ranges that cover a list, which may be text, JSON or a ZIP of texts."""
    if is_zipfile(BytesIO(published)):
        with ZipFile(BytesIO(published)) as archive:
            published = b"\n".join(map(archive.read, archive.namelist()))
    if b'"syncToken"' in published:  # Amazon's list has all its services, of which most host visitors' VPNs
        lists = msgspec.json.decode(published)
        entries = [*lists["prefixes"], *lists["ipv6_prefixes"]]
        published = msgspec.json.encode(
            [each for each in entries if each["service"].startswith("CLOUDFRONT")]
        )
    found = _RANGE.findall(published.decode(errors="replace").replace("\\/", "/"))
    if not found:
        raise ValueError("the list has no ranges")
    old = collapse_addresses(IPv4Network(text) for text in found if "." in text)
    new = collapse_addresses(IPv6Network(text) for text in found if ":" in text)
    return [*map(str, old), *map(str, new)]


def renew(file: Path, urls: dict[str, str]) -> None:
    """The lines of other owners stay as they are."""
    lines = {line.partition(": ")[0]: line for line in file.read_text("utf-8").splitlines()}
    for owner, url in urls.items():
        with urlopen(url, timeout=60) as response:
            lines[owner] = f"{owner}: {' '.join(ranges_in(response.read()))}"
    file.write_text("\n".join(lines.values()) + "\n", "utf-8")


if __name__ == "__main__":
    saved = {owner: Path(folder, owner).resolve().as_uri() for folder in sys.argv[1:] for owner in PUBLISHED}
    renew(RANGES, saved or PUBLISHED)
