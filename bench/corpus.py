"""Writes simulated sites as a WARC file: any number of distinct pages, the same for the same seed.

    python bench/corpus.py OUT.warc.gz [--pages 100000] [--pages-per-site 10] [--seed 1] [--first-site 0]

The prose is words drawn at their real frequencies (it needs `wordfreq`), with the phrases of the site's trade
among them. Firms sit in real cities, in proportion to their size, at invented addresses. It serves for
timing only: no accuracy can be measured on it.
"""

import argparse
import gzip
import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, count, islice
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

import wordfreq

from sitelore.model.place import Place
from sitelore.places import gazetteer

TRADES = {
    "ru": [
        "пластиковые окна, установка окон ПВХ, остекление балконов, ремонт стеклопакетов",
        "лечение зубов, имплантация зубов, детская стоматология, исправление прикуса",
        "ремонт автомобилей, замена масла, зимние шины, кузовной ремонт",
        "доставка пиццы, суши и роллы, банкетный зал, доставка обедов",
        "кухни на заказ, мягкая мебель, шкафы купе, офисная мебель",
        "юридические услуги, регистрация фирм, банкротство физических лиц, раздел имущества",
        "ремонт квартир, натяжные потолки, укладка плитки, дизайн интерьера",
        "грузовые перевозки, квартирный переезд, аренда склада, услуги грузчиков",
        "курсы английского языка, подготовка к экзаменам, детский лагерь, уроки музыки",
        "доставка цветов, свадебные букеты, комнатные растения, воздушные шары",
        "строительство домов, дома из бруса, кровельные работы, бурение скважин",
        "горящие туры, бронирование гостиниц, речные круизы, автобусные экскурсии",
        "ремонт телефонов, ремонт ноутбуков, заправка картриджей, восстановление данных",
        "ветеринарная клиника, стрижка собак, корм для кошек, вакцинация животных",
        "печать визиток, наружная реклама, широкоформатная печать, создание сайтов",
        "аренда квартир, продажа недвижимости, квартиры в новостройках, оформление ипотеки",
    ],
    "en": [
        "bike repair, bike rental, electric bikes, wheel building",
        "family dentist, dental implants, teeth whitening, emergency dental care",
        "roof repair, gutter cleaning, metal roofing, storm damage",
        "tax preparation, payroll services, small business accounting, estate planning",
    ],
}
_LAYOUTS = {  # the country, a contact page's title, an address, a phone, street names
    "ru": (
        "RU",
        "Контакты",
        "Адрес: г. {city}, ул. {street}, д. {house}",
        "Телефон: +7 (9{:02}) {:03}-{:02}-{:02}",
        "Ленина Мира Гагарина Советская Садовая Лесная Кирова Пушкина Заводская Молодёжная Чкалова Победы",
    ),
    "en": (
        "US",
        "Contact us",
        "{house} {street} Street, {city}, {state}",
        "Phone: (800) 555-01{:02}",
        "Main Oak Maple Washington Lake Hill Walnut Church Market Franklin Union Cedar",
    ),
}
_VOCABULARY = 100_000


@cache
def vocabulary(language: str) -> tuple[list[str], list[float]]:
    """Words, commonest first, and their cumulative frequencies."""
    frequencies = wordfreq.get_frequency_dict(language)
    words = [word for word in islice(frequencies, _VOCABULARY) if word.isalpha()]
    return words, list(accumulate(map(frequencies.__getitem__, words)))


@cache
def cities(language: str) -> tuple[list[Place], list[int]]:
    """The cities of the language's country, and their cumulative sizes."""
    places = [city for city in gazetteer.largest_cities(50_000) if city.country == _LAYOUTS[language][0]]
    return places, list(accumulate(city.population for city in places))


class Site:
    def __init__(self, number: int, seed: int) -> None:
        self.rng = rng = random.Random(f"{seed} {number}")
        self.host = f"site{number}.example"
        self.language = "ru" if rng.random() < 0.8 else "en"
        self.phrases = rng.choice(TRADES[self.language]).split(", ")
        self.name = rng.choice(vocabulary(self.language)[0][2000:]).title()
        offices = rng.choices([0, 1, 4], [15, 78, 7])[0]
        self.contacts = [line for _ in range(offices) for line in self._office()]
        self.menu = "".join(self._link(f"/page{n}", self._words(2)) for n in range(rng.randint(15, 70)))
        rules = (f".block-{rng.getrandbits(24):x}{{margin:{n % 30}px;display:flex}}" for n in range(900))
        self.style = "".join(islice(rules, rng.randint(100, 900)))

    def pages(self, total: int) -> Iterator[tuple[str, str]]:
        """URLs and their HTML: the home page, the contact page, then articles."""
        for path in ["", "contacts", *(f"page{n}" for n in range(total - 2))][:total]:
            yield f"https://{self.host}/{path}", self._page(path)

    def _page(self, path: str) -> str:
        rng, contact_title = self.rng, _LAYOUTS[self.language][1]
        subject = f"{rng.choice(self.phrases)} {self._words(2)}" if rng.random() < 0.5 else self._words(4)
        title = {"": ", ".join(self.phrases[:2]), "contacts": contact_title}.get(path, subject)
        title = title[0].upper() + title[1:]
        body = "".join(f"<p>{line}</p>" for line in self.contacts) if path in ("", "contacts") else ""
        sections = 1 if path == "contacts" else min(round(rng.lognormvariate(1.7, 0.6)) + 1, 60)
        body += "".join(self._section() for _ in range(sections))
        footer = "".join(f"<p>{line}</p>" for line in (f"© {self.name}", *self.contacts[:2]))
        return (
            f'<!DOCTYPE html><html lang="{self.language}"><head><meta charset="utf-8">'
            f'<title>{title} — {self.name}</title><meta name="description" content="{self._sentence()}">'
            f'<meta name="keywords" content="{", ".join(self.phrases)}"><style>{self.style}</style>'
            f"<script>window.dataLayer=[{{page:{rng.getrandbits(60)}}}];</script></head><body>"
            f'<header><nav><ul class="menu">{self._link("/contacts", contact_title)}{self.menu}</ul></nav>'
            f"</header><main><h1>{title}</h1>{body}</main><footer>{footer}</footer></body></html>"
        )

    def _section(self) -> str:
        rng = self.rng
        text = " ".join(self._sentence() for _ in range(rng.randint(2, 8)))
        wrappers = '<div class="row align-items-center"><div class="col-12 col-md-6 col-lg-4 card__item">' * 4
        image = f'<img src="/upload/{rng.getrandbits(96):x}.jpg" width="640" height="480" loading="lazy">'
        heading = f"<h2>{self._words(3).capitalize()}</h2>"
        return f"<section>{wrappers}{image}{heading}<p>{text}</p>{'</div>' * 8}</section>"

    def _sentence(self) -> str:
        rng = self.rng
        phrase = f" {rng.choice(self.phrases)}" if rng.random() < 0.15 else ""
        return f"{self._words(rng.randint(3, 8)).capitalize()}{phrase} {self._words(rng.randint(3, 9))}."

    def _words(self, number: int) -> str:
        words, weights = vocabulary(self.language)
        return " ".join(self.rng.choices(words, cum_weights=weights, k=number))

    def _office(self) -> tuple[str, str]:
        rng, (_, _, address, phone, streets) = self.rng, _LAYOUTS[self.language]
        places, weights = cities(self.language)
        (city,) = rng.choices(places, cum_weights=weights)
        street, house, state = rng.choice(streets.split()), rng.randint(1, 180), (city.region or "")[3:]
        return (
            address.format(city=city.name, state=state, street=street, house=house),
            phone.format(*map(rng.randrange, (100, 1000, 100, 100))),
        )

    @staticmethod
    def _link(path: str, text: str) -> str:
        return f'<li class="menu__item"><a class="menu__link" href="{path}">{text.capitalize()}</a></li>'


def pages(total: int, per_site: int = 10, seed: int = 1, first_site: int = 0) -> Iterator[tuple[str, str]]:
    """URLs and their HTML. A site depends on its number and the seed alone."""
    return islice((page for n in count(first_site) for page in Site(n, seed).pages(per_site)), total)


def write_warc(path: Path, pages: Iterable[tuple[str, str]]) -> None:
    """With a gzip member for each record, if the name ends in .gz."""
    with path.open("wb") as out:
        for url, html in pages:
            response = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{html}".encode()
            head = (
                f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <{uuid5(NAMESPACE_URL, url).urn}>\r\n"
                f"WARC-Date: 2026-06-01T00:00:00Z\r\nWARC-Target-URI: {url}\r\n"
                f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(response)}\r\n\r\n"
            )
            record = head.encode() + response + b"\r\n\r\n"
            out.write(gzip.compress(record, 1, mtime=0) if path.suffix == ".gz" else record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--pages-per-site", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-site", type=int, default=0, help="for several files with different sites")
    args = parser.parse_args()
    write_warc(args.out, pages(args.pages, args.pages_per_site, args.seed, args.first_site))


if __name__ == "__main__":
    main()
