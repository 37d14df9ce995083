from datetime import date
from typing import Annotated

import typer

from sitelore.cli.options import DEFAULT_DB, Db, Format
from sitelore.cli.output import print_profiles
from sitelore.model.errors import SiteloreError
from sitelore.model.profile import Correction
from sitelore.places.resolve import resolve_place
from sitelore.store import Store


def command(
    site: Annotated[str, typer.Argument(help="A host, or any URL on it.")],
    place: Annotated[
        list[str] | None,
        typer.Argument(help="A city or region: a name, an ISO 3166-2 code or a GeoNames id."),
    ] = None,
    nowhere: Annotated[bool, typer.Option("--nowhere", help="The site belongs to no place.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to what the evidence says.")] = False,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Set or clear a site's place. The correction outlasts every rescan."""
    if bool(place) + nowhere + undo != 1:
        raise SiteloreError(f"{site}: give either a place, or --nowhere, or --undo")
    geonameid = resolve_place(" ".join(place)).geonameid if place else None
    with Store(db, create=False) as store:
        store.refresh()
        profile = store.correct(site, None if undo else Correction(geonameid, date.today().isoformat()))
    print_profiles([profile], format)
