"""Turns the lines of a server log into requests, in each of the formats that servers write."""

import re
from collections.abc import Callable, Sequence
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
_LINES_TO_RECOGNISE = 200
_EMPTY = "-"  # as nginx and Apache write it

# The names that nginx variables, JSON keys and W3C fields give to each part of a request, best first.
_NAMES = {
    "host": "x-host-header host http_host cs-host cs(host) server_name vhost requesthost clientrequesthost",
    "address": "client_ip remote_addr remote_ip c-ip ip clientip clienthost remote_address client "
    "remote remoteip",
    "time": "time_iso8601 time_local date date-local time timestamp @timestamp ts msec startutc "
    "edgestarttimestamp timestamp(ms)",
    "method": "request_method method cs-method requestmethod clientrequestmethod",
    "path": "request_uri uri path cs-uri-stem url requestpath clientrequesturi request",
    "status": "status code sc-status status_code downstreamstatus edgeresponsestatus",
    "agent": "http_user_agent user_agent user-agent cs(user-agent) useragent agent ua request_user-agent "
    "clientrequestuseragent",
}
# A log may have several of these, of which some are empty or hold only a proxy.
_FORWARDED = """http_cf_connecting_ip cf-connecting-ip cf_connecting_ip cs(cf-connecting-ip)
    http_true_client_ip true-client-ip http_x_forwarded_for x-forwarded-for cs(x-forwarded-for)
    x_forwarded_for forwarded_for xff request_x-forwarded-for proxy_add_x_forwarded_for
    http_x_real_ip x-real-ip x_real_ip http_forwarded forwarded"""
_ADDRESS = r"(?:\d++\.\d++\.[\d.:]++|\[?[0-9a-fA-F]*+:[0-9a-fA-F.:\]]++|unknown)"
_HOPS = rf"{_ADDRESS}(?:, ?[^ ,\"\n]++)*+"  # X-Forwarded-For, which may stand in the peer's place too
_BESIDE = rf"(?: (?!-)\(?{_HOPS}\)?)?"  # or beside the peer, on either side
_AFTER_ADDRESS = (
    r" [^ \n]++ [^\[\n]++\[(\d\d/\w{3}/\d{4})[^\]]++\] "  # ident, user, time
    r'"()([^"]*+)" (\d{3}) [-\d]++'  # the method stays in the request line
    rf'(?: "[^"]*+" "([^"]*+)"(?:(?: "?-"?)*+ "?({_HOPS}(?:" "{_HOPS})*+))?|\r?$| (?!")).*+\n?'
)
# After a line that does not fit, the last branch gives up at once.
_COMBINED = re.compile(rf"(?m)(?:([^ ,\n]++) )??({_HOPS}{_BESIDE}){_AFTER_ADDRESS}|[\s\S]+")
_COMBINED_WITH_NAME = re.compile(rf"(?:([^ ,]++) )?([^ ,]++(?:, ?[^ ,]++)*+)(?= - ){_AFTER_ADDRESS}")
_PREFIX = re.compile(
    r"""(?mx)^(?:
        [\w.@-]++\ *+\|\  | \[pod/[^\]\n]++\]\                          # Compose, Swarm, kubectl
      | <\d++>1\ (?:[^ \n]++\ ){5}(?:-|(?:\[[^\]\n]*+\])++)\            # syslog, RFC 5424
      | (?:<\d++>)?(?:\w{3}\ ++\d++\ [\d:.]++|\d{4}-[\d-]++T[^ \n]++)\  # a time, and after it
        (?:std(?:out|err)\ [FP]\ |(?:[^ \n]++\ )?[^ \n]++(?<=:)\ )?     # Kubernetes' stream or syslog's tag
    )++"""
)
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_ENVELOPE_KEYS = ("log", "MESSAGE", "message")  # Docker, journald, log shippers
_W3C_VALUE = re.compile(r'"[^"]*"|[^ ]+')
_STRING = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)["]""")
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")


def recognise(text: str, log_format: str | None = None) -> Parser | None:
    """The parser for a log that starts with this text; None if it is no log."""
    start = "\n".join(_lines(text)[:_LINES_TO_RECOGNISE])
    unwrapped = _unwrap(start)
    if log_format:
        own = _nginx_format(log_format)
        return partial(_wrapped, own) if len(own(unwrapped)[0]) > len(own(start)[0]) else own
    if re.search("(?m)^#Fields:", start):
        return partial(_by_line, _W3C().parse)
    parsers: list[Parser] = [_combined, partial(_by_line, _json)]
    if unwrapped != start:
        parsers[:0] = [partial(_wrapped, parse) for parse in parsers]
    best = max(parsers, key=lambda parse: len(parse(start)[0]))
    return best if best(start)[0] else None


def _wrapped(parse: Parser, text: str) -> tuple[list[Request], list[str]]:
    return parse(_unwrap(text))


def _unwrap(text: str) -> str:
    """The lines as the server wrote them, without what Docker or syslog has put around each."""
    if text.startswith("{"):
        text = "".join(f"{_out_of_envelope(line)}\n" for line in _lines(text)).removesuffix("\n")
    return _PREFIX.sub("", _COLOUR.sub("", text))


def _out_of_envelope(line: str) -> str:
    try:
        record = msgspec.json.decode(line, type=dict)
    except (msgspec.DecodeError, RecursionError):
        return line
    return next((record[key].strip() for key in _ENVELOPE_KEYS if isinstance(record.get(key), str)), line)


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
    if request[1]:
        return request
    return named.groups() if (named := _COMBINED_WITH_NAME.match(line)) else None


@lru_cache(maxsize=256)
def _picker(names: tuple[str, ...]) -> Callable[[Sequence[Any]], Request] | None:
    """What makes a request of the values of these fields. None if no field holds an address."""
    own = {name.lower(): index for index, name in enumerate(names)}
    parts = {part: next((own[n] for n in known.split() if n in own), -1) for part, known in _NAMES.items()}
    forwarded = [own[name] for name in _FORWARDED.split() if name in own]
    if parts["address"] < 0:
        if not forwarded:
            return None
        parts["address"] = forwarded[0]
    pick = itemgetter(*parts.values())
    return lambda values: (*pick((*values, None)), ",".join([str(values[at]) for at in forwarded]))


def _json(line: str) -> Request | None:
    try:
        record = msgspec.json.decode(line)
        if isinstance(request := record.get("request"), dict):  # Caddy nests the request and its headers
            headers = {name: ",".join(values) for name, values in request.get("headers", {}).items()}
            record = {
                "User-Agent": _EMPTY,
                **headers,
                **request,
                "ts": record["ts"],
                "status": record["status"],
            }
        pick = _picker(tuple(record))
    except (ValueError, AttributeError, LookupError, TypeError, RecursionError, msgspec.DecodeError):
        return None
    if not pick:
        return _NOT_A_REQUEST if "level" in record else None
    # CloudFront escapes its values even in JSON.
    return tuple(
        [None if v is None else unquote(str(v)).strip() or _EMPTY for v in pick(tuple(record.values()))]
    )


class _W3C:
    """IIS and CloudFront. A #Fields line names the columns, and may come again with others."""

    def __init__(self) -> None:
        self._width = 0
        self._pick = _picker(())

    def parse(self, line: str) -> Request | None:
        if line.startswith("#"):
            if line.startswith("#Fields:"):
                names = line.split()[1:]
                self._width = len(names)
                self._pick = _picker(tuple(names))
            return _NOT_A_REQUEST
        values = line.split("\t" if "\t" in line else " ")
        if len(values) != self._width or '"' in line:
            values = values if "\t" in line else [value.strip('"') for value in _W3C_VALUE.findall(line)]
            if len(values) < self._width:
                return None
        return self._pick(values) if self._pick else None


def _nginx_format(text: str) -> Parser:
    """The parser for an nginx log_format, given bare or as the whole directive."""
    if text.lstrip().startswith(("log_format", "'")):
        text = "".join(single or double for single, double in _STRING.findall(text))
    pieces = _VARIABLE.split(text.replace(r"\t", "\t").replace(r"\"", '"'))
    variables, literals = pieces[1::2], pieces[2::2]
    pick = _picker(tuple(variables))
    if not (pick and set(variables) & set(_NAMES["time"].split())):
        raise SiteloreError("--log-format needs $remote_addr, and $time_local, $time_iso8601 or $msec")
    fields = (f"({_value(v, after)}){re.escape(after)}" for v, after in zip(variables, literals, strict=True))
    pattern = re.compile(re.escape(pieces[0]) + "".join(fields))
    return partial(_by_line, lambda line: pick(m.groups()) if (m := pattern.match(line)) else None)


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
