"""What the routes share: the store, its index, the running scans and the IP database."""

from contextlib import ExitStack
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from sitelore.model.place import Place
from sitelore.model.profile import Profile
from sitelore.places import ip
from sitelore.places.resolve import resolve_place
from sitelore.search import Index
from sitelore.store import Store
from sitelore.store.feed import Position
from sitelore.store.report import Report
from sitelore.web.jobs import Jobs
from sitelore.web.settings import Settings


class Service(ExitStack):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._db = settings.db
        self._report: tuple[Position, Report] | None = None
        self._geo = None
        if settings.geo_db or ip.downloaded_database().exists():
            self._geo = ip.open_geo_database(settings.geo_db)
            self.callback(self._geo.close)
        with self.open() as store:
            self.index = self.enter_context(Index(store))
        self.jobs = Jobs(settings.db, settings.crawling)

    def open(self) -> Store:
        """A connection for one request. It sees what a running scan has written so far."""
        return Store(self._db, create=False)

    def report(self) -> Report:
        """It reads every site, so it is kept until one changes."""
        with self.open() as store:
            position, kept = store.feed.position(), self._report
            if not kept or kept[0] != position:
                self._report = kept = position, store.report()
        return kept[1]

    def searcher_place(self, request: Request, near: str | None) -> Place | None:
        """The place that was typed; none if that is blank; without one, that of the IP address."""
        if near is not None:
            return resolve_place(near) if near.strip() else None
        return self._geo.locate(request.client.host) if self._geo and request.client else None


def stored_profile(store: Store, site: str) -> Profile:
    if profile := store.profile(site):
        return profile
    raise HTTPException(404, f"{site}: no such site")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
