"""What a host name suggests of a place. It is a hint only: names can lie."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from sitelore.places import gazetteer, tables
from sitelore.places.rules import country_rules
from sitelore.places.translit import skeleton

_LOCAL_ZONES = ("com", "org", "net", "edu", "gov")  # example.co is anyone's, example.com.co Colombian
_NUMBER = re.compile(r"(?<!\d)(?:1(?=[1-9]\d))?(\d\d)(?!\d)")  # 74, or 174 as on a number plate
_LONGEST_HOST = 253


def host_country(host: str) -> str | None:
    """The country of the top-level domain, unless that is one that the whole world buys."""
    *labels, domain = _labels(host)
    if domain in _vanity_domains() and not (len(labels) > 1 and labels[-1] in _LOCAL_ZONES):
        return None
    return next(iter(tables.fields("hosts", f".{domain}")), None)


@cache
def _vanity_domains() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("vanity_domains.txt").read_text("utf-8").split())


@lru_cache(maxsize=1 << 12)
def host_hints(host: str) -> tuple[int, ...]:
    """The GeoNames ids of the cities and regions that the name suggests, the plainest hint first."""
    *labels, domain = _labels(host)
    if not labels or domain.isdigit():
        return ()
    country = host_country(host)
    hints = [int(each) for each in tables.fields("hosts", f"={labels[-1]}.{domain}")]
    hints += [int(each) for each in tables.fields("hosts", f"=.{domain}")]
    for label in labels:
        hints += _named_in(label, country)
    if country and (ignored := country_rules(country).numbers_no_region) is not None:
        hints += _numbered_in(".".join(labels), ignored)
    return tuple(dict.fromkeys(hints))


def _labels(host: str) -> list[str]:
    name = host.partition("/")[0].partition(":")[0].lower().rstrip(".")[-_LONGEST_HOST:]
    if "xn--" in name:
        with suppress(UnicodeError):
            name = name.encode().decode("idna")
    return name.split(".")


def _named_in(label: str, country: str | None) -> Iterator[int]:
    words = re.findall(r"[^\W\d_]+", label)
    start = 0
    while start < len(words):
        for end in range(min(start + 3, len(words)), start, -1):
            if found := _places(skeleton("".join(words[start:end])), country):
                break
        else:
            found = _inside(skeleton(words[start]), country)
        yield from found
        start = end


def _inside(word: str, country: str | None) -> list[int]:
    """The places whose name begins or ends a longer word, as in oknakazan. The longest name wins."""
    for size in range(min(len(word) - 2, 24), 2, -1):
        if found := _places(f"-{word[-size:]}", country) or _places(f"{word[:size]}-", country):
            return found
    return []


def _places(key: str, country: str | None) -> list[int]:
    places = (gazetteer.place(int(each)) for each in tables.fields("hosts", key)) if key.strip("-") else ()
    return [
        each.geonameid
        for each in places
        if each.country == country or (not country and each.population >= 50_000)
    ]


def _numbered_in(name: str, ignored: tuple[str, ...]) -> Iterator[int]:
    for number in _NUMBER.finditer(name):
        codes = () if number[0] in ignored else tables.fields("subjects", number[1])
        yield from (region.geonameid for code in codes if (region := gazetteer.region(code)))
