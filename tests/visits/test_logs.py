import gzip
import json

import pytest

from sitelore.model.errors import SiteloreError
from sitelore.places import gazetteer
from sitelore.sources.visits import Geolocator, read_visits
from tests.visits.samples import BROWSER, SAMARA, flat, line, log

ONE = {("a.example", "2026-05-01", SAMARA): 1}
CADDY = {"client_ip": "5.1.0.1", "method": "GET", "host": "b.example", "uri": "/"}
FIELDS = "#Fields: date time c-ip cs-method cs-uri-stem cs(User-Agent) sc-status"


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
    ],
    ids=range(16),
)
def test_each_format_gives_its_visitor(read, text):
    assert flat(read(text)) == ONE


@pytest.mark.parametrize(
    "text",
    [
        f"www.b.example:443 {line()}",
        f"B.example {line()}",
        '{"level":"info","msg":"started"}\n'
        + json.dumps(
            {"ts": 1777629600.5, "status": 200, "request": CADDY | {"headers": {"User-Agent": [BROWSER]}}}
        ),
    ],
    ids=range(3),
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
    ],
    ids=range(6),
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
