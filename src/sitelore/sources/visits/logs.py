"""Counts the people who asked a server for pages."""

from collections.abc import Iterable
from pathlib import Path

from sitelore.model.visits import VisitFile
from sitelore.places.ip import pack_address
from sitelore.sources.visits.log_formats import Request
from sitelore.sources.visits.sites import Sites
from sitelore.sources.visits.unreadable import Unreadable
from sitelore.sources.visits.values import log_day
from sitelore.sources.visits.visitors import Geolocator, VisitorCounter

_ASSETS = """css js mjs map json xml rss atom txt webmanifest wasm png jpg jpeg gif webp avif svg ico bmp
    woff woff2 ttf otf eot mp3 mp4 m4a ogg webm m3u8 ts swf env sql bak"""
_ASSET_ENDINGS = frozenset(_ASSETS.split())
# Scanners and feed readers ask for these under a browser's name.
_NOT_FOR_PEOPLE = ("/.", "/wp-login.php", "/xmlrpc.php", "/wp-cron.php", "/cgi-bin/luci", "/feed/")


def read_log(
    path: Path, blocks: Iterable[tuple[list[Request], list[str]]], geolocator: Geolocator, site: str | None
) -> VisitFile:
    """Each block has its requests, and the lines that could not be read."""
    sites, unreadable = Sites(path, site), Unreadable(path, "lines")
    counter = VisitorCounter(path, geolocator)
    last_time, day = None, ""
    for requests, bad_lines in blocks:
        unreadable.total += len(requests) + len(bad_lines)
        for line in bad_lines:
            unreadable.add(line)
        visits = {}  # most lines repeat a visitor, and a dict drops those faster than the counter could
        for host, address, time, method, target, status, agent, forwarded in requests:
            if time != last_time:
                last_time, day = time, log_day(time) or ""
            visit = host, day, address, forwarded, agent
            if not day:
                unreadable.add(f"{address} {time} {target}", "(no valid date)")
            elif visit not in visits and _is_page_view(method, target, status):
                visits[visit] = target
        for (host, visit_day, address, forwarded, agent), target in visits.items():
            peer = f"{address},{host}" if host and pack_address(host) else address  # "visitor proxy - - ["
            if not counter.add_address(sites.of(host), visit_day, peer, forwarded, agent):
                unreadable.add(f"{address} {visit_day} {target}", "(no valid address)")
        unreadable.refuse_early()
    notes = unreadable.notes()
    sketches = counter.sketches(unreadable.total)
    return VisitFile(sketches=sketches, notes=[*notes, *counter.notes(), *sites.notes(bool(sketches))])


def _is_page_view(method: str | None, target: str | None, status: str | None) -> bool:
    """`target` is a path or a whole request line. A part that the log lacks is taken on trust."""
    if status and not "200" <= status < "400":
        return False
    if not target:
        return True
    if " " in target and not target.startswith("/"):
        method, target = target.split(" ", 2)[:2]
    path = target.partition("?")[0].lower()
    return (
        (not method or method.upper() in ("GET", "POST", "-"))
        and path.rpartition(".")[2] not in _ASSET_ENDINGS
        and not path.startswith(_NOT_FOR_PEOPLE)
    )
