"""Turns the lines of a server log into requests, in each of the formats that servers write."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any
from urllib.parse import unquote

import msgspec

from sitelore.model.errors import SiteloreError

# host, address, time, method, path, status, agent, forwarded; falsy where the format has no such field.
Request = tuple[Any, ...]
Parser = Callable[[str], tuple[list[Request], list[str]]]  # text -> requests, and lines that are unreadable
_NOT_A_REQUEST: Request = ()  # a comment, or a server's own message
_EMPTY = "-"  # as nginx and Apache write it

# The names that nginx variables, JSON keys and W3C fields give to each part of a request, best first.
_NAMES = {
    "host": "x-host-header host http_host cs-host cs(host) server_name vhost requesthost clientrequesthost",
    "address": "client_ip remote_addr remote_ip c-ip ip clientip clienthost remote_address client",
    "time": "time_iso8601 time_local date date-local time timestamp @timestamp ts msec startutc "
    "edgestarttimestamp",
    "method": "request_method method cs-method requestmethod clientrequestmethod",
    "path": "request_uri uri path cs-uri-stem url requestpath clientrequesturi request",
    "status": "status sc-status status_code downstreamstatus edgeresponsestatus",
    "agent": "http_user_agent user_agent user-agent cs(user-agent) useragent agent ua request_user-agent "
    "clientrequestuseragent",
    "forwarded": "http_cf_connecting_ip http_x_forwarded_for x-forwarded-for cs(x-forwarded-for) "
    "x_forwarded_for xff proxy_add_x_forwarded_for http_x_real_ip cf-connecting-ip x-real-ip",
}
_COMBINED = re.compile(
    r"(?m)(?:([^ ]++) )??([0-9a-fA-F]*+[.:][0-9a-fA-F.:]++) [^ ]++ [^\[]++"  # host, address, ident, user
    r"\[(\d\d/\w{3}/\d{4})[^\]]++\] "
    r'"()([^"]*+)" (\d{3}) [-\d]++'  # the method stays in the request line
    r'(?: "[^"]*+" "([^"]*+)"(?: "?([0-9a-fA-F]*+[.:][0-9a-fA-F.:, ]++))?|\r?$| (?!")).*+\n?'
    r"|[\s\S]+"  # after a line that does not fit, give up at once
)
_W3C_VALUE = re.compile(r'"[^"]*"|[^ ]+')
_STRING = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)["]""")
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")


def recognise(text: str) -> Parser | None:
    """The parser for a log that starts with this text; None if it is no log."""
    start = "\n".join(_lines(text)[:100])
    if re.search("(?m)^#Fields:", start):
        return partial(_by_line, _W3C().parse)
    return next((parse for parse in (_combined, partial(_by_line, _json)) if parse(start)[0]), None)


def _lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.replace("\r", "\n").split("\n"))))


def _by_line(parse: Callable[[str], Request | None], text: str) -> tuple[list[Request], list[str]]:
    lines = _lines(text)
    requests = list(map(parse, lines))
    unreadable = [line for line, request in zip(lines, requests, strict=True) if request is None]
    return list(filter(None, requests)), unreadable


def _combined(text: str) -> tuple[list[Request], list[str]]:
    """Common and combined, with or without a virtual host in front and X-Forwarded-For behind."""
    # Apache writes a quote in a value as \". Dropping those is faster than a pattern that allows them.
    text = text.replace('\\"', "") if "\\" in text else text
    text = text.replace('" ""', '" "-"')
    requests = _COMBINED.findall(text)
    if len(requests) == text.count("\n") and text.endswith("\n") and requests[-1][1]:
        return requests, []
    return _by_line(_combined_line, text)


def _combined_line(line: str) -> Request | None:
    request: Request = _COMBINED.findall(line)[0]
    return request if request[1] else None


def _parts(names: Iterable[str]) -> dict[str, str | None]:
    """Which of a format's field names holds each part of a request."""
    own = {name.lower(): name for name in names}
    return {part: next((own[n] for n in known.split() if n in own), None) for part, known in _NAMES.items()}


@lru_cache(maxsize=256)
def _json_keys(keys: tuple[str, ...]) -> tuple[str | None, ...]:
    return tuple(_parts(keys).values())


def _json(line: str) -> Request | None:
    try:
        record = msgspec.json.decode(line)
        if isinstance(request := record.get("request"), dict):  # Caddy nests the request and its headers
            headers = {name: values[0] for name, values in request.get("headers", {}).items() if values}
            record = {
                "User-Agent": _EMPTY,
                **headers,
                **request,
                "ts": record["ts"],
                "status": record["status"],
            }
        values = [record.get(key) for key in _json_keys(tuple(record))]
    except (ValueError, AttributeError, LookupError, TypeError, RecursionError, msgspec.DecodeError):
        return None
    if not values[1]:
        return _NOT_A_REQUEST if "level" in record else None
    return tuple([None if value is None else str(value) or _EMPTY for value in values])


class _W3C:
    """IIS and CloudFront. A #Fields line names the columns, and may come again with others."""

    def __init__(self) -> None:
        self._width = 0
        self._pick: Callable[[list[str | None]], Any] = tuple

    def parse(self, line: str) -> Request | None:
        if line.startswith("#"):
            if line.startswith("#Fields:"):
                names = line.split()[1:]
                self._width = len(names)
                self._pick = itemgetter(*(names.index(n) if n else -1 for n in _parts(names).values()))
            return _NOT_A_REQUEST
        values = line.split("\t" if "\t" in line else " ")
        if len(values) != self._width or '"' in line:
            values = values if "\t" in line else [value.strip('"') for value in _W3C_VALUE.findall(line)]
            if len(values) < self._width or not self._width:
                return None
        *request, agent, forwarded = self._pick([*values, None])
        return (*request, agent and _unescape(agent), forwarded) if request[1] else None


@lru_cache(maxsize=4096)
def _unescape(agent: str) -> str:
    """IIS writes a space as "+"; CloudFront as "%20", and at times escapes that again."""
    return unquote(unquote(agent)).replace("+", " ")


def nginx_format(text: str) -> Parser:
    """The parser for an nginx log_format, given bare or as the whole directive."""
    if text.lstrip().startswith(("log_format", "'")):
        text = "".join(single or double for single, double in _STRING.findall(text))
    pieces = _VARIABLE.split(text.replace(r"\t", "\t").replace(r"\"", '"'))
    variables, literals = pieces[1::2], pieces[2::2]
    parts = _parts(variables)
    if not parts["address"] and parts["forwarded"]:
        parts["address"] = parts["forwarded"]
    if not (parts["address"] and parts["time"]):
        raise SiteloreError("--log-format needs $remote_addr, and $time_local, $time_iso8601 or $msec")
    fields = (f"({_value(v, after)}){re.escape(after)}" for v, after in zip(variables, literals, strict=True))
    pattern = re.compile(re.escape(pieces[0]) + "".join(fields))
    pick = itemgetter(*(variables.index(name) if name else -1 for name in parts.values()))
    return partial(_by_line, lambda line: pick((*m.groups(), None)) if (m := pattern.match(line)) else None)


def _value(variable: str, after: str) -> str:
    """A pattern for a variable's value. None backtracks, so no line can make the match slow."""
    if variable == "time_local":
        return r"[^ ]++ [-+]\d{4}"
    if not after:  # the last variable, or one that is glued to the next
        return ".*+" if variable in ("request", "http_user_agent") else r'[^\t "]*+(?:(?<=,) [^\t "]*+)*+'
    if variable == "request" and after[0] == " ":
        return "[^ ]++(?: [^ ]++ HTTP/[^ ]++)?+"
    stop = re.escape(after[0])
    inside = r"\\" if after[0] == '"' else ","  # what marks a stop as part of the value: \" and "a, b"
    return f"[^{stop}]*+(?:(?<={inside}){stop}[^{stop}]*+)*+"
