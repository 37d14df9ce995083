from pathlib import Path
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db
from sitelore.cli.output import say
from sitelore.cli.views.hits import indexing_progress
from sitelore.store import Store

_ACCESS = {
    "open": "",
    "token": " Scans and corrections need the token.",
    "read-only": " It is read-only: set SITELORE_TOKEN to allow scans and corrections.",
}


def command(
    db: Db = DEFAULT_DB,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The interface to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help="A name that others reach it by. May be repeated."),
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="SITELORE_TOKEN", help="Asked of whoever scans or corrects.")
    ] = None,
    geo_db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A city MMDB. Default: that of download-geo-db.")
    ] = None,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Let scans reach private addresses.")
    ] = False,
) -> None:
    """Serve a web page and a JSON API: search, a map, each site's verdict, and scans of sites and lists."""
    from sitelore.crawl import Settings as Crawling
    from sitelore.search import Index
    from sitelore.web import Settings, create_app
    from sitelore.web.security import access
    from sitelore.web.server import listen, run, url_of

    crawling = Crawling(allow_private=allow_private)
    settings = Settings(
        db=db, host=host, names=tuple(name or ()), token=token, geo_db=geo_db, crawling=crawling
    )
    with listen(host, port) as listener:
        with Store(db, create=access(settings) != "read-only") as store:
            app = create_app(settings)
            with Index(store) as index, indexing_progress() as show:
                index.sync(show)
        say(f"Serving {db} at {url_of(listener)} until Ctrl-C.{_ACCESS[access(settings)]}")
        run(app, listener)
