"""The options by which several commands choose sites."""

from typing import Annotated

import typer

InPlace = Annotated[str | None, typer.Option(help="A city or region: a name, ISO code or GeoNames id.")]
InCountry = Annotated[str | None, typer.Option(help="A name or a two-letter code.")]
InIndustry = Annotated[
    str | None, typer.Option(help="A NACE division or section, such as 43 or F, or a word for a trade.")
]
