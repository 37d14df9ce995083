"""Fetches single records again, from where their origins say that they lie."""

import struct
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace

from sitelore.model.errors import SiteloreError
from sitelore.model.page import MAX_PAGE_BYTES, Page, Record, Script, Skip
from sitelore.sources import bodies
from sitelore.sources.archives import is_url, open_input
from sitelore.sources.compressed import ZIP_DAMAGE
from sitelore.sources.origins import Spot, spot_of
from sitelore.sources.responses import DAMAGED, Wanted
from sitelore.sources.warc import read_warc

_WITH_BODIES = Wanted(script_bodies=True)
_FIRST_GUESS = 1 << 15  # bytes of a record whose length is unknown
_REQUESTS_AT_ONCE = 8
_WACZ = ".wacz/"


def read_bodies(origins: Iterable[str]) -> Iterator[bytes | Skip | SiteloreError]:
    """In order. An error is for what may be there the next time: a file or a server that cannot be read."""
    origins = list(origins)
    if not any(map(is_url, origins)):
        return map(_try_body, origins)
    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        return pool.map(_try_body, origins)


def read_record(origin: str) -> Record:
    spot = spot_of(origin)
    assert spot
    name, start = _outer_file(spot)
    size = spot.length or _FIRST_GUESS
    with open_input(name, block=size, end=start + spot.length if spot.length else None) as file:
        while True:
            file.seek(start)
            data = file.read(size)
            found = next(_records(data, spot), None) or Skip(DAMAGED, origin, damaged=True)
            is_cut = isinstance(found, Skip) and found.damaged and len(data) == size and not spot.length
            if not is_cut or size > MAX_PAGE_BYTES:
                return replace(found, origin=origin) if isinstance(found, Skip) else found
            size *= 8


def _try_body(origin: str) -> bytes | Skip | SiteloreError:
    try:
        if not spot_of(origin):
            with open_input(origin) as file:
                return bodies.unpack_start(file.read(MAX_PAGE_BYTES), "", MAX_PAGE_BYTES)
        found = read_record(origin)
    except bodies.DamagedBodyError:
        return Skip(DAMAGED, origin, damaged=True)
    except SiteloreError as error:
        return error
    if isinstance(found, Page | Script):
        return found.html if isinstance(found, Page) else found.body or b""
    return (
        found if isinstance(found, Skip) else Skip("not the page that its index names", origin, damaged=True)
    )


def _records(data: bytes, spot: Spot) -> Iterator[Record]:
    if ".arc" in spot.archive[-7:].lower():
        from sitelore.sources.arc import read_arc

        return read_arc(BytesIO(data), spot.archive, _WITH_BODIES)
    return read_warc(BytesIO(data), spot.archive, stop=1, wanted=_WITH_BODIES)


def _outer_file(spot: Spot) -> tuple[str, int]:
    """An archive in a WACZ file is a stretch of that file."""
    bundle, is_inside, member = spot.archive.partition(_WACZ)
    if not is_inside or Path(spot.archive).is_file():
        return spot.archive, spot.offset
    return f"{bundle}.wacz", _member_start(f"{bundle}.wacz", member) + spot.offset


@lru_cache(maxsize=64)
def _member_start(bundle: str, member: str) -> int:
    with open_input(bundle, block=_FIRST_GUESS) as file:
        try:
            file.seek(start := zipfile.ZipFile(file).getinfo(member).header_offset)
        except (KeyError, *ZIP_DAMAGE) as error:
            raise SiteloreError(f"{bundle}: its index names {member}, which it does not hold") from error
        return int(start + 30 + sum(struct.unpack("<26xHH", file.read(30))))  # past the name and the extras
