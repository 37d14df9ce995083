"""Puts the views, the API and their guard together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from xstatic.pkg import leaflet, leaflet_markercluster

from sitelore import __version__
from sitelore.web import api, errors, views
from sitelore.web.api.replies import add_schemas
from sitelore.web.security import Guard, access, own_names
from sitelore.web.service import Service
from sitelore.web.settings import Settings

_FILES = {
    "/static/leaflet": leaflet.BASE_DIR,
    "/static/markercluster": leaflet_markercluster.BASE_DIR,
    "/static": Path(__file__).with_name("static"),
}


def create_app(settings: Settings) -> FastAPI:
    service = Service(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with service:
            service.jobs.catch_up()
            if access(settings) != "read-only":
                service.lists.resume()
            yield

    # FastAPI's own documentation pages load scripts from a CDN, so views/docs.py stands in for them.
    app = FastAPI(
        title="sitelore",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.settings, app.state.service = settings, service
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, errors.explain)
    app.include_router(api.router, prefix="/api")
    app.include_router(views.router, include_in_schema=False)
    # Windows takes the type from its registry, where it may be text/plain, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    for path, folder in _FILES.items():
        app.mount(path, StaticFiles(directory=folder))
    app.add_middleware(GZipMiddleware, minimum_size=50_000, compresslevel=1)
    app.add_middleware(Guard, names=own_names(settings))
    add_schemas(app)
    return app
