"""An invented firm at different times."""

from datetime import UTC, datetime

from sitelore import read
from sitelore.model.page import Page
from tests.sites import FILLER, page

SAMARA = "443068, г. Самара, ул. Ново-Садовая, д. 106А, тел. +7 (846) 200-11-22"
KAZAN = "420111, г. Казань, ул. Баумана, д. 15, тел. +7 (843) 200-33-44"
OMSK = "644043, г. Омск, ул. Ленина, д. 7, тел. +7 (3812) 20-55-66"


def at(date):
    return int(datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp())


def home(date, link="contacts", name="Волга", words=FILLER, **more):
    body = f'<a href="/{link}">Контакты</a><p>{words}</p><footer>© ООО «{name}»</footer>'
    return page(body, f"Компания «{name}»", captured=at(date), **more)


def contacts(date, address, path="contacts", **more):
    return page(f"<h1>Контакты</h1><p>Наш адрес: {address}</p>", "Контакты", path, captured=at(date), **more)


def crawl(date, address, path="contacts", name="Волга", **more):
    return [home(date, path, name, **more), contacts(date, address, path, **more)]


def add(store, *records):
    store.add(read(record) if isinstance(record, Page) else record for record in records)
    store.refresh()
    return store.profile("firm.example")


def cities(profile):
    return [place.name for place in profile.places]
