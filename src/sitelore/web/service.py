"""What the routes share: the store, its index, the running scans and lists, and the IP database."""

from contextlib import ExitStack
from typing import Annotated

from fastapi import Depends, Request

from sitelore.model.place import Place
from sitelore.model.profile import Profile
from sitelore.model.selection import Selection
from sitelore.places import ip
from sitelore.search import Index
from sitelore.store import Store
from sitelore.store.feed import Position
from sitelore.store.report import Report
from sitelore.web.jobs import Jobs
from sitelore.web.lists import Lists
from sitelore.web.public import find_profile
from sitelore.web.refusal import RefusalError
from sitelore.web.settings import Settings


class Service(ExitStack):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._db = settings.db
        self._report: tuple[tuple[Position, Selection], Report] | None = None
        self.geo = None
        if settings.geo_db or ip.downloaded_database().exists():
            self.geo = ip.open_geo_database(settings.geo_db)
            self.callback(self.geo.close)
        with self.open() as store:
            self.index = self.enter_context(Index(store))
        self.jobs = Jobs(settings.db, settings.crawling)
        self.lists = Lists(settings.db, settings.crawling)
        self.callback(self.lists.close)

    def open(self) -> Store:
        """A connection for one request. It sees what a running scan has written so far."""
        return Store(self._db, create=False)

    def report(self, chosen: Selection) -> Report:
        """It reads every site, so the last one is kept until a site changes."""
        with self.open() as store:
            key, kept = (store.feed.position(), chosen), self._report
            if not kept or kept[0] != key:
                self._report = kept = key, store.report(chosen)
        return kept[1]

    def searcher_place(self, request: Request, near: str | None) -> Place | str | None:
        """What was typed; none if that is blank; without it, the place of the IP address."""
        if near is not None:
            return near.strip() or None
        return self.geo.locate(request.client.host) if self.geo and request.client else None


def stored_profile(store: Store, site: str) -> Profile:
    if profile := find_profile(store, site):
        return profile
    raise RefusalError(404, "no-site", site=site)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
