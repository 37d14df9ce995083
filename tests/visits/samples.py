"""Made-up visitors."""

from sitelore.audience import sketch

SAMARA, TOLYATTI, MOSCOW, PETERSBURG, KAZAN, OMSK = 499099, 482283, 524901, 498817, 551487, 1496153
NETWORKS = {
    "5.1.0.0/16": ("Samara", 53.2, 50.15),
    "2a02:1::/32": ("Samara", 53.2, 50.15),
    "5.2.0.0/16": ("Moscow", 55.75, 37.62),
    "5.3.0.0/16": ("Klyavlino", 54.26, 52.03),
    "162.158.0.0/15": ("Frankfurt", 50.11, 8.68),
}
BROWSER = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"


def line(address="5.1.0.1", day=1, request="GET / HTTP/1.1", status=200, agent=BROWSER):
    return f'{address} - - [{day:02}/May/2026:10:00:00 +0400] "{request}" {status} 512 "-" "{agent}"'


def log(days=range(1, 11), people=range(40), network="5.1"):
    return "".join(f"{line(f'{network}.{n // 200}.{n % 200 + 1}', day)}\n" for day in days for n in people)


def flat(visits):
    """Visitors by site, day and place."""
    counted = {
        key: {p: sketch.count(s) for p, s in places.items()} for key, places in visits.sketches.items()
    }
    return {(*key, p): n for key, places in (visits.counts | counted).items() for p, n in places.items()}
