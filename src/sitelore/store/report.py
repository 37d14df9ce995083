"""How much of the store each method has placed, where, and in which industries."""

from sqlite3 import Connection, Cursor

from msgspec import Struct

from sitelore.industry import section_of, title
from sitelore.model.selection import Selection
from sitelore.places import gazetteer
from sitelore.store.selection import PROFILES, where

MULTI_REGION = "multi-region"


class Line(Struct):
    label: str
    sites: int = 0
    pages: int = 0


class RegionLine(Struct):
    region: str  # ISO 3166-2, a country's code where a place has no region, or MULTI_REGION
    name: str
    sites: int  # that belong here alone
    pages: int
    multi_region_sites: int  # that have one of their places here


class IndustryLine(Struct):
    code: str  # a NACE division
    section: str
    title: str
    sites: int
    pages: int


class Report(Struct):
    sites: int
    pages: int
    methods: list[Line]
    regions: list[RegionLine]  # largest first; `sites` add up to the placed sites
    industries: list[IndustryLine]  # largest first


_METHODS = {
    "content alone": ("content",),
    "visits alone": ("visits",),
    "both agree": ("both",),
    "corrected": ("correction",),
    "content in all": ("content", "both"),
    "visits in all": ("visits", "both"),
    "placed": ("content", "visits", "both", "correction"),
    "not placed": (None,),
}
# A site counts under "both" if the visits confirm any of its places.
_SITES = """
    SELECT iif(site IN (SELECT site FROM site_places WHERE method = 'both'), 'both', method),
           coalesce(region, country), scope = 'multi', count(*), sum(pages)
    FROM chosen
    LEFT JOIN (SELECT * FROM site_places WHERE rank = 0) USING (site)
    GROUP BY 1, 2, 3
"""
_BRANCHES = """
    SELECT coalesce(region, country), count(DISTINCT site)
    FROM chosen CROSS JOIN site_places USING (site)
    WHERE scope = 'multi' GROUP BY 1
"""
_INDUSTRIES = """
    SELECT industry, count(*), sum(pages) FROM chosen WHERE industry NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1
"""


def build_report(connection: Connection, selection: Selection) -> Report:
    condition, values = where(selection)
    chosen = f"WITH chosen AS (SELECT site, scope, pages, industry FROM {PROFILES} WHERE {condition})"

    def rows(query: str) -> Cursor:
        return connection.execute(chosen + query, values)

    methods = {label: Line(label) for label in _METHODS}
    regions = {area: _region_line(area, count) for area, count in rows(_BRANCHES)}
    for method, area, is_multi, sites, pages in rows(_SITES):
        lines: list[Line | RegionLine] = [
            methods[label] for label, kinds in _METHODS.items() if method in kinds
        ]
        if area:
            area = MULTI_REGION if is_multi else area
            lines.append(regions.setdefault(area, _region_line(area, 0)))
        for line in lines:
            line.sites += sites
            line.pages += pages
    placed, rest = methods["placed"], methods["not placed"]
    ranked = sorted(regions.values(), key=lambda line: (-line.sites, -line.multi_region_sites, line.region))
    industries = [
        IndustryLine(code, section_of(code), title(code), *counts) for code, *counts in rows(_INDUSTRIES)
    ]
    return Report(
        placed.sites + rest.sites, placed.pages + rest.pages, list(methods.values()), ranked, industries
    )


def _region_line(area: str, multi_region_sites: int) -> RegionLine:
    region = gazetteer.region(area)
    return RegionLine(area, region.name if region else "", 0, 0, multi_region_sites)
