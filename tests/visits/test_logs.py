import gzip
import json
import os
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
import zstandard

from sitelore.model.errors import SiteloreError
from sitelore.places import gazetteer
from sitelore.sources.visits import Geolocator, read_visits
from tests.visits.samples import BROWSER, SAMARA, flat, line, log

ONE = {("a.example", "2026-05-01", SAMARA): 1}
CADDY = {"client_ip": "5.1.0.1", "method": "GET", "host": "b.example", "uri": "/"}
JSON = {"ip": "5.1.0.1", "time": "2026-05-01T10:00:00", "ua": BROWSER}
PLUSSED = BROWSER.replace(" ", "+")
FIELDS = "#Fields: date time c-ip cs-method cs-uri-stem cs(User-Agent) sc-status"


def crowd(address, size):
    return "".join(f"{line(address(n), agent=f'{BROWSER}.{n % 7}')}\n" for n in range(size))


@pytest.mark.parametrize(
    "text",
    [
        line(),
        line().partition(' "-"')[0],
        line("2a02:1::5"),
        line("::ffff:5.1.0.1"),
        line("10.0.0.1") + ' "5.1.0.1, 162.158.0.1"',
        line("5.2.0.1") + ' "192.168.1.2, 5.1.0.1"',
        line() + ' "-" rt=0.1',
        line(request=r"GET /\"a\" HTTP/1.1"),
        line().replace("- -", "- Anna K"),
        "\0" * 50 + line() + "\r\n\r\n",
        line().encode("utf-16"),
        gzip.compress(line().encode()),
        f"{FIELDS}\n2026-05-01 10:00:00 5.1.0.1 GET / {BROWSER.replace(' ', '+')} 200",
        f'#Fields: date\n{FIELDS}\n2026-05-01 10:00:00 "5.1.0.1" GET / "{BROWSER}" 200',
        f"{FIELDS}\n2026-05-01\t10:00:00\t5.1.0.1\tGET\t/\t{BROWSER.replace(' ', '%2520')}\t200",
        json.dumps({"remote_addr": "5.1.0.1", "time_local": "01/May/2026:10:00:00", "request": "GET / H"}),
        line("5.1.0.1, 5.2.0.1"),
        line("5.1.0.1,5.2.0.1, 10.0.0.1"),
        line("unknown, 5.1.0.1"),
        line("192.168.0.4, 2a02:1::5, 5.2.0.1"),
        line("5.1.0.1 10.0.0.1"),
        line("10.0.0.1 5.1.0.1"),
        line("10.0.0.1 (5.1.0.1, 10.0.0.2)"),
        f"\x1b[36mweb_1  |\x1b[0m {line()}",
        line("10.0.0.1") + ' "unknown, 5.1.0.1"',
        line("10.0.0.1") + ' "-" "5.1.0.1"',
        line("10.0.0.1") + ' "" "5.1.0.1"',
        line("10.0.0.1", agent="Amazon CloudFront") + ' "5.1.0.1, 5.2.0.1"',
        f"{FIELDS} X-Forwarded-For\n2026-05-01 10:00:00 5.2.0.1 GET / {PLUSSED} 200 10.1.1.1,+5.1.0.1:5044",
        json.dumps(JSON | {"ip": "5.2.0.1", "http_cf_connecting_ip": "", "http_x_forwarded_for": "5.1.0.1"}),
        json.dumps(JSON | {"ip": "5.2.0.1", "forwarded": 'for="[2a02:1::5]:80";proto=https'}),
        json.dumps(JSON | {"ua": quote(BROWSER), "time": quote("01/May/2026:10:00:00", safe="")}),
        json.dumps(JSON | {"ua": PLUSSED, "method": " get"}),
        json.dumps({"log": line() + "\n", "stream": "stdout", "time": "2026-06-01T00:00:00Z"}),
        json.dumps({"log": json.dumps(JSON)}),
        f"web-1  | 2026-06-01T10:00:00.123456789Z {line()}",
        f"web_1 | {json.dumps(JSON)}",
        f"2026-06-01T10:00:00.1Z stdout F {line()}",
        f"Jun  1 10:00:00 gate.example nginx[12]: {line()}",
        f"2026-06-01T10:00:00+04:00 5.2.0.9 nginx: {line()}",
        f"<190>1 2026-06-01T10:00:00Z gate.example nginx 12 - - {line()}",
        zstandard.compress(line()[:30].encode()) + zstandard.compress(line()[30:].encode()),
    ],
    ids=count(),
)
def test_each_format_gives_its_visitor(read, text):
    assert flat(read(text)) == ONE


@pytest.mark.parametrize(
    "text",
    [
        f"www.b.example:443 {line()}",
        f"B.example {line()}",
        f"b.example:8080 {line()}",
        '{"level":"info","msg":"started"}\n'
        + json.dumps(
            {"ts": 1777629600.5, "status": 200, "request": CADDY | {"headers": {"User-Agent": [BROWSER]}}}
        ),
        f"b.example {line('5.1.0.1, 5.2.0.1')}",
        f"May  1 10:00:00 gate nginx: b.example {line()}",
    ],
    ids=count(),
)
def test_a_log_names_its_own_site(read, text):
    assert flat(read(text)) == {("b.example", "2026-05-01", SAMARA): 1}


@pytest.mark.parametrize(
    ("log_format", "text"),
    [
        (
            "$time_iso8601|$remote_addr|$request_uri|$http_user_agent",
            f"2026-05-01T10:00:00|5.1.0.1|/|{BROWSER}",
        ),
        ("$http_x_forwarded_for [$time_local]", "5.1.0.1, 10.0.0.1 [01/May/2026:10:00:00 +0400]"),
        ("log_format a '$msec '\n '${remote_addr} \"$request\"';", '1777629600.1 5.1.0.1 "GET / HTTP/2.0"'),
        (r'log_format a "$msec $remote_addr \"$request\"";', '1777629600.1 5.1.0.1 "GET / HTTP/2.0"'),
    ],
)
def test_a_format_of_ones_own(read, log_format, text):
    assert flat(read(text, log_format=log_format)) == ONE


@pytest.mark.parametrize(
    "other",
    [
        line(request="GET /next HTTP/1.1"),
        line("5.1.0.2", agent="Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)"),
        line("5.1.0.2", agent="-"),
        line("5.1.0.2", request="GET /a.CSS?v=2 HTTP/1.1"),
        line("5.1.0.2", request="POST /wp-login.php HTTP/1.1"),
        line("5.1.0.2", request="HEAD / HTTP/1.1"),
        line("5.1.0.2", status=404),
        line("162.158.0.1"),
    ],
    ids=range(8),
)
def test_what_is_no_new_human_visitor(read, other):
    assert flat(read(f"{line()}\n{other}\n")) == ONE


def test_a_village_is_kept_as_its_region(read):
    assert [place for *_, place in flat(read(line("5.3.0.1")))] == [gazetteer.region("RU-SAM").geonameid]


def test_unreadable_lines_are_counted_and_one_is_shown(read):
    notes = read(log() + "\x1b[2Jbroken\n" + line()[:-9]).notes
    assert notes == [r"2 of 402 lines cannot be read, such as '\x1b[2Jbroken'"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (line() + "\nbroken" * 5, "5 of 6 lines cannot be read"),
        ("Dear diary\n", "neither a log"),
        (log(network="162.158"), "Cloudflare.*X-Forwarded-For"),
        (log(network="10.0"), "private network"),
        ("\n".join(line(f"5.2.0.{n % 5}", agent=f"{BROWSER}.{n}") for n in range(150)), "proxy or a CDN"),
        (line() + "\n" + "x" * (1 << 21), "longer than"),
        (crowd(lambda n: f"5.2.{n // 200}.{n % 200}", 400), "a few networks.*--trust-addresses"),
        (crowd(lambda n: f"5.2.0.{n % 50}", 120), "a few networks"),
        (crowd(lambda n: f"host-{n}.isp.example", 9), "host names.*HostnameLookups"),
        (crowd(lambda n: f"host-{n}.isp.example 5.1.0.{n}", 40), "host names"),
        (zstandard.compress(log().encode())[:-9], "cut short"),
    ],
    ids=count(),
)
def test_refusals(read, text, cause):
    with pytest.raises(SiteloreError, match=cause):
        read(text)


def test_a_log_without_a_host_asks_for_one(read):
    with pytest.raises(SiteloreError, match="--site"):
        read(line(), site=None)


def test_without_a_database_the_message_names_the_command(save):
    with pytest.raises(SiteloreError, match="sitelore download-geo-db"):
        read_visits(save(line()), Geolocator(), "a.example", None)


@pytest.mark.parametrize("junk", ["", "\n", "5.1.0.9 - -\n", line("5.1.0.9")[:60] + "\n"], ids=range(4))
def test_a_bad_line_does_not_swallow_its_neighbours(read, junk):
    text = f"{line('5.1.0.1')}\n{junk}{line('5.1.0.2')}\n{line('5.1.0.3', agent='')}\n"
    assert flat(read(text)) == {("a.example", "2026-05-01", SAMARA): 2}


def test_a_w3c_log_with_no_addresses_is_refused(read):
    with pytest.raises(SiteloreError, match="1 of 1 lines"):
        read("#Fields: date cs-uri-stem\n2026-05-01 /\n")


def test_a_host_of_hexadecimal_letters_is_no_address(read):
    assert read(f"cafe.de {line()}").sites == ["cafe.de"]


@pytest.mark.parametrize("host", ["5.1.0.1,", "5.1.0.1,5.2.0.1", "5.1.0.1:80", "2026-05-01T10:00:00.1Z"])
def test_only_a_host_name_names_a_site(read, host):
    assert read(json.dumps(JSON | {"host": host})).sites == ["a.example"]


def test_a_few_networks_are_told_and_can_be_trusted(read, save, geo_db):
    assert "a few networks" in read(crowd(lambda n: f"5.1.0.{n}", 150)).notes[0]
    campus = save(crowd(lambda n: f"5.1.{n // 200}.{n % 200}", 400))
    visits = read_visits(campus, Geolocator(geo_db, trusting=True), "a.example", None)
    assert (visits.sites, visits.notes) == (["a.example"], [])


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs pipes with names")
def test_a_log_from_a_pipe(geo_db):
    out, into = os.pipe()
    os.write(into, gzip.compress(line().encode()))
    os.close(into)
    assert flat(read_visits(Path(f"/dev/fd/{out}"), Geolocator(geo_db), "a.example", None)) == ONE
    os.close(out)
