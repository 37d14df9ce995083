"""Tells links to social profiles from posts and share buttons."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

_URL = re.compile(
    r"(?:https?:)?//(?:(?:www|m|mobile|web|[a-z]{2}(?:-[a-z]{2})?)\.(?=[^/]+\.))?([\w.]+)/(.+)", re.I
)
# Pages of the networks themselves, and the accounts that templates come with.
_NOT_ACCOUNTS = frozenset(
    """share sharer intent home login dialog plugins explore hashtag search privacy policy policies about help
    legal tos terms settings joinchat offer username yourname yourpage yourprofile yourusername yourcompany
    profile facebook instagram twitter wix wixstudio wordpress wordpressdotcom shopify squarespace envato
    joomla tildapublishing""".split()  # noqa: SIM905
)
_MAX_PROFILES = 12


def find_profiles(links: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_profile, links))))[:_MAX_PROFILES]


def network_of(profile: str) -> str:
    return _networks()[profile.split("/")[2]][0]


@lru_cache(maxsize=4096)
def _profile(link: str) -> str | None:
    """The profile's URL, without the parameters that track a click."""
    if not (url := _URL.match(link)) or not (network := _networks().get(host := url[1].lower())):
        return None
    path = re.match(
        rf"({network[1]})(?:/(?:about|videos|featured|timeline))?/?(?:[?#&]|$)",
        url[2].removesuffix("%20").strip(),
    )
    return f"https://{host}/{path[1].rstrip('/')}" if path and path[1].lower() not in _NOT_ACCOUNTS else None


@cache
def _networks() -> dict[str, tuple[str, str]]:
    """By host: the network's name, and the pattern of a profile's path."""
    lines = Path(__file__).with_name("networks.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if line[0] != "#")
    return {host: (name, path) for name, hosts, path in rows for host in hosts.split(",")}
