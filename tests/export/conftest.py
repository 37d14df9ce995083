from io import BytesIO

import pytest

from sitelore import Store, read
from sitelore.export import write
from sitelore.model.selection import Selection
from tests.sites import FILLER, page

WINDOWS = f"<h1>Установка окон ПВХ</h1><p>Установка окон ПВХ и балконных дверей. {FILLER}</p>"
TAG = '<meta name="keywords" content="окна ПВХ, казино">'
OFFICES = {
    "samara.example": ["443001, г. Самара, ул. Садовая, д. 5, оф. 2. Тел. +7 (846) 200-10-20"],
    "ufa.example": ["450000, г. Уфа, ул. Ленина, д. 7. ИНН 0274062111"],
    "chain.example": ["г. Казань, ул. Баумана, д. 1", "г. Самара, ул. Гагарина, д. 3"],
    "blog.example": [],
}
ODD_TITLE = '=1+1 "a" \\ &lt;/script&gt;&lt;!-- &amp; ёж'


@pytest.fixture(scope="session")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "lore.db"
    with Store(path) as store:
        for host, offices in OFFICES.items():
            footer = "".join(f"<p>Наш офис: {office}</p>" for office in offices)
            body = f"{WINDOWS}<p hidden>казино</p><footer>{footer}</footer>"
            store.add([read(page(body, ODD_TITLE, head=TAG, host=host))])
        store.refresh()
    return path


@pytest.fixture
def store(db):
    with Store(db) as store:
        yield store


@pytest.fixture
def exported(store):
    def exported(format, **filters):
        write(store, Selection(**filters), format, out := BytesIO())
        return out.getvalue()

    return exported
