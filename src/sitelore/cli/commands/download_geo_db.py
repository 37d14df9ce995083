from typing import Annotated

import typer

from sitelore.places.ip_download import CREDIT, DB_IP, download_geo_database


def command(
    url: Annotated[str, typer.Option(help="A gzipped MMDB file. {month} stands for YYYY-MM.")] = DB_IP,
) -> None:
    """Download DB-IP's free database, which places visitors by their IP addresses."""
    typer.echo(f"Downloading {url}", err=True)
    typer.echo(download_geo_database(url))
    typer.echo(f"If you publish what it finds, credit it: {CREDIT}", err=True)
