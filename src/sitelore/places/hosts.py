"""What a host name suggests of a place. It is a hint only: names can lie."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sitelore.places import gazetteer, tables
from sitelore.places.translit import skeleton

# Sold the world over for their letters.
_VANITY = re.compile("ac|ag|ai|am|cc|cf|co|fm|ga|gg|gq|im|io|la|ly|me|ml|ms|nu|pw|sh|so|tk|to|tv|vc|ws")
_NUMBER = re.compile(r"(?<!\d)(?:1(?=[1-9]\d))?(\d\d)(?!\d)")  # 74, or 174 as on a number plate
# Emergency numbers, round figures and "24 hours".
_NOT_REGIONS = frozenset({"01", "03", "10", "20", "24", "112", "111", "120", "123", "150", "180"})
_LONGEST_HOST = 253


def host_country(host: str) -> str | None:
    """The country of the top-level domain, unless that is one that the whole world buys."""
    domain = _labels(host)[-1]
    return None if _VANITY.fullmatch(domain) else next(iter(tables.fields("hosts", f".{domain}")), None)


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
    if country == "RU":
        hints += _numbered_in(".".join(labels))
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


def _numbered_in(name: str) -> Iterator[int]:
    for number in _NUMBER.finditer(name):
        codes = () if number[0] in _NOT_REGIONS else tables.fields("subjects", number[1])
        yield from (region.geonameid for code in codes if (region := gazetteer.region(code)))
