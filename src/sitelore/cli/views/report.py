"""Draws the report: what each method has placed, and the distribution over regions and industries."""

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sitelore.store.report import Report


def render_report(report: Report) -> RenderableType:
    def figures(sites: int, pages: int) -> tuple[str, ...]:
        return (
            f"{sites:,}",
            f"{sites / (report.sites or 1):.1%}",
            f"{pages:,}",
            f"{pages / (report.pages or 1):.1%}",
        )

    methods = _table("Method", "Sites", "", "Pages", "")
    for line in report.methods:
        methods.add_row(line.label, *figures(line.sites, line.pages))
    methods.add_row("all", *figures(report.sites, report.pages))
    regions = _table("Region", "Sites", "", "Pages", "", "Multi-region sites here")
    for each in report.regions:
        name = Text(f"{each.region} {each.name}")
        regions.add_row(name, *figures(each.sites, each.pages), str(each.multi_region_sites or ""))
    industries = _table("Industry", "Sites", "", "Pages", "")
    for trade in report.industries:
        industries.add_row(f"{trade.section} {trade.code} {trade.title}", *figures(trade.sites, trade.pages))
    return Group(methods, *(part for table in (regions, industries) if table.rows for part in ("", table)))


def _table(first: str, *figures: str) -> Table:
    return Table(first, *(Column(header, justify="right") for header in figures), box=None)
